/** @import {LoggedAction, Player, Report, Run} from "protocol" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { dateAndTime, outcome } from "../core/format.js";
import { button, page, pager, panel, playerLink, tabs } from "../core/widgets.js";
import { ACTIONS, actionButton, playerActions } from "./actions.js";

const PAGE = 20;
const LISTS = /** @type {const} */ (["reports", "held", "log"]);
const NOTHING = { reports: "No report is open.", held: "No run is held.", log: "Nothing has been done yet." };

/** @param {Visit} visit */
export async function moderationScreen({ root, query }) {
  const list = LISTS.find((name) => name === query.get("list")) ?? "reports";

  /** @param {number} offset @returns {Promise<void>} */
  async function show(offset) {
    const { reports, held, log, totals } = await connection.ask("moderation", { list, offset, limit: PAGE });
    const redraw = () => show(offset);
    const cases = [
      ...reports.map((report) => reportPanel(report, redraw)),
      ...held.map((run) => panel("", h("p", {}, playerLink(run.result.player)), ...runParts(run, redraw))),
      log.length > 0 && panel("", h("ul", { class: "people" }, ...log.map((entry) => logRow(entry, redraw)))),
    ].filter(Boolean);
    if (cases.length === 0 && offset > 0) return show(offset - PAGE);
    fill(
      root,
      ...page(
        "Moderation",
        tabs(
          "list",
          { reports: `Reports (${totals.reports})`, held: `Held (${totals.held})`, log: "Log" },
          list,
        ),
        ...(cases.length > 0 ? cases : [panel("", h("p", { class: "note" }, NOTHING[list]))]),
        pager(offset, PAGE, totals[list], show),
      ),
    );
  }
  await show(0);
}

/** @param {Report} report @param {() => unknown} redraw */
function reportPanel(
  { report, kind, at, player, reporter, note, lines, comment, run, banned_until, silenced_until },
  redraw,
) {
  const close = () => connection.ask("moderate", { action: "close_report", target: report }).then(redraw);
  const said = lines.map(({ text }, index) =>
    h(index === lines.length - 1 ? "strong" : "div", {}, h("bdi", {}, text)),
  );
  return panel(
    `A ${kind}`,
    h("p", {}, playerLink(player)),
    banned_until && h("p", { class: "failed" }, `Banned until ${dateAndTime(banned_until)}.`),
    silenced_until && h("p", { class: "failed" }, `Silenced until ${dateAndTime(silenced_until)}.`),
    said.length > 0 && h("div", { class: "share" }, ...said),
    h(
      "p",
      { class: "note" },
      "Reported by ",
      reporter ? playerLink(reporter) : "a former player",
      `, ${dateAndTime(at)}`,
      note && h("bdi", {}, `: “${note}”`),
    ),
    ...(run ? runParts(run, redraw) : []),
    h(
      "div",
      { class: "row" },
      comment && actionButton("remove_comment", comment, player, redraw),
      ...playerActions(player, redraw),
      button("Close report", close, { class: "primary" }),
    ),
  );
}

/** @param {Run} run @param {() => unknown} redraw */
function runParts({ result, starts_at, date, has_replay, struck }, redraw) {
  const { game, player } = result;
  const facts = [
    date && "Daily",
    outcome(result),
    `${result.moves} moves`,
    starts_at && dateAndTime(starts_at),
    struck && "Struck",
  ];
  const act = (/** @type {"strike" | "release"} */ action) =>
    actionButton(action, game ?? "", player, redraw);
  return [
    h("p", {}, facts.filter(Boolean).join(" · ")),
    result.held_reason && h("p", { class: "note" }, result.held_reason),
    !has_replay &&
      h(
        "p",
        { class: "note" },
        starts_at ? "Its replay opens once nobody can play the deal." : "The game has expired.",
      ),
    starts_at !== null &&
      h(
        "div",
        { class: "row" },
        has_replay && h("a", { class: "button", href: `/replay/${game}` }, "Replay"),
        result.held && !struck && act("release"),
        !struck && act("strike"),
      ),
  ];
}

/** @param {LoggedAction} entry @param {() => unknown} redraw */
function logRow(
  { action, name, at, by, player, target, old_name, reason, until, undone_at, undone_by },
  redraw,
) {
  const who = (/** @type {Player | null} */ actor) => actor?.name ?? "the operator";
  const details = [
    `By ${who(by)}, ${dateAndTime(at)}.`,
    until && `Until ${dateAndTime(until)}.`,
    old_name && `Was “${old_name}”.`,
    reason && `“${reason}”`,
    undone_at && `Undone by ${who(undone_by)}, ${dateAndTime(undone_at)}.`,
  ];
  const label = ACTIONS[name] ?? name;
  const canUndo = !undone_at && player && !["appoint", "dismiss"].includes(name);
  return h(
    "li",
    {},
    h(
      "div",
      { class: "entry" },
      ["strike", "release"].includes(name) ? h("a", { href: `/replay/${target}` }, label) : label,
      ": ",
      player ? playerLink(player) : "a former player",
      h("p", { class: "note" }, ...details.flatMap((detail) => (detail ? [h("bdi", {}, detail), " "] : []))),
    ),
    canUndo &&
      button("Undo", () => connection.ask("undo_action", { action }).then(redraw), {
        "aria-label": `Undo: ${label}`,
      }),
  );
}
