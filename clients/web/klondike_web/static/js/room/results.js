/** @import {Standing} from "protocol" */
/** @import {Chat} from "./chat.js" */
/** @import {Seat} from "./seat.js" */
import { connection } from "../core/connection.js";
import { fill, h, region } from "../core/dom.js";
import { ordinal, outcome } from "../core/format.js";
import {
  announce,
  button,
  dataTable,
  nameOf,
  ownRankedNote,
  page,
  panel,
  ratingChange,
} from "../core/widgets.js";
import { sha256 } from "../game/sha256.js";
import { recoveryOffer } from "../identity/recovery.js";
import { MOST_LINES, pointsOf, progressChart } from "./chart.js";
import { startControls } from "./lobby.js";

/** @param {HTMLElement} root @param {Seat} seat @param {Chat} chat @param {AbortSignal} signal @param {() => void} changeSettings */
export function results(root, seat, chat, signal, changeSettings) {
  const [places, chart] = [panel(""), panel("Progress")];
  const drawPlaces = region(places);
  const title = headline(seat);
  const hadRivals = seat.standings.filter((row) => row.game).length > 1;
  const isWorthKeeping = seat.own?.status === "won" || (hadRivals && Boolean(seat.own?.moves));
  const fairness = panel("Fair deal", ...commitmentCheck(seat.room?.seed ?? "", seat.room?.commitment ?? ""));
  fill(
    root,
    ...page(
      title,
      h(
        "div",
        { class: "columns" },
        places,
        isWorthKeeping && recoveryOffer(),
        chart,
        !seat.isSolo && panel("Chat", chat.element),
        fairness,
      ),
    ),
  );
  announce(title);
  loadRuns(seat).then((runs) => signal.aborted || chart.append(progressChart(runs)));

  return () =>
    drawPlaces([seat.standings, seat.room?.host, seat.room?.ranked], () => {
      const series = seat.room?.series;
      const isMidSeries = series && series.played < series.deals;
      const rows = seat.standings.map((row) => ({
        own: row === seat.own,
        cells: cellsOf(row, Boolean(series)),
      }));
      return [
        h("h2", {}, series ? `Deal ${series.played} of ${series.deals}` : "Results"),
        dataTable(["#", "Player", "Result", ...(series ? ["Points"] : []), "Game"], rows),
        seat.room && h("p", { class: "note" }, seat.own?.held_reason ?? ownRankedNote(seat.room)),
        !seat.own?.held &&
          seat.standings.some((row) => row.held || row.struck) &&
          h("p", { class: "note" }, "A result that is held or struck takes nobody’s rating."),
        ...startControls(
          seat,
          isMidSeries ? "Next deal" : "Rematch",
          seat.isHost && button("Settings", changeSettings),
        ),
      ];
    });
}

/** @param {Seat} seat */
function headline({ own, standings }) {
  if (own?.status === "won") return own.place === 1 ? "You won!" : `You finished ${ordinal(own.place)}`;
  return standings[0]?.status === "won"
    ? `${standings[0].player.name} won`
    : standings.length > 1
      ? "Nobody finished"
      : "Game over";
}

/** @param {Standing} row @param {boolean} hasPoints */
function cellsOf(row, hasPoints) {
  const isWaiting = row.status === "waiting";
  const mark = row.struck ? "struck" : row.held && "held";
  const state = row.away ? "away" : row.ready && row.game && "ready";
  return [
    isWaiting ? "" : row.place,
    h(
      "span",
      {},
      nameOf(row.player),
      state && h("small", { class: `badge ${row.away ? "" : "good"}` }, state),
    ),
    !isWaiting &&
      h("span", {}, outcome(row), ratingChange(row.rating_change), mark && h("p", { class: "note" }, mark)),
    ...(hasPoints ? [row.points ?? 0] : []),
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

/** People's runs come from their replays. A ghost or a computer has only what was heard of it. @param {Seat} seat */
function loadRuns(seat) {
  const rows = seat.standings.filter(
    (row, index) => row.status !== "waiting" && (index < MOST_LINES - 1 || row === seat.own),
  );
  const load = async (/** @type {Standing} */ row) => {
    const replay = row.game && (await connection.ask("replay", { game: row.game }).catch(() => null));
    return {
      row,
      points: replay ? pointsOf(replay) : (seat.heard.get(row.player.id) ?? [[0, 0]]),
    };
  };
  return Promise.all(rows.map(load));
}
