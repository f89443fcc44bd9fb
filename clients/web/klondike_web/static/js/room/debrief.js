// How the player's own race went: a personal best, where time was won and lost, and their record.

/** @import {Debrief, Split} from "protocol" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { clock, raceTime } from "../core/format.js";
import { nameOf } from "../core/people.js";
import { dataTable, panel } from "../core/widgets.js";
import { sentences, t, tIn } from "../core/words.js";

/** It stays hidden unless there is something to say. */
export function debriefPanel() {
  const element = panel(t("Your race"));
  element.hidden = true;
  connection.load("debrief").then(
    (debrief) => {
      const parts = partsOf(debrief).filter((part) => part instanceof Node);
      element.append(...parts);
      element.hidden = parts.length === 0;
    },
    () => {},
  );
  return element;
}

/** @param {Debrief} debrief */
function partsOf({ against, splits, personal_best, previous_best_ms, rivals }) {
  const before =
    previous_best_ms === null
      ? t("It is your first ranked win.")
      : t("Your last was {time}.", { time: raceTime(previous_best_ms) });
  const records = rivals.map(({ player, won, lost, tied }) => ({ cells: [nameOf(player), won, lost, tied] }));
  return [
    personal_best && h("p", { class: "verified" }, sentences(t("★ A personal best!"), before)),
    against &&
      splits.some(({ own_ms, rival_ms }) => own_ms !== null && rival_ms !== null) &&
      dataTable(
        [t("Stage"), t("You"), h("bdi", {}, against.name), t("Gap")],
        splits.map((_, index) => ({ cells: stageCells(splits, index) })),
      ),
    records.length > 0 &&
      dataTable(
        [t("Your record against"), tIn("races", "Won"), tIn("races", "Lost"), tIn("races", "Tied")],
        records,
      ),
  ];
}

/** @param {Split[]} splits @param {number} index */
function stageCells(splits, index) {
  const [own, rival] = /** @type {const} */ (["own_ms", "rival_ms"]).map((who) => {
    const reached = splits[index][who];
    return reached === null ? null : reached - (splits[index - 1]?.[who] ?? 0);
  });
  const gap = own === null || rival === null ? 0 : Math.floor(own / 1000) - Math.floor(rival / 1000);
  return [
    splits[index].stage,
    ...[own, rival].map((ms) => (ms === null ? "–" : clock(ms))),
    gap !== 0 &&
      h(
        "span",
        { class: `change ${gap < 0 ? "verified" : "failed"}` },
        gap < 0 ? t("won {seconds} s", { seconds: -gap }) : t("lost {seconds} s", { seconds: gap }),
      ),
  ];
}
