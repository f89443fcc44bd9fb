// The shortest win that we found for a deal, played back.

/** @import {Visit} from "../core/router.js" */
import { fill, h } from "../core/dom.js";
import { draw as drawInto } from "../core/draw.js";
import { asDraw, countOf, facts, rulesText } from "../core/format.js";
import { page, problemPage, setTitle } from "../core/page.js";
import { button, row } from "../core/widgets.js";
import { sentences, t } from "../core/words.js";
import { copyDealButtons } from "../room/decks.js";
import { parOf } from "../room/par.js";
import { playSolo } from "../room/starting.js";
import { Viewer } from "../table/viewer.js";

/** @param {Visit} visit */
export async function parScreen({ root, signal, query }) {
  const draw = asDraw(query.get("draw"));
  const passes = Number(query.get("passes")) || null;
  const rules = /** @type {const} */ ({ draw, passes, undo: true, scoring: "standard" });
  // Translators: as in golf, the number of moves that a very good game of a deal takes.
  const title = t("Par");
  fill(root, ...page(title, h("p", { role: "status" }, t("Looking for a short win…"))));
  const asked = { seed: query.get("seed") ?? "", deck: query.get("deck"), rules };
  const { seed, deck, line, message } = await parOf(asked, signal);
  if (!line) return fill(root, ...problemPage(message));
  const viewer = new Viewer(
    { seed, deck, rules, moves: line.map((move) => ({ move, at_ms: 0 })) },
    signal,
    title,
  );
  drawInto(
    root,
    viewer.beside(
      h("h1", {}, facts(title, countOf.moves(line.length), rulesText(rules))),
      h("p", {}, sentences(message, t("The solver sees every card, which a player does not."))),
      row(
        button(t("Play this deal"), () => playSolo({ ...(deck ? { deck } : { seed }), rules }), {
          class: "primary",
        }),
        history.length > 1 && button(t("Back"), () => history.back()),
      ),
      copyDealButtons({ seed, deck }),
    ),
  );
  setTitle(title);
  viewer.start(0);
  viewer.play();
}
