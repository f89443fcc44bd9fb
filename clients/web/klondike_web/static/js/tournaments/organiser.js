// What an organiser can do to a tournament.

/** @import {RunTournament, Tournament, TournamentPage} from "protocol" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { nameOf, newcomerNote, speechForm } from "../core/people.js";
import { button, closeButton, confirmed, dataTable, dialog, note, panel, row } from "../core/widgets.js";
import { t } from "../core/words.js";

/** @param {TournamentPage} page @param {boolean} isDealOpen */
export function organiserPanel({ tournament, removed }, isDealOpen) {
  const { id, phase, paused, timetable, notice } = tournament;
  const [isAhead, isRunning] = [phase === "scheduled", phase === "running"];
  const opened = timetable.filter(({ seed }) => seed !== null).length + Number(isDealOpen);
  const hasMore = isRunning && opened < timetable.length;
  const post = (/** @type {string | null} */ text) =>
    connection.ask("tournament_notice", { tournament: id, text: text || null });
  return panel(
    t("For the organiser"),
    row(
      (isAhead || (hasMore && !isDealOpen && !paused)) && ruling(t("Start now"), id, "start"),
      hasMore &&
        (paused ? ruling(t("Resume"), id, "resume") : ruling(t("Pause before the next deal"), id, "pause")),
      opened > 0 && button(t("Void a deal"), () => chooseDeal(tournament, opened)),
      isRunning && ruling(t("End early"), id, "end"),
      isAhead && h("a", { class: "button", href: `/schedule?edit=${id}` }, t("Edit")),
      ...(isAhead ? callingOff(tournament) : []),
    ),
    tournament.listed && newcomerNote(),
    speechForm(t("A notice for the entrants"), t("Post"), post, {
      maxlength: connection.welcome?.limits.comment_length,
    }),
    notice && row(button(t("Take the notice down"), () => post(null), { class: "quiet" })),
    removed.length > 0 && h("h3", {}, t("Put out")),
    removed.length > 0 &&
      h(
        "ul",
        { class: "people" },
        ...removed.map((player) => {
          const back = () =>
            connection.ask("disqualify", { tournament: id, player: player.id, disqualified: false });
          return h(
            "li",
            { "data-key": player.id },
            nameOf(player),
            button(t("Reinstate"), back, { class: "quiet" }),
          );
        }),
      ),
  );
}

/** The server says what it would do, and the organiser then decides.
 * @param {string} verb @param {string} tournament @param {RunTournament["action"]} action @param {number} [deal] */
function ruling(verb, tournament, action, deal) {
  return button(verb, async () => {
    const { effect, standings } = await connection.ask("run_tournament", {
      tournament,
      action,
      deal,
      preview: true,
    });
    const rows = standings
      .slice(0, 5)
      .map(({ place, player, points }) => ({ cells: [place, nameOf(player, standings), points] }));
    const showsTable = ["void", "restore", "end"].includes(action) && rows.length > 0;
    const table = showsTable
      ? [note(t("The table, as far as it is known:")), dataTable(["#", t("Player"), t("Points")], rows)]
      : [];
    if (!(await confirmed(verb, t("Do it"), effect, ...table))) return;
    await connection.ask("run_tournament", { tournament, action, deal });
    for (const open of document.querySelectorAll("dialog")) open.close();
  });
}

/** @param {Tournament} tournament @param {number} opened */
function chooseDeal({ id, timetable }, opened) {
  const choices = timetable.slice(0, opened).map((each, index) => {
    const deal = index + 1;
    return each.void
      ? ruling(t("Restore deal {deal}", { deal }), id, "restore", deal)
      : ruling(t("Void deal {deal}", { deal }), id, "void", deal);
  });
  dialog(t("Void a deal"), row(...choices), closeButton(t("Cancel"), { class: "quiet" }));
}

/** @param {Tournament} tournament */
function callingOff({ id, repeat_days }) {
  /** @param {string} verb @param {string} question @param {string | false} effect @param {boolean} only_this */
  const off = (verb, question, effect, only_this) =>
    button(
      verb,
      async () => {
        if (await confirmed(question, verb, effect))
          await connection.ask("cancel_tournament", { tournament: id, only_this });
      },
      { class: "quiet" },
    );
  if (repeat_days === null) return [off(t("Call it off"), t("Call off this tournament?"), false, false)];
  return [
    off(
      t("Skip this one"),
      t("Skip this tournament?"),
      t("The league goes on with its next date, and the season is as long as before."),
      true,
    ),
    off(
      t("End the league"),
      t("End the league?"),
      t("This tournament is called off, and the season ends with the table as it stands."),
      false,
    ),
  ];
}
