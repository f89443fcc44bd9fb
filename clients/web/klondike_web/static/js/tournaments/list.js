/** @import {Champion, Tournament} from "protocol" */
import { h } from "../core/dom.js";
import { countOf, facts, localTime } from "../core/format.js";
import { playerLink } from "../core/people.js";
import { note } from "../core/widgets.js";
import { t } from "../core/words.js";

/** @param {Tournament[]} tournaments */
export function tournamentList(tournaments) {
  const phases = {
    scheduled: "",
    running: t("under way"),
    finished: t("finished"),
    cancelled: t("cancelled"),
  };
  const rows = tournaments.map(({ id, name, phase, starts_at, deals, entrants, edition, skipped }) =>
    h(
      "li",
      { "data-key": id },
      h(
        "div",
        { class: "entry" },
        h("a", { class: "name", href: `/t/${id}` }, h("bdi", {}, name), numberOf({ edition, skipped })),
        note(facts(localTime(starts_at), countOf.deals(deals), countOf.players(entrants))),
      ),
      phases[phase] &&
        h(
          "span",
          { class: `badge ${phase === "running" ? "good" : ""}` },
          skipped ? t("skipped") : phases[phase],
        ),
    ),
  );
  return h("ul", { class: "people" }, ...rows);
}

/** One that is skipped hands its number on. @param {Pick<Tournament, "edition" | "skipped">} tournament */
export function numberOf({ edition, skipped }) {
  return edition === null || skipped ? "" : ` #${edition}`;
}

/** @param {Champion} champion */
export function championLine({ players, points }) {
  const winners = players.map((player) =>
    h(
      "p",
      { class: "champion" },
      h("span", { role: "img", "aria-label": t("Champion") }, "🏆"),
      playerLink(player),
      h("span", { class: "note" }, countOf.points(points)),
    ),
  );
  return h("div", {}, ...(winners.length > 0 ? winners : [note(t("Nobody played."))]));
}
