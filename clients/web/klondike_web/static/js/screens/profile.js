/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { outcome, raceTime, rulesText } from "../core/format.js";
import { preferences, remember } from "../core/preferences.js";
import { go } from "../core/router.js";
import { dataTable, nameOf, page, panel, select, stats, toggle } from "../core/widgets.js";
import { identityPanels } from "../identity/panels.js";

const reload = () => go("/profile", { replace: true });

/** @param {Visit} visit */
export async function profileScreen({ root, part, signal }) {
  if (!part) connection.on("player_changed", reload, signal);
  const profile = await connection.ask("profile", { player: part || null });
  const bests = profile.draws.map(({ draw, best_time_ms, best_game, rating }) => ({
    cells: [
      `Draw ${draw}`,
      best_game && best_time_ms !== null
        ? h("a", { href: `/replay/${best_game}` }, raceTime(best_time_ms))
        : "–",
      rating ?? "–",
    ],
  }));
  const recent = profile.recent.map((game) => ({
    cells: [
      new Date(game.starts_at).toLocaleDateString(undefined, { day: "numeric", month: "short" }),
      `${game.date ? "Daily · " : ""}${rulesText(game.rules)}`,
      outcome(game) + (game.held ? " (held)" : ""),
      game.has_replay && h("a", { href: `/replay/${game.game}` }, "Replay"),
    ],
  }));
  const figures = stats({
    Games: profile.games,
    Wins: profile.wins,
    Streak: profile.streak,
    "Best streak": profile.best_streak,
  });
  const panels = [
    panel("Record", figures, dataTable(["Game", "Best ranked time", "Rating"], bests)),
    panel(
      "Recent games",
      recent.length
        ? dataTable(["Date", "Rules", "Result", "Game"], recent)
        : h("p", { class: "note" }, "None yet."),
    ),
    ...(profile.player.id === connection.player.id
      ? [...(await identityPanels(root, reload)), appearance()]
      : []),
  ];
  fill(root, ...page(profile.player.name, h("div", { class: "columns" }, ...panels)));
  root.querySelector("h1")?.replaceChildren(nameOf(profile.player));
}

export function appearance() {
  return panel(
    "Look and sound",
    select(
      "Theme",
      [
        ["auto", "As my device"],
        ["light", "Light"],
        ["dark", "Dark"],
      ],
      preferences.theme,
      (theme) => remember({ theme }),
    ),
    toggle("Four-colour deck", preferences.fourColour, (fourColour) => remember({ fourColour })),
    toggle("Reduce motion", preferences.calm, (calm) => remember({ calm })),
    toggle("Quiet sounds", preferences.sound, (sound) => remember({ sound })),
    toggle("Hints in solo games (they make a game unranked)", preferences.hints, (hints) =>
      remember({ hints }),
    ),
  );
}
