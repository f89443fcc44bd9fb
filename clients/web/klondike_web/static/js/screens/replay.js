/** @import {Replay, Review} from "protocol" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { fill, h, saveFile } from "../core/dom.js";
import { asDraw, clock, inLineWith, outcome, rulesText, withSuits } from "../core/format.js";
import { newsStrip } from "../core/notices.js";
import { go } from "../core/router.js";
import { copy, shareable } from "../core/sharing.js";
import { bugsLink, button, dialog, ensureName, logo, nameOf } from "../core/widgets.js";
import { STOCK, unfold } from "../game/piles.js";
import { moreButton } from "../moderation/menu.js";
import { copyDealButtons } from "../room/decks.js";
import { commitmentCheck } from "../room/results.js";
import { Table } from "../table/table.js";
import { commentForm, LAST } from "./discussion.js";

const LOOKING = "Looking for the move that lost the game…";

/** @param {Visit} visit */
export async function replayScreen({ root, signal, part, query }) {
  const replay = await connection.ask("replay", { game: part });
  const viewer = new Viewer(replay, signal);
  const { player } = replay.result;
  const review = h("div", { class: "review", role: "status" });
  const links = [
    h("a", { class: "button primary", href: `/beat/${part}` }, "Beat this run"),
    button("Race this deal", async () => {
      await ensureName();
      const { draw, passes, undo, scoring } = replay.rules;
      const rules = /** @type {const} */ ({ passes, undo, scoring, draw: asDraw(draw) });
      const deal = replay.deck ? { deck: replay.deck } : { seed: replay.seed };
      go(`/r/${(await connection.ask("create_room", { ...deal, rules })).code}`);
    }),
    replay.date && button("Comment", () => commentOn(replay, viewer.movesShown())),
    button("Copy challenge", () => copy(shareable(`/beat/${part}`))),
    button("Save", () => saveFile(`klondike-${replay.game}.json`, new Blob([JSON.stringify(replay)]))),
    moreButton(player, { game: part }),
    connection.welcome?.moderator && (await moderatorButton(replay)),
  ];
  const proof = h(
    "details",
    {},
    h("summary", {}, "Check the deal"),
    ...commitmentCheck(replay.seed, replay.commitment),
    copyDealButtons(replay),
  );
  const title = h(
    "h1",
    {},
    nameOf(player),
    ` · ${outcome(replay.result)} · ${rulesText(replay.rules)} · score ${replay.result.score}`,
  );
  fill(
    root,
    h(
      "main",
      { class: "arena replay" },
      h("div", { class: "hud" }, h("a", { href: "/", "aria-label": "Home" }, logo()), title),
      h(
        "aside",
        { class: "side", "aria-label": "About this game" },
        review,
        h("p", { class: "note" }, replay.ranked_note),
        h("div", { class: "row" }, ...links),
        proof,
        bugsLink(),
      ),
      h("div", { class: "felt" }, viewer.table.element),
      newsStrip(signal),
      viewer.controls,
    ),
  );
  document.title = `${player.name}’s game · Klondike Race`;
  viewer.start(Math.min(Math.max(Math.floor(Number(query.get("move"))) || 0, 0), replay.moves.length));
  if (replay.result.status === "won") return;

  const say = (/** @type {string} */ text) => fill(review, h("p", {}, text));
  let isAnswered = false;
  const ask = () =>
    isAnswered || connection.ask("review", { game: part }).catch((error) => say(error.message));
  say(LOOKING);
  connection.on("waiting", ({ game, others }) => game === part && say(LOOKING + inLineWith(others)), signal);
  connection.on(
    "review",
    (found) => {
      if (found.game !== part) return;
      isAnswered = true;
      fill(review, ...verdict(found, viewer));
    },
    signal,
  );
  connection.on("welcome", ask, signal); // the answer would have gone to the old connection
  await ask();
}

/** @param {Replay} replay of a daily @param {number} move */
function commentOn({ game, date, rules }, move) {
  const about = /** @type {const} */ ({ date: date ?? "", draw: asDraw(rules.draw), game, move });
  const form = commentForm(
    () => about,
    () => go(`/daily?draw=${rules.draw}&date=${date}&comments=${LAST}`),
  );
  const asked = dialog(
    move ? `Comment on move ${move}` : "Comment on this game",
    form,
    button("Cancel", () => asked.close(), { class: "quiet" }),
  );
}

/** @param {Replay} replay */
async function moderatorButton({ game, result }) {
  const { actionButton } = await import("../moderation/actions.js");
  const reload = () => go(`/replay/${game}`, { replace: true });
  return actionButton(result.held ? "release" : "strike", game, result.player, reload);
}

/** @param {Review} review @param {Viewer} viewer */
function verdict({ message, index, line, move }, viewer) {
  const choices = [
    index !== null && move && button("Show that move", () => viewer.pointOut(index)),
    index !== null && line && button("Show a win", () => viewer.branch(index, line)),
  ];
  return [h("p", {}, withSuits(message)), h("div", { class: "row" }, ...choices)];
}

class Viewer {
  #timer = 0;
  #scrubber = h("input", { type: "range", min: 0, value: 0, "aria-label": "Move" });
  #caption = h("span", { class: "caption" });
  #back = button("Back to the game", () => this.#load(this.replay.moves, this.#branchedAt), { hidden: true });
  #branchedAt = 0;
  #playButton = button("Play", () => (this.#timer ? this.#pause() : this.#play()));

  /** @param {Replay} replay @param {AbortSignal} signal */
  constructor(replay, signal) {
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

  /** @param {number} index */
  start(index) {
    this.table.reset(this.game.states[index], this.game.faces);
    this.#load(this.replay.moves, index);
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
    this.#caption.textContent = `Next: ${withSuits(move)}`;
  }

  /** Play another line from a point in the real game. @param {number} index @param {string[]} line */
  branch(index, line) {
    this.#branchedAt = index;
    const from = this.replay.moves[index - 1]?.at_ms ?? 0;
    this.#load([...this.replay.moves.slice(0, index), ...line.map((move) => ({ move, at_ms: from }))], index);
    this.#play();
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
    this.#scrubber.ariaValueText = last ? `Move ${index}: ${withSuits(last.move)}` : "The deal";
    const isSolvers = !this.#back.hidden && index >= this.#branchedAt;
    this.#caption.textContent = `${index}/${this.moves.length} · ${isSolvers ? "Solver’s line" : clock(last?.at_ms ?? 0)}`;
    this.table.mark("hinted", []);
    this.table.show(this.game.states[index], this.game.faces);
  }

  #play() {
    if (this.#scrubber.valueAsNumber === this.moves.length) this.#seek(0);
    const index = this.#scrubber.valueAsNumber;
    if (index === this.moves.length) return;
    const thought = this.moves[index].at_ms - (this.moves[index - 1]?.at_ms ?? 0);
    const step = () => {
      this.#seek(index + 1);
      if (index + 1 < this.moves.length) this.#play();
      else this.#pause();
    };
    this.#playButton.textContent = "Pause";
    this.#timer = setTimeout(step, Math.min(Math.max(thought / 2, 260), 900));
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#playButton.textContent = "Play";
  }
}
