// Reports, runs and logged actions, as a moderator sees them.

/** @import {LoggedAction, Player, Report, Run} from "protocol" */
import { connection } from "../core/connection.js";
import { h, svg } from "../core/dom.js";
import { countOf, dateAndTime, facts, inSeconds, outcome } from "../core/format.js";
import { playerLink } from "../core/people.js";
import { button, closeButton, dialog, note, panel, row } from "../core/widgets.js";
import { rich, sentences, t, tIn } from "../core/words.js";
import { actionButton, actionName, playerActions } from "./actions.js";

/** @param {Report} report @param {boolean} hasButtons */
export function reportPanel(
  {
    report,
    kind,
    at,
    player,
    reporter,
    note: complaint,
    lines,
    comment,
    run,
    banned_until,
    silenced_until,
    name_now,
    done,
  },
  hasButtons = true,
) {
  /** @type {Record<string, string>} */
  const titles = {
    name: t("A name"),
    message: t("A message"),
    run: t("A run"),
    comment: t("A comment"),
    "room name": t("A room name"),
    "club name": t("A club name"),
    tournament: t("A tournament’s name or notice"),
  };
  const close = () => connection.ask("moderate", { action: "close_report", target: report });
  const said = lines.map(({ text }, index) =>
    h(index === lines.length - 1 ? "strong" : "div", {}, h("bdi", {}, text)),
  );
  return panel(
    titles[kind] ?? kind,
    h("p", {}, playerLink(player)),
    name_now && note(t("They are now called {name}.", { name: name_now })),
    banned_until &&
      h("p", { class: "failed" }, t("Banned until {time}.", { time: dateAndTime(banned_until) })),
    silenced_until &&
      h("p", { class: "failed" }, t("Silenced until {time}.", { time: dateAndTime(silenced_until) })),
    said.length > 0 && h("div", { class: "share" }, ...said),
    note(...rich("Reported by {name}, {time}", { name: linkOrFormer(reporter), time: dateAndTime(at) })),
    complaint && note(h("q", {}, h("bdi", {}, complaint))),
    ...(run ? runParts(run) : []),
    hasButtons && done.length > 0 && h("ul", { class: "people" }, ...done.map(logRow)),
    hasButtons &&
      row(
        comment && actionButton("remove_comment", comment, player),
        ...playerActions(player, Boolean(name_now)),
        button(t("Close report"), close, { class: "primary" }),
      ),
  );
}

/** @param {Player | null} player */
function linkOrFormer(player) {
  return player ? playerLink(player) : t("a former player");
}

/** @param {Run} run */
export function runParts({ result, starts_at, date, has_replay, struck }, offersTiming = true) {
  const { game, player, credit_ms } = result;
  const about = facts(
    date && t("Daily"),
    outcome(result),
    countOf.moves(result.moves),
    credit_ms ? t("{time} of credit for distance", { time: inSeconds(credit_ms) }) : t("no credit"),
    starts_at && dateAndTime(starts_at),
    struck && t("Struck"),
  );
  return [
    h("p", {}, about),
    result.held_reason && note(result.held_reason),
    !has_replay &&
      note(starts_at ? t("Its replay opens once nobody can play the deal.") : t("The game has expired.")),
    starts_at !== null &&
      row(
        has_replay && h("a", { class: "button", href: `/replay/${game}` }, t("Replay")),
        offersTiming && button(t("Timing"), () => showTiming(game ?? "")),
        result.held && !struck && actionButton("release", game ?? "", player),
        !struck && actionButton("strike", game ?? "", player),
      ),
  ];
}

/** The time before each move, as bars. A program's are even, and a person's are not. @param {string} game */
export async function showTiming(game) {
  const { run, gaps_ms } = await connection.ask("run", { game });
  const sorted = gaps_ms.toSorted((one, other) => one - other);
  const at = (/** @type {number} */ share) => sorted[Math.floor(share * (sorted.length - 1))] ?? 0;
  const summary = t("Time before a move: {least} at least, {median} usually, and {most} at most.", {
    least: inSeconds(at(0)),
    median: inSeconds(at(0.5)),
    most: inSeconds(at(1)),
  });
  const bars = gaps_ms.map(
    (gap, index) => `M${index + 0.5} 100v${-Math.min(100, 1 + (80 * gap) / (at(0.95) || 1))}`,
  );
  const frame = {
    class: "bars",
    viewBox: `0 0 ${gaps_ms.length || 1} 100`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  };
  dialog(
    run.result.player.name,
    svg("svg", frame, svg("path", { d: bars.join("") })),
    note(summary),
    ...runParts(run, false),
    closeButton(),
  );
}

/** @param {LoggedAction} entry */
export function logRow({
  action,
  name,
  at,
  by,
  player,
  target,
  old_name,
  reason,
  until,
  undone_at,
  undone_by,
  may_undo,
}) {
  const who = (/** @type {Player | null} */ actor) => actor?.name ?? t("the operator");
  const details = sentences(
    t("By {name}, {time}.", { name: who(by), time: dateAndTime(at) }),
    until !== null && t("Until {time}.", { time: dateAndTime(until) }),
    old_name && t("Was “{name}”.", { name: old_name }),
    reason && t("“{reason}”", { reason }),
    undone_at !== null &&
      t("Undone by {name}, {time}.", { name: who(undone_by), time: dateAndTime(undone_at) }),
  );
  const label = actionName(name);
  const what = ["strike", "release"].includes(name) ? h("a", { href: `/replay/${target}` }, label) : label;
  const isOfSite = [
    "announce",
    "maintenance_on",
    "maintenance_off",
    "pause_guests",
    "invite",
    "revoke_invite",
  ].includes(name);
  return h(
    "li",
    { "data-key": action },
    h(
      "div",
      { class: "entry" },
      ...(isOfSite ? [label] : rich("{action}: {name}", { action: what, name: linkOrFormer(player) })),
      note(details),
    ),
    may_undo &&
      button(tIn("moderation", "Undo"), () => connection.ask("undo_action", { action }), {
        "aria-label": t("Undo: {action}", { action: label }),
      }),
  );
}
