// The leading games of one deal, side by side on one clock.

/** @import {Replay} from "protocol" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { every, fill, h } from "../core/dom.js";
import { clock, outcome, progress, rulesText } from "../core/format.js";
import { newsStrip } from "../core/notices.js";
import { MOST_BOARDS } from "../core/sharing.js";
import { button, logo, nameOf } from "../core/widgets.js";
import { counts, unfold } from "../game/piles.js";
import { Table } from "../table/table.js";

const TICK_MS = 100;
const SPEEDS = [1, 2, 4, 8];

/** @param {Replay} replay @param {AbortSignal} signal */
function board(replay, signal) {
  const [table, figure, { states, faces }] = [new Table(signal), h("span"), unfold(replay)];
  const { player, place, status } = replay.result;
  let shown = -1;
  table.fan = replay.rules.draw;
  table.element.inert = true;
  const caption = h("h2", {}, h("a", { href: `/replay/${replay.game}` }, nameOf(player)), figure);
  const element = h("section", { "aria-label": player.name }, caption, h("div", {}, table.element));
  /** @param {number} ms */
  const seek = (ms) => {
    const index = replay.moves.findLastIndex(({ at_ms }) => at_ms <= ms) + 1;
    if (index === shown) return;
    if (shown < 0) table.reset(states[index], faces);
    else table.show(states[index], faces);
    shown = index;
    const isOver = index === replay.moves.length;
    element.classList.toggle("won", isOver && status === "won");
    figure.textContent = isOver
      ? `${place}. ${outcome(replay.result)}`
      : `${Math.floor(progress(counts(states[index])) * 100)}%`;
  };
  return { element, seek, endMs: replay.moves.at(-1)?.at_ms ?? 0 };
}

/** @param {Visit} visit */
export async function boardsScreen({ root, signal, query }) {
  const games = [...new Set((query.get("games") ?? "").split(","))].slice(0, MOST_BOARDS);
  const found = await Promise.allSettled(games.map((game) => connection.ask("replay", { game })));
  const replays = found.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
  if (found[0].status === "rejected" && replays.length === 0) throw found[0].reason;
  if (signal.aborted) return;
  const boards = replays
    .filter(({ seed }) => seed === replays[0].seed)
    .map((replay) => board(replay, signal));
  const endMs = Math.max(...boards.map((each) => each.endMs));
  const scrubber = h("input", { type: "range", min: 0, max: endMs, value: 0, "aria-label": "Time" });
  const time = h("span", { class: "caption", role: "timer" });
  let [isPlaying, speed] = [true, 4];

  /** @param {number} ms */
  function seek(ms) {
    scrubber.valueAsNumber = ms;
    scrubber.ariaValueText = time.textContent = clock(ms);
    isPlaying &&= ms < endMs;
    play.textContent = isPlaying ? "Pause" : "Play";
    for (const each of boards) each.seek(ms);
  }

  const play = button("Pause", () => {
    isPlaying = !isPlaying;
    seek(scrubber.valueAsNumber < endMs ? scrubber.valueAsNumber : 0);
  });
  const pace = button(`Speed ${speed}×`, () => {
    speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
    pace.textContent = `Speed ${speed}×`;
  });
  scrubber.addEventListener("input", () => {
    isPlaying = false;
    seek(scrubber.valueAsNumber);
  });
  fill(
    root,
    h(
      "main",
      { class: "arena replay together" },
      h(
        "div",
        { class: "hud" },
        h("a", { href: "/", "aria-label": "Home" }, logo()),
        h("h1", {}, `The whole race · ${rulesText(replays[0].rules)}`),
        history.length > 1 && button("Back", () => history.back(), { class: "quiet" }),
      ),
      h("div", { class: `felt boards of-${boards.length}` }, ...boards.map((each) => each.element)),
      newsStrip(signal),
      h("div", { class: "actions" }, play, pace, scrubber, time),
    ),
  );
  document.title = "The whole race · Klondike Race";
  seek(0);
  every(TICK_MS, signal, () => isPlaying && seek(Math.min(scrubber.valueAsNumber + TICK_MS * speed, endMs)));
}
