// A client for Klondike Race, for browsers and Node. It reconnects, resyncs and resends.

/** @import {Game, Room, ServerMessage, Standing} from "protocol" */
/** @import {Options} from "./connection.js" */
import { Connection, Refusal } from "./connection.js";

export { Connection, Refusal };

/** A connection that keeps its room, game and standings current, and wins its seat back after a reconnect. */
export class Client extends Connection {
  /** @type {Room | null} */
  room = null;
  /** @type {Game | null} */
  game = null;
  /** @type {Standing[]} */
  standings = [];

  #spectate = false;
  /** @type {Promise<unknown>} */
  #moving = Promise.resolve();

  /** @param {string} site @param {Options} [options] */
  static async connect(site, options) {
    const client = new Client(site, options).open();
    await client.ready();
    return client;
  }

  /** Enter a room or a tournament. @param {string} code or a link */
  async join(code, { spectate = false } = {}) {
    const fields = { code: code.match(/\/[rt]\/(\w+)/)?.[1] ?? code, spectate };
    const { room } = await this.insist(() => this.ask("join", fields));
    this.#spectate = spectate;
    return room;
  }

  /** Wait until there is a game to play. */
  async dealt() {
    await this.until(() => !this.room || this.game?.status === "playing");
    if (!this.game)
      throw new Refusal({ type: "error", code: "not_in_room", message: "You are not in a room." });
    return this.game;
  }

  /** Make a move, once, however often it must be sent. Calls take turns. @param {string} move */
  move(move) {
    const made = this.#moving.then(() => {
      const fields = { move, seq: this.game?.seq, game: this.game?.id };
      return this.insist(() => this.ask("move", fields));
    });
    this.#moving = made.catch(() => {});
    return made;
  }

  async resign() {
    const game = this.game?.id;
    await this.insist(() => this.ask("resign", { game }));
    await this.until(() => this.game?.id !== game || this.game?.status !== "playing");
  }

  async leave() {
    await this.ask("leave");
    this.#forgetRoom();
  }

  /** Wait for the end of the race, and return its standings. */
  async raceOver() {
    await this.until(() => !this.room || this.room.phase === "finished");
    return this.standings;
  }

  /** @protected @override @param {() => boolean} isCurrent */
  async greet(isCurrent) {
    const welcome = await super.greet(isCurrent);
    try {
      if (this.room)
        this.emit("room", await this.send("join", { code: this.room.code, spectate: this.#spectate }));
    } catch (error) {
      if (!(error instanceof Refusal) || error.willPass) throw error;
      this.#forgetRoom();
    }
    return welcome;
  }

  /** @protected @override @param {ServerMessage} message */
  observe(message) {
    super.observe(message);
    if (message.type === "room") {
      this.#spectate &&= message.code === this.room?.code;
      [this.room, this.game, this.standings] = [message.room, message.game, message.standings];
    } else if (message.type === "standings" || message.type === "race_ended")
      this.standings = message.standings;
    else if (message.type === "moved" || message.type === "dealt" || message.type === "error")
      this.game = message.game ?? this.game;
    else if (message.type === "removed") this.#forgetRoom();
  }

  #forgetRoom() {
    [this.room, this.game, this.standings] = [null, null, []];
    this.emit("change");
  }
}
