// The last race's results, beside the room as it is now.

/** @import {Series, SeriesRow, Standing} from "protocol" */
/** @import {Chat} from "./chat.js" */
/** @import {Seat} from "./seat.js" */
import { connection } from "../core/connection.js";
import { fill, h, region } from "../core/dom.js";
import { endingOf, ordinal, outcome, progress, rulesText } from "../core/format.js";
import { announce } from "../core/notices.js";
import { boardsLink } from "../core/sharing.js";
import { dataTable, nameOf, ownRankedNote, page, panel, ratingChange } from "../core/widgets.js";
import { sha256 } from "../game/sha256.js";
import { recoveryOffer } from "../identity/recovery.js";
import { MOST_LINES, pointsOf, progressChart } from "./chart.js";
import { debriefPanel } from "./debrief.js";
import { lobbyPanels } from "./lobby.js";
import { parLine } from "./par.js";

/** @param {HTMLElement} root @param {Seat} seat @param {Chat} chat @param {AbortSignal} signal */
export function results(root, seat, chat, signal) {
  const [places, chart] = [panel(""), panel("Progress")];
  const drawPlaces = region(places);
  const par = seat.room?.seed ? parLine({ ...seat.room, seed: seat.room.seed }, seat.own, signal) : null;
  const { invitation, people, controls, settings, talk, update } = lobbyPanels(seat, chat);
  const hasRaced = Boolean(seat.own?.game);
  const hadRivals = seat.standings.filter((row) => row.game).length > 1;
  const isWorthKeeping = seat.own?.status === "won" || (hadRivals && Boolean(seat.own?.moves));
  const fairness = panel("Fair deal", ...commitmentCheck(seat.room?.seed ?? "", seat.room?.commitment ?? ""));
  const panels = hasRaced
    ? [
        places,
        debriefPanel(),
        !seat.isSolo && people,
        isWorthKeeping && recoveryOffer(),
        chart,
        talk,
        settings,
        invitation,
      ]
    : [invitation, people, settings, talk, places, chart];
  const title = hasRaced ? headline(seat) : `Room ${seat.code}`;
  fill(root, ...page(title, controls, h("div", { class: "columns" }, ...panels, fairness)));
  announce(title);
  loadRuns(seat.standings).then((runs) => signal.aborted || chart.append(progressChart(runs)));

  return () => {
    const { room } = seat;
    const runners = seat.standings.filter((row) => row.status !== "waiting");
    update();
    drawPlaces(
      [
        runners.map((row) => ({ ...row, ready: null, away: null })),
        room?.series,
        room?.series_table,
        room?.ranked,
      ],
      () => [
        h("h2", {}, hasRaced ? "Results" : "Last race"),
        dataTable(
          ["#", "Player", "Result", "Game"],
          runners.map((row) => ({ own: row === seat.own, cells: cellsOf(row) })),
        ),
        par,
        seat.own?.game &&
          seat.own.status !== "won" &&
          h("p", {}, h("a", { href: `/replay/${seat.own.game}` }, "See where it was lost, and try again")),
        room &&
          h(
            "p",
            { class: "note" },
            `${rulesText(room.rules)}. ${seat.own?.held_reason ?? ownRankedNote(room)}`,
          ),
        !seat.own?.held &&
          runners.some((row) => row.held || row.struck) &&
          h("p", { class: "note" }, "A result that is held or struck takes nobody’s rating."),
        room &&
          !seat.isSolo &&
          h(
            "a",
            { class: "note", href: `/race/${room.code}/${room.race}` },
            "A lasting link to these results",
          ),
        boardsLink(runners.map((row) => row.game)),
        ...(room?.series?.played ? seriesTable(room.series, room.series_table ?? []) : []),
      ],
    );
  };
}

/** @param {Series} series @param {SeriesRow[]} table */
function seriesTable({ deals, played }, table) {
  const rows = table.map(({ player, place, points }) => ({
    own: player.id === connection.player.id,
    cells: [place, nameOf(player), points],
  }));
  const title = played < deals ? `Series after deal ${played} of ${deals}` : `Series of ${played} deals`;
  return [h("h2", {}, title), dataTable(["#", "Player", "Points"], rows)];
}

/** @param {Seat} seat */
function headline({ own, standings, room }) {
  const table = room?.series && room.series.played >= room.series.deals ? (room.series_table ?? []) : [];
  const champions = table.filter(({ points }) => points === table[0].points).map(({ player }) => player);
  if (champions.length > 1) return "The series is tied";
  if (champions.length === 1)
    return champions[0].id === connection.player.id
      ? "You won the series!"
      : `${champions[0].name} won the series`;
  if (own?.status === "won" && own.place > 1) return `You finished ${ordinal(own.place)}`;
  if (own?.status === "won") return room?.series ? "You won this deal!" : "You won!";
  if (standings[0]?.status === "won")
    return `${standings[0].player.name} won${room?.series ? " this deal" : ""}`;
  return standings.length > 1 ? "Nobody finished" : "Game over";
}

/** @param {Standing} row */
export function cellsOf(row) {
  const ending = row.struck ? "struck" : row.held ? "held" : endingOf(row);
  const figures = [`${row.moves}\u00a0move${row.moves === 1 ? "" : "s"}`, `score\u00a0${row.score}`];
  return [
    row.place,
    nameOf(row.player),
    h(
      "div",
      {},
      outcome(row),
      ratingChange(row.rating_change),
      h("p", { class: "note" }, [ending, ...figures].filter(Boolean).join(", ")),
    ),
    row.game &&
      h("a", { href: `/replay/${row.game}`, "aria-label": `Replay of ${row.player.name}` }, "Replay"),
  ];
}

/** The check is made here, in the player's own browser. @param {string} seed @param {string} commitment */
export function commitmentCheck(seed, commitment) {
  const holds = sha256(seed) === commitment;
  return [
    h(
      "p",
      { class: holds ? "verified" : "failed" },
      holds
        ? "✓ The seed matches the commitment made before the deal."
        : "✗ The seed does not match the commitment.",
    ),
    h("p", { class: "note code" }, "Seed ", h("bdi", {}, seed), h("br"), `SHA-256 ${commitment}`),
  ];
}

/** People's runs come from their replays, and the others' from the room, if one is in it. @param {Standing[]} standings */
export async function loadRuns(standings, isInRoom = true) {
  const rows = standings.filter(
    (row, index) =>
      row.status !== "waiting" &&
      (index < MOST_LINES - 1 || row.player.id === connection.player.id) &&
      (isInRoom || row.game),
  );
  const pacers = rows.some((row) => !row.game) ? await connection.ask("pacer_runs").catch(() => null) : null;
  const load = async (/** @type {Standing} */ row) => {
    const replay = row.game && (await connection.ask("replay", { game: row.game }).catch(() => null));
    const steps = pacers?.runs[row.player.id] ?? [];
    const paced = steps.map(([ms, foundation, face_down]) => [ms, progress({ foundation, face_down })]);
    return { row, points: replay ? pointsOf(replay) : [[0, 0], ...paced] };
  };
  return Promise.all(rows.map(load));
}
