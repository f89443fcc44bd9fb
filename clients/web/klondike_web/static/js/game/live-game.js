// The player's own game: what the server has stored, and the moves on their way there.

/** @import {Game, Rules} from "protocol" */
/** @import {Faces, Piles} from "./piles.js" */
/** @import {Refusal} from "../../kit/connection.js" */
import { connection } from "../core/connection.js";
import { keepUnsent, unsent } from "./outbox.js";
import { adopt, extend, learn } from "./piles.js";

export class LiveGame {
  /** Moves that are shown but not yet stored. @type {string[]} */
  pending = [];
  /** The states that Finish passed through, until the table has played them. @type {Piles[]} */
  finale = [];
  /** The last move that was stored. */
  lastPlayed = "";
  /** The stored states that undo can return to, the present one last. @type {Piles[]} */
  #line;
  #lineIsWhole;
  /** Replies to an earlier round of sending are ignored. */
  #round = 0;
  #maySend = true;

  /** @param {Game} game @param {Rules} rules @param {(refusal?: Refusal) => void} onChange */
  constructor(game, rules, onChange) {
    const { state, faces } = adopt(game.board);
    this.game = game;
    this.rules = rules;
    this.onChange = onChange;
    /** @type {Faces} */
    this.faces = faces;
    /** What the table shows. */
    this.state = state;
    /** Whether `state` has every pending move in it. If not, a card's move must wait for the server. */
    this.isPredictable = true;
    this.canUndo = game.can_undo;
    this.#line = [state];
    this.#lineIsWhole = !game.can_undo;
    if (game.status === "playing") this.pending = unsent(game.id, game.seq);
    this.#predict();
  }

  get isInPlay() {
    return this.game.status === "playing" && !this.game.paused_at;
  }

  /** Show a move, as far as it can be worked out, and send it without waiting for earlier ones. @param {string} move */
  play(move) {
    if (!this.isInPlay) return;
    this.pending.push(move);
    if (this.#maySend) this.#send(move, this.game.seq + this.pending.length - 1);
    this.#predict();
    this.onChange();
  }

  /** Hold moves back, because the connection has no seat. */
  suspend() {
    this.#round++;
    this.#maySend = false;
  }

  /** Send every pending move again. Each carries its `seq`, so none can be made twice. */
  resume() {
    this.#round++;
    this.#maySend = true;
    for (const [index, move] of this.pending.entries()) this.#send(move, this.game.seq + index);
  }

  /** Take the server's word. @param {Game} game @param {string[]} played */
  confirm(game, played = []) {
    if (game.id !== this.game.id) return;
    const stored = this.pending.splice(0, game.seq - this.game.seq);
    const isOwnDoing = stored.length === game.seq - this.game.seq;
    this.lastPlayed = stored.at(-1) ?? this.lastPlayed;
    const finished = stored.at(-1) === "finish" && played.length > 0;
    const line = this.#follow(finished ? [...stored.slice(0, -1), ...played] : stored);
    if (line && learn(line[line.length - 1], this.faces, game.board)) {
      this.#line = line;
      if (finished) this.finale = line.slice(-played.length - 1);
    } else {
      const { state, faces } = adopt(game.board, this);
      [this.#line, this.faces, this.#lineIsWhole] = [[state], faces, !game.can_undo];
    }
    if (game.status !== "playing" || !isOwnDoing) this.pending = [];
    this.game = game;
    this.#predict();
  }

  /** @param {string[]} moves */
  #follow(moves, from = this.#line) {
    /** @type {Piles[] | null} */
    let line = from;
    for (const move of moves) {
      const isBeyondUs = move === "finish" || (move === "restart" && !this.#lineIsWhole);
      line = line && !isBeyondUs ? extend(line, this.faces, move, this.rules.draw) : null;
    }
    return line;
  }

  #predict() {
    let [line, shown] = [this.#line, 0];
    for (const move of this.pending) {
      const isUnseen = move[2] === " " && !this.faces.includes(move.slice(0, 2)); // since the page was reloaded
      const next = isUnseen ? null : this.#follow([move], line);
      if (!next) break;
      [line, shown] = [next, shown + 1];
    }
    this.isPredictable = shown === this.pending.length;
    keepUnsent(this.game.id, this.game.seq, this.pending);
    this.state = line[line.length - 1];
    this.canUndo = this.rules.undo && (line.length > 1 || !this.#lineIsWhole);
  }

  /** @param {string} move @param {number} seq */
  async #send(move, seq) {
    const round = this.#round;
    try {
      const reply = await connection.send("move", { move, seq, game: this.game.id });
      this.confirm(reply.game, reply.played);
      this.onChange();
    } catch (error) {
      if (round === this.#round) this.#refused(/** @type {Refusal} */ (error));
    }
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    if (refusal.willPass) {
      this.suspend();
      const round = this.#round;
      if (refusal.code !== "disconnected")
        setTimeout(() => round === this.#round && this.resume(), refusal.waitMs);
      return;
    }
    this.#round++;
    this.pending = [];
    this.confirm(refusal.reply.game ?? this.game);
    this.onChange(refusal);
  }
}
