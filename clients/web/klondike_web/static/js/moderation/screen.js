/** @import {Arrival} from "protocol" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { dateAndTime, span } from "../core/format.js";
import { showLive } from "../core/live.js";
import { page } from "../core/page.js";
import { playerLink } from "../core/people.js";
import { button, note, panel, row, tabs } from "../core/widgets.js";
import { rich, t } from "../core/words.js";
import { playerActions } from "./actions.js";
import { logRow, reportPanel, runParts } from "./cases.js";

const PAGE = 20;
const LISTS = /** @type {const} */ (["reports", "held", "arrivals", "log"]);

/** @param {Visit} visit */
export function moderationScreen(visit) {
  const list = LISTS.find((name) => name === visit.query.get("list")) ?? "reports";
  const nothing = {
    reports: t("No report is open."),
    held: t("No run is held."),
    arrivals: t("No new player has lately come from where a banned one did."),
    log: t("Nothing has been done yet."),
  };
  return showLive(visit, async (live) => {
    const content = await live.paged("cases", PAGE, async (offset) => {
      const { reports, held, arrivals, guests_paused_until, log, totals } = await live.read("moderation", {
        list,
        offset,
        limit: PAGE,
      });
      const names = {
        reports: t("Reports ({number})", { number: totals.reports }),
        held: t("Held ({number})", { number: totals.held }),
        arrivals: t("Arrivals ({number})", { number: totals.arrivals }),
        log: t("Log"),
      };
      const cases = [
        ...reports.map((report) => keyed(report.report, reportPanel(report))),
        ...held.map((run) =>
          keyed(
            run.result.game ?? "",
            panel("", h("p", {}, playerLink(run.result.player)), ...runParts(run)),
          ),
        ),
        ...arrivals.map((arrival) => keyed(arrival.player.id, arrivalPanel(arrival))),
        log.length > 0 && panel("", h("ul", { class: "people" }, ...log.map(logRow))),
      ].filter(Boolean);
      const shown = cases.length > 0 ? cases : [panel("", note(nothing[list]))];
      return [
        [
          tabs("list", t("Choose the list"), names, list),
          list === "arrivals" && pausePanel(guests_paused_until),
          ...shown,
        ],
        totals[list],
      ];
    });
    return page(t("Moderation"), ...content);
  });
}

/** So that a button never comes to mean another case. @param {string} key @param {HTMLElement} element */
function keyed(key, element) {
  element.dataset.key = key;
  return element;
}

/** @param {Arrival} arrival */
function arrivalPanel({ player, banned, at }) {
  const values = { name: playerLink(player), banned: playerLink(banned), time: dateAndTime(at) };
  return panel(
    "",
    h("p", {}, ...rich("{name} came on {time}, from where {banned} did, who was banned.", values)),
    note(t("That proves nothing: a whole school or office comes from one place.")),
    row(...playerActions(player)),
  );
}

/** @param {number | null | undefined} until */
function pausePanel(until) {
  const pause = (/** @type {number} */ for_s) => connection.ask("pause_guests", { for_s });
  return panel(
    t("Pause new guests"),
    h(
      "p",
      {},
      until
        ? t("No new guest gets in until {time}.", { time: dateAndTime(until) })
        : t("Those who already play, sign in or have an invitation are not affected."),
    ),
    row(
      ...(until
        ? [button(t("End the pause"), () => pause(0))]
        : [900, 3600, 86_400].map((seconds) => button(span(seconds), () => pause(seconds)))),
    ),
  );
}
