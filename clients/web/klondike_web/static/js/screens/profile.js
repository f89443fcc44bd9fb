/** @import {Player, RecentGame} from "protocol" */
/** @import {Live} from "../core/live.js" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { drawName, facts, longDate, outcome, raceTime, rulesText, shortDate } from "../core/format.js";
import { showLive } from "../core/live.js";
import { columns, plainPage } from "../core/page.js";
import { nameOf, provisionalNote, ratingChange, ratingOf, shortId } from "../core/people.js";
import { preferences } from "../core/preferences.js";
import { csvButton } from "../core/sharing.js";
import { button, dataTable, note, panel, row, stats } from "../core/widgets.js";
import { t, tIn } from "../core/words.js";
import { blockButton, challenge, friendButton, presence } from "../friends/actions.js";
import { identityPanels } from "../identity/panels.js";
import { playerActions } from "../moderation/actions.js";
import { mutesPanel, openMenu } from "../moderation/menu.js";
import { appearance } from "./appearance.js";
import { badgeList } from "./month.js";

const GAMES_PAGE = 10;

/** @param {Visit} visit */
export function profileScreen(visit) {
  return showLive(visit, async (live) => {
    await connection.ready();
    const id = visit.part || connection.player.id;
    const isOwn = id === connection.player.id; // then it has more than results, and shows that without them
    const player = isOwn ? connection.player : (await live.read("profile", { player: id })).player;
    const [record, games, more] = await Promise.all([
      live.panel(tIn("of a player", "Record"), () => recordContent(live, id)),
      live.panel(t("Games"), () => gamesContent(live, id)),
      isOwn ? ownPanels(live) : [othersPanel(player)],
    ]);
    const heading = h("h1", { class: "who" }, nameOf(player), shortId(player));
    return plainPage(
      player.name,
      heading,
      !isOwn && (await friendship(live, player)),
      columns(record, games, ...more),
    );
  });
}

/** @param {Live} live @param {string} player */
async function recordContent(live, player) {
  const { games, wins, streak, best_streak, draws } = await live.read("profile", { player });
  const bests = draws.map(({ draw, best_time_ms, best_game, rating, provisional }) => ({
    cells: [
      drawName(draw),
      best_game && best_time_ms !== null
        ? h("a", { href: `/replay/${best_game}` }, raceTime(best_time_ms))
        : "–",
      rating === null ? "–" : ratingOf(rating, provisional),
    ],
  }));
  const rated = draws.filter(({ rating }) => rating !== null);
  return [
    stats([t("Games"), games], [t("Wins"), wins], [t("Streak"), streak], [t("Best streak"), best_streak]),
    dataTable([t("Game"), t("Best ranked time"), t("Rating")], bests),
    rated.some(({ provisional }) => provisional) && provisionalNote(),
    badgeList((await live.read("month", { player })).badges),
    row(h("a", { class: "button", href: `/stats/${player}` }, t("Statistics"))),
  ];
}

/** @param {Live} live @param {string} player */
function gamesContent(live, player) {
  return live.paged("games", GAMES_PAGE, async (offset) => {
    const { games, total } = await live.read("history", { player, offset, limit: GAMES_PAGE });
    const list = [
      h("ul", { class: "people" }, ...games.map(recentRow)),
      h("div", {}, csvButton(`/players/${player}/games.csv`)),
    ];
    return [total ? list : [note(t("No games yet."))], total];
  });
}

/** @param {RecentGame} game */
function recentRow(game) {
  const day = game.date ? longDate(game.date, { dateStyle: "medium" }) : shortDate(game.starts_at);
  const about = facts(
    game.date && t("Daily"),
    rulesText(game.rules),
    t("score {score}", { score: game.score ?? 0 }),
    day,
  );
  return h(
    "li",
    { "data-key": game.game },
    h(
      "div",
      { class: "entry" },
      h("strong", {}, outcome(game)),
      ratingChange(game.rating_change),
      ` · ${about}`,
      note(game.ranked_note),
    ),
    game.has_replay && h("a", { href: `/replay/${game.game}` }, t("Replay")),
  );
}

/** @param {Live} live */
async function ownPanels(live) {
  const [identity, mutes] = await Promise.all([identityPanels(live), mutesPanel(live)]);
  const moderation = h("a", { class: "button", href: "/moderation" }, t("Open moderation"));
  return [connection.isModerator && panel(t("Moderator"), moderation), ...identity, mutes, appearance()];
}

/** @param {Live} live @param {Player} player */
async function friendship(live, player) {
  const circle = await live.read("friends", {});
  const friend = circle.friends.find((each) => each.player.id === player.id);
  const dare =
    friend && button(t("Challenge"), () => challenge([player.id], preferences.draw), { class: "primary" });
  return row(
    presence(Boolean(friend?.online)),
    dare,
    friendButton(player, circle),
    blockButton(player, circle),
  );
}

/** @param {Player} player */
function othersPanel(player) {
  const actions = connection.isModerator ? playerActions(player) : [];
  return panel(
    "",
    row(
      button(t("Mute or report"), () => openMenu(player)),
      ...actions,
      connection.rights.operator && h("a", { class: "button", href: `/console/${player.id}` }, t("Console")),
    ),
  );
}
