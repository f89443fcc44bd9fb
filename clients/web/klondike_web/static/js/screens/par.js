// The shortest win that we found for a deal, played back.

/** @import {Visit} from "../core/router.js" */
import { fill, h } from "../core/dom.js";
import { asDraw, rulesText } from "../core/format.js";
import { button, page, problemPage } from "../core/widgets.js";
import { copyDealButtons } from "../room/decks.js";
import { parOf } from "../room/par.js";
import { Viewer } from "../table/viewer.js";
import { playSolo } from "./home.js";

/** @param {Visit} visit */
export async function parScreen({ root, signal, query }) {
  const draw = asDraw(query.get("draw"));
  const passes = Number(query.get("passes")) || null;
  const rules = /** @type {const} */ ({ draw, passes, undo: true, scoring: "standard" });
  fill(root, ...page("Par", h("p", { role: "status" }, "Looking for a short win…")));
  const asked = { seed: query.get("seed") ?? "", deck: query.get("deck"), rules };
  const { seed, deck, line, message } = await parOf(asked, signal);
  if (!line) return fill(root, ...problemPage(message));
  const moves = line.map((move) => ({ move, at_ms: 0 }));
  const viewer = new Viewer({ seed, deck, rules, moves }, signal, "Par");
  fill(
    root,
    viewer.beside(
      h("h1", {}, `Par · ${line.length} moves · ${rulesText(rules)}`),
      h("p", {}, `${message} The solver sees every card, which a player does not.`),
      h(
        "div",
        { class: "row" },
        button("Play this deal", () => playSolo({ ...(deck ? { deck } : { seed }), rules }), {
          class: "primary",
        }),
        history.length > 1 && button("Back", () => history.back()),
      ),
      copyDealButtons({ seed, deck }),
    ),
  );
  document.title = "Par · Klondike Race";
  viewer.start(0);
  viewer.play();
}
