/** @import {AskLeaderboard, Club, Rating, Standing} from "protocol" */
/** @import {Fields} from "../../kit/connection.js" */
/** @import {Live} from "../core/live.js" */
/** @import {Visit} from "../core/router.js" */
import { h } from "../core/dom.js";
import { asDate, asDraw, longDate, outcome } from "../core/format.js";
import { showLive } from "../core/live.js";
import { page } from "../core/page.js";
import { isOwn, playerLink, provisionalNote, ratingOf, withOwn } from "../core/people.js";
import { go } from "../core/router.js";
import { boardsLink, csvButton } from "../core/sharing.js";
import { dataTable, note, select, tabs } from "../core/widgets.js";
import { t } from "../core/words.js";
import { moreButton } from "../moderation/menu.js";
import { drawTabs } from "../room/choices.js";

/** In the address, in place of a club. */
const FRIENDS = "friends";

/** @param {Visit} visit */
export function leaderboardsScreen(visit) {
  const { query } = visit;
  const boards = {
    fastest_week: t("This week"),
    fastest: t("All time"),
    rating: t("Rating"),
    daily: t("Daily"),
  };
  const asked = query.get("board") ?? "";
  const board = Object.hasOwn(boards, asked)
    ? /** @type {AskLeaderboard["board"]} */ (asked)
    : "fastest_week";
  const friends = query.get("club") === FRIENDS;
  const club = (!friends && query.get("club")) || null;
  const draw = asDraw(query.get("draw"));
  const isFastest = board.startsWith("fastest"); // a bot's time says only how fast its machine is
  const bots = query.get("players") === "bots" && !isFastest;
  const date = board === "daily" ? asDate(query.get("date")) : null;
  const fields = new URLSearchParams({
    draw: String(draw),
    bots: String(bots),
    ...(date && { date }),
    ...(club && { club }),
    ...(friends && { friends: "true" }),
  });
  const daily = date ? longDate(date) : t("Today’s daily");
  const title = isFastest ? t("Fastest wins") : board === "rating" ? t("Ratings from races") : daily;

  return showLive(visit, async (live) => {
    const [{ own }, table] = await Promise.all([
      live.read("clubs", { limit: 0 }),
      live.panel(title, async () => [
        ...(await boardContent(live, { board, draw, bots, date, club, friends, limit: 25 })),
        h("div", {}, csvButton(`/leaderboards/${board}.csv?${fields}`)),
      ]),
    ]);
    const choices = h(
      "div",
      { class: "row ends" },
      tabs("board", t("Choose the board"), boards, board),
      tabs("draw", t("Choose the draw"), drawTabs(), String(draw)),
      !isFastest &&
        tabs(
          "players",
          t("Choose the players"),
          { people: t("People"), bots: t("Bots") },
          bots ? "bots" : "people",
        ),
      clubChoice(own, friends ? FRIENDS : club),
    );
    return page(t("Leaderboards"), choices, table);
  });
}

/** @param {Club[]} clubs @param {string | null} chosen */
function clubChoice(clubs, chosen) {
  /** @type {[string | null, string][]} */
  const options = [
    [null, t("Everyone")],
    [FRIENDS, t("Friends")],
  ];
  for (const { id, name } of clubs) options.push([id, name]);
  if (!options.some(([id]) => id === chosen)) options.push([chosen, t("This club")]);
  return select(t("Among"), options, chosen, (id) => {
    const query = new URLSearchParams(location.search);
    query.set("club", id ?? "");
    go(`/leaderboards?${query}`, { inPlace: true });
  });
}

/** @param {Live} live @param {Fields<"leaderboard"> & {limit: number}} request */
export function boardContent(live, request) {
  return live.paged("board", request.limit, async (offset) => {
    const { entries, you, total, signed_in_only } = await live.read("leaderboard", { ...request, offset });
    const rows = withOwn(entries, you).map((row) => ({
      own: isOwn(row),
      key: row.player.id,
      cells: cellsOf(row),
    }));
    const figures = request.board === "rating" ? [t("Rating"), t("Races")] : [t("Result")];
    const games = entries.map((row) => ("game" in row && !row.secret ? row.game : null));
    const content = [
      total ? dataTable(["#", t("Player"), ...figures], rows) : note(t("Nobody yet. Be the first.")),
      entries.some((row) => "rating" in row && row.provisional) && provisionalNote(),
      signed_in_only &&
        note(t("Only signed-in players are listed. Signing in adds your earlier results too.")),
      request.board === "daily" && offset === 0 && boardsLink(games, t("Replay the leaders side by side")),
    ];
    return [content, total];
  });
}

/** @param {Standing | Rating} row */
function cellsOf(row) {
  const [place, player] = [
    h("span", { class: `medal place-${row.place}` }, row.place),
    playerLink(row.player),
  ];
  if ("rating" in row) return [place, player, ratingOf(row.rating, row.provisional), row.races];
  const label = t("Replay of {name}", { name: row.player.name });
  const replay = !row.secret && h("a", { href: `/replay/${row.game}`, "aria-label": label }, t("Replay"));
  return [
    place,
    player,
    h(
      "div",
      { class: "result" },
      h("strong", {}, outcome(row)),
      replay || moreButton(row.player, { game: row.game }),
    ),
  ];
}
