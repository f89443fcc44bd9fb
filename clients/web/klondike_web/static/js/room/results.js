// The last race's results, above the room as it is now.

/** @import {Room, Standing} from "protocol" */
/** @import {Chat} from "./chat.js" */
/** @import {Seat} from "./seat.js" */
import { h } from "../core/dom.js";
import { draw, keep } from "../core/draw.js";
import { countOf, facts, rulesText } from "../core/format.js";
import { announce } from "../core/notices.js";
import { columns, page, plainPage } from "../core/page.js";
import { isOwn, nameOf, ownRankedNote } from "../core/people.js";
import { boardsLink } from "../core/sharing.js";
import { dataTable, note, panel, row } from "../core/widgets.js";
import { plural, t } from "../core/words.js";
import { recoveryOffer } from "../identity/recovery.js";
import { progressPanel } from "./chart.js";
import { debriefPanel } from "./debrief.js";
import { lobbyPanels, startControls } from "./lobby.js";
import {
  commitmentCheck,
  foundationFan,
  marginLine,
  moment,
  ownFigures,
  podium,
  racePodium,
  resultsTable,
  winnerLine,
} from "./outcome.js";
import { parLine } from "./par.js";

/** @param {HTMLElement} root @param {Seat} seat @param {Chat} chat @param {AbortSignal} signal @returns {() => void} */
export function results(root, seat, chat, signal) {
  const hasRaced = Boolean(seat.own?.game);
  const hadRivals = seat.standings.filter((row) => row.game).length > 1;
  const isWorthKeeping = seat.own?.status === "won" || (hadRivals && Boolean(seat.own?.moves));
  const par = seat.room?.seed && parLine({ ...seat.room, seed: seat.room.seed }, seat.own, signal);
  const chart = progressPanel(seat.standings, true);
  const [debrief, offer] = [hasRaced && debriefPanel(), hasRaced && isWorthKeeping && recoveryOffer()];
  let isAnnounced = false;

  return () => {
    const { room, own } = seat;
    const runners = seat.standings.filter((row) => row.status !== "waiting");
    if (!room || runners.length === 0) return;
    const { invitation, people, settings, talk } = lobbyPanels(seat, chat);
    const table = panel(
      hasRaced ? t("Results") : t("Last race"),
      resultsTable(runners),
      par && keep(par),
      note(facts(rulesText(room.rules), own?.held_reason ?? ownRankedNote(room))),
      !own?.held &&
        runners.some((row) => row.held || row.struck) &&
        note(t("A result that is struck, or awaiting review, takes nobody’s rating.")),
      row(
        boardsLink(runners.map((row) => row.game)),
        !seat.isSolo &&
          h("a", { href: `/race/${room.code}/${room.race}` }, t("A lasting link to these results")),
      ),
    );
    const fairness = panel(t("Fair deal"), ...commitmentCheck(room.seed ?? "", room.commitment ?? ""));
    const [series, title] = [seriesPanel(room), headline(room, runners)];
    if (hasRaced || seat.isSpectator) {
      const later = [
        debrief && keep(debrief),
        offer && keep(offer),
        keep(chart),
        settings,
        invitation,
        fairness,
      ];
      const panels = columns(table, series, !seat.isSolo && people, talk, ...later);
      draw(root, ...plainPage(title, theMoment(seat, room, runners, title), panels));
    } else {
      const panels = columns(people, invitation, settings, talk, table, series, keep(chart), fairness);
      draw(root, ...page(t("Room {code}", { code: seat.code }), startControls(seat), panels));
    }
    if (!isAnnounced) announce(title);
    isAnnounced = true;
  };
}

/** @param {Seat} seat @param {Room} room @param {Standing[]} runners @param {string} title */
function theMoment(seat, room, runners, title) {
  const own = runners.find(isOwn);
  const board = runners.length === 1 && seat.game?.game.board;
  const table = finalTable(room).map((row) => ({ ...row, result: countOf.points(row.points) }));
  const cards = board
    ? foundationFan(board.foundations)
    : table.length > 0
      ? podium(table)
      : racePodium(runners);
  return moment(
    title,
    cards,
    table.length === 0 && h("p", { class: "margin" }, marginLine(runners)),
    own && ownFigures(own, runners.length),
    startControls(seat),
    own?.game &&
      own.status !== "won" &&
      h("a", { href: `/replay/${own.game}` }, t("See where it was lost, and try again")),
  );
}

/** Of a series that is over. @param {Room} room */
function finalTable({ series, series_table }) {
  return series && series.played >= series.deals ? (series_table ?? []) : [];
}

/** @param {Room} room */
function seriesPanel({ series, series_table }) {
  if (!series?.played) return null;
  const { deals, played } = series;
  const rows = (series_table ?? []).map((row) => ({
    own: isOwn(row),
    cells: [row.place, nameOf(row.player), row.points],
  }));
  const title =
    played < deals
      ? t("Series after deal {deal} of {deals}", { deal: played, deals })
      : plural("Series of {count} deal", "Series of {count} deals", played);
  return panel(title, dataTable(["#", t("Player"), t("Points")], rows));
}

/** @param {Room} room @param {Standing[]} runners */
function headline(room, runners) {
  const champions = finalTable(room).filter(({ place }) => place === 1);
  if (champions.length === 0) return winnerLine(runners, Boolean(room.series));
  if (champions.length > 1) return t("The series is tied");
  return isOwn(champions[0])
    ? t("You won the series!")
    : t("{name} won the series", { name: champions[0].player.name });
}
