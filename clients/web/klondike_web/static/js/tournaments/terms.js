// How a tournament works, in words.

/** @import {Tournament} from "protocol" */
import { h } from "../core/dom.js";
import { countOf, facts, localTime, rulesText, span } from "../core/format.js";
import { nameOf } from "../core/people.js";
import { note, panel } from "../core/widgets.js";
import { plural, rich, sentences, t } from "../core/words.js";
import { commitmentCheck } from "../room/outcome.js";
import { parPath } from "../room/par.js";

/** @param {Tournament} tournament */
export function termsPanel(tournament) {
  const {
    deals,
    rules,
    time_limit_s,
    drop_worst,
    entry,
    repeat_days,
    organiser,
    club,
    club_name,
    timetable,
  } = tournament;
  const proofs = timetable.map(({ opens_at, seed, commitment }, index) =>
    h(
      "div",
      {},
      h("h3", {}, facts(t("Deal {deal}", { deal: index + 1 }), localTime(opens_at))),
      ...(seed === null || commitment === null
        ? [
            commitment
              ? h("p", { class: "note code" }, h("bdi", {}, `SHA-256 ${commitment}`))
              : note(t("Looking for a deal…")),
          ]
        : [
            ...commitmentCheck(seed, commitment),
            h("a", { href: parPath({ seed, rules }) }, t("See its par")),
          ]),
    ),
  );
  return panel(
    t("How it works"),
    h("p", {}, facts(countOf.deals(deals), rulesText(rules))),
    h(
      "p",
      {},
      sentences(
        t("Up to {time} for a game.", { time: span(time_limit_s) }),
        pace(tournament),
        { anyone: "", bots: t("It is for bots."), signed_in: t("It is for signed-in players.") }[entry],
        repeat_days !== null && t("It recurs after {time}.", { time: span(repeat_days * 86_400) }),
      ),
    ),
    note(
      sentences(
        t("A deal gives as many points as played it, less one for each who did better."),
        drop_worst > 0 &&
          plural("Your worst deal does not count.", "Your worst {count} deals do not count.", drop_worst),
        t("Ties go by most wins, least time in them, and most cards."),
      ),
    ),
    organiser && note(...rich("Organised by {name}.", { name: nameOf(organiser) })),
    club &&
      note(
        ...rich("For the members of {club}.", {
          club: h("a", { href: `/club/${club}` }, h("bdi", {}, club_name)),
        }),
      ),
    h(
      "details",
      {},
      h("summary", {}, t("The deals are fixed, and secret from the organiser too")),
      ...proofs,
    ),
  );
}

/** @param {Tournament} tournament */
function pace({ open_s, deals, break_s }) {
  if (open_s) return t("Each deal is open for {time}, in your own time.", { time: span(open_s) });
  return deals > 1
    ? t("All start together, with {time} between deals.", { time: span(break_s) })
    : t("All start together.");
}
