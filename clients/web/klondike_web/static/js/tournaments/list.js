/** @import {Tournament} from "protocol" */
import { h } from "../core/dom.js";
import { counted, localTime } from "../core/format.js";

const PHASES = { scheduled: "", running: "under way", finished: "finished", cancelled: "cancelled" };

/** @param {Tournament[]} tournaments */
export function tournamentList(tournaments) {
  const rows = tournaments.map(({ id, name, phase, starts_at, deals, entrants, edition }) =>
    h(
      "li",
      {},
      h(
        "div",
        { class: "entry" },
        h("a", { class: "name", href: `/t/${id}` }, h("bdi", {}, name), edition !== null && ` #${edition}`),
        h(
          "p",
          { class: "note" },
          `${localTime(starts_at)} · ${counted(deals, "deal")} · ${counted(entrants, "player")}`,
        ),
      ),
      PHASES[phase] && h("span", { class: `badge ${phase === "running" ? "good" : ""}` }, PHASES[phase]),
    ),
  );
  return h("ul", { class: "people" }, ...rows);
}
