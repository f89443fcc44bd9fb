// A table that plays known moves back, with a scrubber.

/** @import {Replay} from "protocol" */
/** @import {Child} from "../core/dom.js" */
/** @import {Recording} from "../game/piles.js" */
import { h } from "../core/dom.js";
import { keep } from "../core/draw.js";
import { clock, moveName } from "../core/format.js";
import { newsStrip } from "../core/notices.js";
import { bugsLink, logo } from "../core/page.js";
import { button } from "../core/widgets.js";
import { t, tIn } from "../core/words.js";
import { STOCK, unfold } from "../game/piles.js";
import { Table } from "./table.js";

export class Viewer {
  #timer = 0;
  #news;
  #scrubber = h("input", { type: "range", min: 0, value: 0, "aria-label": tIn("noun", "Move") });
  #caption = h("span", { class: "caption" });
  #back = button(t("Back to the game"), () => this.#load(this.replay.moves, this.#branchedAt), {
    hidden: true,
  });
  #branchedAt = 0;
  #branchLabel = "";
  #playButton = button(tIn("replay", "Play"), () => (this.#timer ? this.#pause() : this.play()));

  /** @param {Recording} replay @param {AbortSignal} signal @param {string} [label] in place of a clock */
  constructor(replay, signal, label) {
    this.label = label;
    this.#news = newsStrip(signal);
    this.replay = replay;
    this.moves = replay.moves;
    this.game = unfold(replay);
    this.table = new Table(signal);
    this.table.fan = replay.rules.draw;
    this.table.element.inert = true;
    this.#scrubber.addEventListener("input", () => {
      this.#pause();
      this.#seek(this.#scrubber.valueAsNumber);
    });
    this.controls = h(
      "div",
      { class: "actions" },
      this.#playButton,
      this.#scrubber,
      this.#caption,
      this.#back,
    );
    signal.addEventListener("abort", () => this.#pause());
  }

  /** The whole screen. @param {HTMLElement} title @param {Child[]} side */
  beside(title, ...side) {
    return h(
      "main",
      { class: "arena replay" },
      h("div", { class: "hud" }, h("a", { href: "/", "aria-label": t("Home") }, logo()), title),
      h("div", { class: "felt" }, keep(this.table.element)),
      keep(this.#news),
      keep(this.controls),
      h("section", { class: "side", "aria-label": t("About this game"), tabindex: 0 }, ...side, bugsLink()),
    );
  }

  /** @param {number} index */
  start(index) {
    this.table.reset(this.game.states[index], this.game.faces);
    this.#load(this.replay.moves, index);
  }

  /** Whether nobody has played or moved it yet. */
  get isAtDeal() {
    return !this.#timer && this.#scrubber.valueAsNumber === 0;
  }

  /** Stop, and say how many moves of the real game lead to what is shown. */
  movesShown() {
    this.#pause();
    return Math.min(this.#scrubber.valueAsNumber, this.#back.hidden ? Infinity : this.#branchedAt);
  }

  /** Stop just before a move of the real game, and mark its card. @param {number} index */
  pointOut(index) {
    this.#load(this.replay.moves, index);
    const { move } = this.moves[index];
    this.table.mark("hinted", [
      move === "draw" ? this.table.topOf(STOCK) : this.table.cards[this.game.faces.indexOf(move.slice(0, 2))],
    ]);
    this.#caption.textContent = t("Next: {move}", { move: moveName(move) });
  }

  /** Play another line from a point in the real game. @param {number} index @param {string[]} line */
  branch(index, line, label = t("Solver’s line")) {
    [this.#branchedAt, this.#branchLabel] = [index, label];
    const from = this.replay.moves[index - 1]?.at_ms ?? 0;
    this.#load([...this.replay.moves.slice(0, index), ...line.map((move) => ({ move, at_ms: from }))], index);
    this.play();
  }

  /** @param {Replay["moves"]} moves @param {number} index */
  #load(moves, index) {
    this.#pause();
    [this.moves, this.game] = [moves, unfold({ ...this.replay, moves })];
    this.#back.hidden = moves === this.replay.moves;
    this.#scrubber.max = String(moves.length);
    this.#seek(index);
  }

  /** @param {number} index */
  #seek(index) {
    const last = this.moves[index - 1];
    this.#scrubber.valueAsNumber = index;
    this.#scrubber.ariaValueText = last
      ? t("Move {number}: {move}", { number: index, move: moveName(last.move) })
      : t("The deal");
    const label = !this.#back.hidden && index >= this.#branchedAt ? this.#branchLabel : this.label;
    this.#caption.textContent = `${index}/${this.moves.length} · ${label ?? clock(last?.at_ms ?? 0)}`;
    this.table.mark("hinted", []);
    this.table.show(this.game.states[index], this.game.faces);
  }

  play() {
    if (this.#scrubber.valueAsNumber === this.moves.length) this.#seek(0);
    const index = this.#scrubber.valueAsNumber;
    if (index === this.moves.length) return;
    const thought = this.moves[index].at_ms - (this.moves[index - 1]?.at_ms ?? 0);
    const step = () => {
      this.#seek(index + 1);
      if (index + 1 < this.moves.length) this.play();
      else this.#pause();
    };
    this.#playButton.textContent = t("Pause");
    this.#timer = setTimeout(step, Math.min(Math.max(thought / 2, 260), 900));
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#playButton.textContent = tIn("replay", "Play");
  }
}
