/** @import {Challenge} from "protocol" */
import { h } from "../core/dom.js";
import { drawName, facts, ordinal } from "../core/format.js";
import { isOwn, nameOf } from "../core/people.js";
import { note } from "../core/widgets.js";
import { t } from "../core/words.js";

/** @param {Challenge[]} challenges */
export function challengeList(challenges) {
  const rows = challenges.map(({ id, draw, players, your_turn, seed }) => {
    const place = players.find(isOwn)?.result?.place;
    const state = your_turn
      ? t("your turn")
      : seed
        ? facts(t("finished"), place && ordinal(place))
        : t("waiting for the others");
    const rivals = players.filter((each) => !isOwn(each)).map(({ player }) => nameOf(player));
    return h(
      "li",
      { "data-key": id },
      h(
        "div",
        { class: "entry" },
        h("div", { class: "champion" }, ...rivals),
        note(facts(t("A challenge"), drawName(draw), state)),
      ),
      h(
        "a",
        { class: your_turn ? "button primary" : "button", href: `/c/${id}` },
        your_turn ? t("Take it on") : t("Results"),
      ),
    );
  });
  return h("ul", { class: "people" }, ...rows);
}
