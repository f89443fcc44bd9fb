/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { outcome, raceTime, rulesText } from "../core/format.js";
import { preferences, remember } from "../core/preferences.js";
import { go } from "../core/router.js";
import {
  button,
  confirmed,
  dataTable,
  lineForm,
  page,
  panel,
  rename,
  select,
  stats,
  toggle,
} from "../core/widgets.js";

const reload = () => go("/profile", { replace: true });

/** @param {Visit} visit */
export async function profileScreen({ root, part }) {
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
    ...(profile.player.id === connection.player.id ? [appearance(), identity()] : []),
  ];
  fill(
    root,
    ...page(
      profile.player.name + (profile.player.bot ? " (bot)" : ""),
      h("div", { class: "columns" }, ...panels),
    ),
  );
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

function identity() {
  const code = h("p", { role: "status" });
  const showCode = async () => {
    const { link_code } = await connection.ask("link_code");
    fill(
      code,
      h("strong", { class: "code" }, `${link_code.slice(0, 4)}-${link_code.slice(4)}`),
      " Enter it on the other device’s profile page within ten minutes.",
    );
  };
  const useCode = async (/** @type {string} */ linkCode) => {
    const refusal = await connection.open(linkCode);
    if (refusal) throw refusal;
    remember({ named: true });
    reload();
  };
  const erase = async () => {
    if (!(await confirmed("Delete your player, results and replays? This cannot be undone.", "Delete")))
      return;
    await connection.ask("delete_player");
    remember({ token: "", named: false });
    await connection.open();
    reload();
  };
  return panel(
    "Your identity",
    lineForm("Your name", "Rename", (name) => rename(name).then(reload), {
      value: connection.player.name,
      maxlength: 40,
    }),
    lineForm("Code from another device", "Use code", useCode),
    h(
      "div",
      { class: "row" },
      button("Play on another device", showCode),
      button("Delete me", erase, { class: "quiet" }),
    ),
    code,
  );
}
