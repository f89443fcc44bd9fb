/** @import {Profile, RecentGame} from "protocol" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { asDraw, outcome, raceTime, rulesText } from "../core/format.js";
import { go } from "../core/router.js";
import { csvButton } from "../core/sharing.js";
import { toSitePath } from "../core/site.js";
import {
  button,
  dataTable,
  nameOf,
  PROVISIONAL,
  page,
  paged,
  panel,
  ratingChange,
  ratingOf,
  shortId,
  stats,
} from "../core/widgets.js";
import { identityPanels } from "../identity/panels.js";
import { mutesPanel, openMenu } from "../moderation/menu.js";
import { appearance } from "./appearance.js";
import { ratingChart } from "./rating-chart.js";

const GAMES_PAGE = 10;
const reload = () => go(toSitePath(), { replace: true });

/** @param {Visit} visit */
export async function profileScreen({ root, part, signal }) {
  if (!part) connection.on("player_changed", reload, signal);
  const profile = await connection.ask("profile", { player: part || null });
  const { player } = profile;
  const games = paged(GAMES_PAGE, async (offset) => {
    const { games, total } = await connection.ask("history", {
      player: player.id,
      offset,
      limit: GAMES_PAGE,
    });
    const list = [
      h("ul", { class: "people" }, ...games.map(recentRow)),
      h("div", {}, csvButton(`/players/${player.id}/games.csv`)),
    ];
    return [total ? list : [h("p", { class: "note" }, "None yet.")], total];
  });
  const panels = [
    await recordPanel(profile),
    panel("Games", games.element),
    ...(await (player.id === connection.player.id ? ownPanels(root) : othersPanels(profile))),
  ];
  fill(root, ...page(player.name, h("div", { class: "columns" }, ...panels)));
  root.querySelector("h1")?.replaceChildren(nameOf(player), shortId(player));
}

/** @param {Profile} profile */
async function recordPanel({ player, games, wins, streak, best_streak, draws }) {
  const bests = draws.map(({ draw, best_time_ms, best_game, rating, provisional }) => ({
    cells: [
      `Draw ${draw}`,
      best_game && best_time_ms !== null
        ? h("a", { href: `/replay/${best_game}` }, raceTime(best_time_ms))
        : "–",
      rating === null ? "–" : ratingOf(rating, provisional),
    ],
  }));
  const rated = draws.filter(({ rating }) => rating !== null);
  const charts = rated.map(async ({ draw }) => {
    const { steps } = await connection.ask("rating_history", { player: player.id, draw: asDraw(draw) });
    return steps.length > 0 && ratingChart(draw, steps);
  });
  return panel(
    "Record",
    stats({ Games: games, Wins: wins, Streak: streak, "Best streak": best_streak }),
    dataTable(["Game", "Best ranked time", "Rating"], bests),
    rated.some(({ provisional }) => provisional) && h("p", { class: "note" }, PROVISIONAL),
    ...(await Promise.all(charts)),
  );
}

/** @param {RecentGame} game */
function recentRow(game) {
  const played = game.date ? new Date(`${game.date}T12:00`) : new Date(game.starts_at);
  const day = played.toLocaleDateString(undefined, { day: "numeric", month: "short" });
  return h(
    "li",
    {},
    h(
      "div",
      { class: "entry" },
      h("strong", {}, outcome(game)),
      ratingChange(game.rating_change),
      ` · ${game.date ? "Daily · " : ""}${rulesText(game.rules)} · score ${game.score} · ${day}`,
      h("p", { class: "note" }, game.ranked_note),
    ),
    game.has_replay && h("a", { href: `/replay/${game.game}` }, "Replay"),
  );
}

/** @param {HTMLElement} root */
async function ownPanels(root) {
  return [
    connection.welcome?.moderator &&
      panel("Moderator", h("a", { class: "button", href: "/moderation" }, "Open moderation")),
    ...(await identityPanels(root, reload)),
    await mutesPanel(reload),
    appearance(),
  ];
}

/** @param {Profile} profile */
async function othersPanels({ player }) {
  const actions = connection.welcome?.moderator
    ? (await import("../moderation/actions.js")).playerActions(player, reload)
    : [];
  return [
    panel(
      "",
      h(
        "div",
        { class: "row" },
        button("Mute or report", () => openMenu(player)),
        ...actions,
      ),
    ),
  ];
}
