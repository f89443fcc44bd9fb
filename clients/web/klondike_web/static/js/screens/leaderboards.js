/** @import {AskLeaderboard, Club, Leaderboard, Rating, Standing} from "protocol" */
/** @import {Fields} from "../../kit/connection.js" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { every, fill, h } from "../core/dom.js";
import { asDate, asDraw, longDate, outcome } from "../core/format.js";
import { go } from "../core/router.js";
import { boardsLink, csvButton } from "../core/sharing.js";
import {
  attempt,
  dataTable,
  PROVISIONAL,
  page,
  pager,
  panel,
  playerLink,
  ratingOf,
  select,
  tabs,
} from "../core/widgets.js";

export const DRAWS = { 1: "Draw 1", 3: "Draw 3" };
const RENEW_MS = 60_000;
const BOARDS = { fastest_week: "This week", fastest: "All time", rating: "Rating", daily: "Daily" };

/** @param {Visit} visit */
export async function leaderboardsScreen({ root, signal, query }) {
  const { own } = await connection.ask("clubs", { limit: 0 });
  if (signal.aborted) return;
  const club = query.get("club") || null;
  const asked = query.get("board") ?? "";
  const board = Object.hasOwn(BOARDS, asked)
    ? /** @type {AskLeaderboard["board"]} */ (asked)
    : "fastest_week";
  const draw = asDraw(query.get("draw"));
  const [bots, date] = [
    query.get("players") === "bots",
    board === "daily" ? asDate(query.get("date")) : null,
  ];
  const choices = [
    tabs("board", BOARDS, board),
    tabs("draw", DRAWS, String(draw)),
    tabs("players", { people: "People", bots: "Bots" }, bots ? "bots" : "people"),
    (own.length > 0 || club !== null) && clubChoice(own, club),
  ];
  const fields = new URLSearchParams({
    draw: String(draw),
    bots: String(bots),
    ...(date && { date }),
    ...(club && { club }),
  });
  const title =
    board === "rating"
      ? "Ratings from races"
      : board === "daily"
        ? date
          ? longDate(date)
          : "Today’s daily"
        : "Fastest wins";
  fill(
    root,
    ...page(
      "Leaderboards",
      h("div", { class: "row ends" }, ...choices),
      panel(
        title,
        liveBoard({ board, draw, bots, date, club, limit: 25 }, signal),
        h("div", {}, csvButton(`/leaderboards/${board}.csv?${fields}`)),
      ),
    ),
  );
}

/** @param {Club[]} clubs @param {string | null} chosen */
function clubChoice(clubs, chosen) {
  /** @type {[string | null, string][]} */
  const options = [[null, "Everyone"]];
  for (const { id, name } of clubs) options.push([id, name]);
  if (!options.some(([id]) => id === chosen)) options.push([chosen, "This club"]);
  return select("Among", options, chosen, (id) => {
    const query = new URLSearchParams(location.search);
    query.set("club", id ?? "");
    go(`/leaderboards?${query}`);
  });
}

/** A leaderboard that keeps itself current.
 * @param {Fields<"leaderboard"> & {limit: number}} request @param {AbortSignal} signal
 * @param {(page: Leaderboard) => void} [onShow] */
export function liveBoard(request, signal, onShow) {
  const element = h("div");
  let offset = 0;

  const load = () =>
    attempt(async () => show(await connection.ask("leaderboard", { ...request, offset, watch: true })));

  /** @param {number} at */
  function turnTo(at) {
    offset = at;
    return load();
  }

  /** @param {Leaderboard} message */
  function show(message) {
    const { entries, you, total, signed_in_only } = message;
    onShow?.(message);
    const isOwn = (/** @type {Standing | Rating} */ row) => row.player.id === connection.player.id;
    const rows = [...entries, ...(you && !entries.some(isOwn) ? [you] : [])].map((row) => ({
      own: isOwn(row),
      cells: cellsOf(row),
    }));
    const headings = [
      "#",
      "Player",
      ...(request.board === "rating" ? ["Rating", "Races"] : ["Result", "Game"]),
    ];
    fill(
      element,
      total ? dataTable(headings, rows) : h("p", { class: "note" }, "Nobody yet. Be the first."),
      entries.some((row) => "rating" in row && row.provisional) && h("p", { class: "note" }, PROVISIONAL),
      signed_in_only &&
        h(
          "p",
          { class: "note" },
          "Only signed-in players are listed. Signing in adds your earlier results too.",
        ),
      request.board === "daily" &&
        offset === 0 &&
        boardsLink(
          entries.map((row) => ("game" in row && !row.secret ? row.game : null)),
          "Replay the leaders side by side",
        ),
      pager(offset, request.limit, total, turnTo),
    );
  }

  connection.on("leaderboard", show, signal);
  connection.on("welcome", load, signal);
  signal.addEventListener("abort", () =>
    connection.send("leaderboard", { ...request, limit: 0, watch: false }).catch(() => {}),
  );
  // The server fixes "today" when it is asked, so ask again as time passes and when the page wakes.
  every(RENEW_MS, signal, () => connection.isOpen && load());
  document.addEventListener("visibilitychange", () => document.hidden || load(), { signal });
  return element;
}

/** @param {Standing | Rating} row */
function cellsOf(row) {
  const player = playerLink(row.player);
  if ("rating" in row) return [row.place, player, ratingOf(row.rating, row.provisional), row.races];
  const replay = h(
    "a",
    { href: `/replay/${row.game}`, "aria-label": `Replay of ${row.player.name}` },
    "Replay",
  );
  return [row.place, player, outcome(row), !row.secret && replay];
}
