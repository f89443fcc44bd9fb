// A place in a room, kept current and won back after every reconnect.

/** @import {ChatLine, Game, Room, RoomEvents, RoomSnapshot, Standing} from "protocol" */
/** @import {Emitted} from "../../kit/connection.js" */
/** @import {Refusal} from "../../kit/connection.js" */
import { connection } from "../core/connection.js";
import { inPlainWords } from "../core/notices.js";
import { LiveGame } from "../game/live-game.js";

export class Seat {
  /** @type {Room | null} */
  room = null;
  /** @type {Standing[]} */
  standings = [];
  total = 0;
  /** @type {LiveGame | null} */
  game = null;
  /** @type {ChatLine[]} */
  chat = [];
  /** Why the player is not in the room. @type {{reason: string, message: string} | null} */
  removal = null;
  isSpectator = false;
  /** The game is given up, and the next is on its way. What lies between is not shown. */
  isDealing = false;
  /** How often this page has joined. The server forgets whom a connection watched. */
  entries = 0;

  /** @param {string} code @param {AbortSignal} signal @param {(refusal?: Refusal) => void} onChange */
  constructor(code, signal, onChange) {
    this.code = code;
    this.signal = signal;
    this.onChange = onChange;
    this.on("room", (message) => this.#takeSnapshot(message));
    this.on("dealt", (message) => this.#takeGame(message.game));
    this.on("standings", (message) => this.#takeStandings(message));
    this.on("chat", (message) => {
      this.chat = [...this.chat, message];
    });
    connection.on("player_changed", () => this.room && this.onChange(), signal);
    this.on("removed", (message) => this.#remove(message.reason, message.message));
    connection.on(
      "new_day",
      (message) => {
        if (message.code === this.code && this.game?.game.status !== "playing") this.code = message.next_code;
      },
      signal,
    );
    connection.on("welcome", () => this.room && !this.removal && this.enter(), signal);
  }

  get own() {
    return this.standings.find((row) => row.player.id === connection.player.id);
  }

  get isHost() {
    return this.room?.host === connection.player.id;
  }

  get isSolo() {
    return this.room?.settings?.max_players === 1;
  }

  get hasChat() {
    return !this.isSolo && (this.room?.kind === "race" || this.room?.kind === "tournament");
  }

  async takeNewDeal() {
    this.isDealing = true;
    try {
      await connection.ask("new_deal");
    } catch (error) {
      this.isDealing = false;
      this.onChange();
      throw error;
    }
  }

  /**
   * Hear this room's events of one type.
   * @template {keyof RoomEvents} Type
   * @param {Type} type @param {(message: Emitted[Type]) => unknown} listener
   */
  on(type, listener) {
    const hear = (/** @type {Emitted[Type]} */ message) => {
      if (message.code !== this.code) return;
      listener(message);
      this.onChange();
    };
    connection.on(type, hear, this.signal);
  }

  async enter() {
    this.game?.suspend();
    // A forgotten tab must not take the seat back from the one in use.
    while (document.hidden && this.room && !this.isSpectator)
      await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
    try {
      await connection.insist(async () => {
        await connection.ready();
        if (this.signal.aborted) return;
        const snapshot = await connection.send("join", { code: this.code, spectate: this.isSpectator });
        [this.code, this.removal] = [snapshot.code, null];
        this.#takeSnapshot(snapshot);
        this.game?.resume();
        this.entries++;
      });
    } catch (error) {
      this.#remove(/** @type {Refusal} */ (error).code, inPlainWords(error));
    }
    if (!this.signal.aborted) this.onChange();
  }

  /** @param {string} reason @param {string} message */
  #remove(reason, message) {
    this.removal = { reason, message };
    this.game = null;
  }

  /** @param {RoomSnapshot} snapshot */
  #takeSnapshot(snapshot) {
    this.room = snapshot.room;
    this.chat = snapshot.chat ?? this.chat;
    this.#takeStandings(snapshot);
    this.#takeGame(snapshot.game);
  }

  /** @param {{standings: Standing[], total?: number}} message */
  #takeStandings({ standings, total }) {
    [this.standings, this.total] = [standings, total ?? standings.length];
  }

  /** @param {Game | null} game */
  #takeGame(game) {
    if (game && this.game?.game.id === game.id) return this.game.confirm(game);
    this.isDealing = false;
    this.game =
      game &&
      this.room &&
      new LiveGame(game, this.room.rules, (refusal) => this.signal.aborted || this.onChange(refusal));
  }
}
