// The leading games of one deal, side by side on one clock.

/** @import {Replay} from "protocol" */
/** @import {Visit} from "../core/router.js" */
import { every, h } from "../core/dom.js";
import { keep } from "../core/draw.js";
import { clock, facts, outcome, percent, progress, rulesText } from "../core/format.js";
import { Live } from "../core/live.js";
import { newsStrip } from "../core/notices.js";
import { logo, setTitle } from "../core/page.js";
import { nameOf } from "../core/people.js";
import { MOST_BOARDS } from "../core/sharing.js";
import { button } from "../core/widgets.js";
import { t, tIn } from "../core/words.js";
import { counts, unfold } from "../game/piles.js";
import { Table } from "../table/table.js";

const TICK_MS = 100;
const SPEEDS = [1, 2, 4, 8];

class Board {
  #shown = -1;

  /** @param {Replay} replay @param {AbortSignal} signal */
  constructor(replay, signal) {
    this.game = unfold(replay);
    this.table = new Table(signal);
    this.table.fan = replay.rules.draw;
    this.table.element.inert = true;
  }

  /** @param {Replay} replay @param {number} ms @param {Replay[]} all */
  view({ game, moves, result }, ms, all) {
    const { states, faces } = this.game;
    const index = moves.findLastIndex(({ at_ms }) => at_ms <= ms) + 1;
    if (this.#shown < 0) this.table.reset(states[index], faces);
    else if (index !== this.#shown) this.table.show(states[index], faces);
    this.#shown = index;
    const isOver = index === moves.length;
    const figure = isOver ? `${result.place}. ${outcome(result)}` : percent(progress(counts(states[index])));
    const name = nameOf(
      result.player,
      all.map((each) => each.result),
    );
    return h(
      "div",
      { class: `board ${isOver && result.status === "won" ? "won" : ""}`, "data-key": game },
      h("h2", {}, h("a", { href: `/replay/${game}` }, name), h("bdi", {}, figure)),
      h("div", {}, keep(this.table.element)),
    );
  }
}

/** @param {Visit} visit */
export function boardsScreen(visit) {
  const games = [...new Set((visit.query.get("games") ?? "").split(","))].slice(0, MOST_BOARDS);
  /** @type {Map<string, Board>} */
  const boards = new Map();
  const news = newsStrip(visit.signal);
  const scrubber = h("input", { type: "range", min: 0, value: 0, "aria-label": t("Time") });
  let [isPlaying, speed, ms, endMs] = [true, 4, 0, 0];

  const screen = new Live(visit, async (live) => {
    const found = await Promise.allSettled(games.map((game) => live.read("replay", { game })));
    const read = found.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
    if (found[0].status === "rejected" && read.length === 0) throw found[0].reason;
    const replays = read.filter(({ seed }) => seed === read[0].seed);
    endMs = Math.max(...replays.map(({ moves }) => moves.at(-1)?.at_ms ?? 0));
    isPlaying &&= ms < endMs;
    Object.assign(scrubber, { max: endMs, valueAsNumber: ms, ariaValueText: clock(ms) });
    for (const replay of replays)
      boards.set(replay.game, boards.get(replay.game) ?? new Board(replay, visit.signal));
    setTitle(t("The whole race"));
    const hud = h(
      "div",
      { class: "hud" },
      h("a", { href: "/", "aria-label": t("Home") }, logo()),
      h("h1", {}, facts(t("The whole race"), rulesText(replays[0].rules))),
      history.length > 1 && button(t("Back"), () => history.back(), { class: "quiet" }),
    );
    const tables = replays.map((replay) => boards.get(replay.game)?.view(replay, ms, replays));
    const controls = h(
      "div",
      { class: "actions" },
      button(isPlaying ? t("Pause") : tIn("replay", "Play"), () => seek(ms < endMs ? ms : 0, !isPlaying), {
        "data-key": "play",
      }),
      button(t("Speed {speed}×", { speed }), changeSpeed, { "data-key": "speed" }),
      keep(scrubber),
      h("span", { class: "caption", role: "timer" }, clock(ms)),
    );
    const felt = h("div", { class: `felt boards of-${replays.length}` }, ...tables);
    return [h("main", { class: "arena replay together" }, hud, felt, keep(news), controls)];
  });

  /** @param {number} to @param {boolean} goesOn */
  function seek(to, goesOn) {
    [ms, isPlaying] = [Math.min(to, endMs), goesOn];
    screen.redraw();
  }

  function changeSpeed() {
    speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
    screen.redraw();
  }

  scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber, false));
  every(TICK_MS, visit.signal, () => isPlaying && seek(ms + TICK_MS * speed, true));
}
