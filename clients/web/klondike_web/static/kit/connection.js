// One socket to a Klondike Race server, which mends itself.

/** @import {Error as ErrorReply, Events, Game, MovedLean, Player, Replies, Requests, ServerMessage, Standing, Welcome} from "protocol" */

/**
 * A request's own fields. The connection gives the `id`.
 * @template {keyof Requests} Type
 * @typedef {Omit<Requests[Type], "type" | "id"> & {id?: never}} Fields
 */
/**
 * The fields as an argument, which may be left out if none is required.
 * @template {keyof Requests} Type
 * @typedef {{} extends Fields<Type> ? [fields?: Fields<Type>] : [fields: Fields<Type>]} FieldsArgument
 */
/** @typedef {Events & {welcome: Welcome, status: undefined, change: undefined, switched: undefined, forgotten: undefined, acted: undefined, door: Events["notice"]}} Emitted */
/**
 * @typedef {object} Options
 * @property {string} [name] A new player's name.
 * @property {boolean} [bot] Make the new player a bot, for good.
 * @property {string} [token] From an earlier `client.token`, to be that player again.
 * @property {string} [invite] An invitation, for a new player on a site for members.
 * @property {boolean} [legal_moves] List the legal moves in every game.
 * @property {new (url: string) => any} [WebSocket] Where there is no global one, as in Node 20.
 */

const SLOW_MS = 1500;
const PING_MS = 5000;
const DEAD_MS = 10000;
const RETRY_MS = 700;
const OPEN = 1;

export class Refusal extends Error {
  /** @param {ErrorReply} reply */
  constructor(reply) {
    super(reply.message);
    this.reply = reply;
    /** One of the protocol's error codes, or the client's own `disconnected` or `closed`. */
    this.code = reply.code;
    /** The request's field that is at fault, such as `rules.draw`, if one is. */
    this.field = reply.field ?? null;
  }

  /** Whether the same request may succeed in a moment. */
  get willPass() {
    return ["disconnected", "unavailable", "rate_limited"].includes(this.code);
  }

  /** How long to wait before trying again. */
  get waitMs() {
    return Math.max(this.reply.retry_after_ms ?? 0, RETRY_MS);
  }
}

export function lost() {
  return new Refusal({ type: "error", code: "disconnected", message: "The connection was lost. Try again." });
}

/** Make a whole list of the changes that travel in its place. @param {Events["standings_changed"]} message @param {Standing[]} before */
function whole({ code, race, rows, places, progress, total, room, game = null }, before) {
  const standings = (rows ?? before).map((row, index) => {
    const old = typeof row === "number" ? before[row] : row;
    return { ...old, place: places?.[index] ?? old.place };
  });
  for (const { row, ...fields } of progress) Object.assign(standings[row], fields);
  return /** @type {ServerMessage} */ (
    room
      ? { type: "room", code, race, standings, room, game }
      : { type: "standings", code, race, standings, total }
  );
}

/** Make a whole acknowledgement of a lean one. @param {MovedLean} message @param {Game} before */
function moved({ game, board, columns, ...rest }, before) {
  const tableau = before.board.tableau.map((column, index) => columns?.[index] ?? column);
  return /** @type {ServerMessage} */ ({
    ...rest,
    type: "moved",
    game: { ...before, ...game, board: { ...before.board, ...board, tableau } },
  });
}

/** One socket that mends itself. It emits the server's events, `welcome` on each connect, and `status`. */
export class Connection {
  /** @type {"connecting" | "online" | "slow" | "offline"} */
  status = "connecting";
  /** @type {Welcome | undefined} */
  welcome;
  /** @type {Player} */
  player = { id: "", name: "", bot: false };
  isOpen = false;

  #url;
  #options;
  /** @type {any} */
  #socket = null;
  /** @type {Map<string, Set<(message: any) => unknown>>} */
  #listeners = new Map();
  /** @type {Map<number, {resolve: (reply: ServerMessage) => void, reject: (error: Refusal) => void}>} */
  #waiting = new Map();
  /** @type {Standing[]} */
  #standings = [];
  /** As the last acknowledgement left it. @type {Game | undefined} */
  #game;
  /** @type {Refusal | undefined} */
  #end;
  #lastId = 0;
  #heardAt = 0;
  #askedAt = 0;
  #failures = 0;
  /** @type {any} */
  #retry;
  /** @type {any} */
  #watchdog;
  #clockOffset = Date.now() - performance.now();
  #bestRoundTrip = Infinity;
  #storeIsDown = false;

  /** @param {string} site The server's address, such as `https://cards.example`. @param {Options} options */
  constructor(site, options = {}) {
    this.#url = `${(site.includes("://") ? site : `http://${site}`).replace(/^http/, "ws").replace(/(\/ws)?\/?$/, "")}/ws`;
    this.#options = options;
    /** Keep it to be the same player next time. */
    this.token = options.token;
    this.on("player_changed", ({ player }) => {
      this.player = player;
    });
  }

  /** The server's clock, in Unix milliseconds. */
  now() {
    return performance.now() + this.#clockOffset;
  }

  /**
   * @template {keyof Emitted} Type
   * @param {Type} type @param {(message: Emitted[Type]) => unknown} listener @param {AbortSignal} [signal] ends it
   */
  on(type, listener, signal) {
    if (signal?.aborted) return;
    const own = (/** @type {Emitted[Type]} */ message) => listener(message);
    this.#listeners.set(type, (this.#listeners.get(type) ?? new Set()).add(own));
    signal?.addEventListener("abort", () => this.#listeners.get(type)?.delete(own));
  }

  /** Wait for a state, which unlike an event cannot be missed. @param {() => unknown} condition @returns {Promise<void>} */
  until(condition) {
    return new Promise((resolve, reject) => {
      const done = new AbortController();
      const check = () => {
        if (condition()) resolve();
        else if (this.#end) reject(this.#end);
        else return;
        done.abort();
      };
      this.on("change", check, done.signal);
      check();
    });
  }

  /** Wait until the server has said welcome. */
  ready() {
    return this.until(() => this.isOpen);
  }

  /**
   * Send a request once connected.
   * @template {keyof Requests} Type
   * @param {Type} type @param {FieldsArgument<Type>} fields
   */
  async ask(type, ...fields) {
    const { id } = this.player;
    await this.ready();
    if (id && id !== this.player.id) throw lost(); // it was another player's request
    return this.send(type, ...fields);
  }

  /**
   * Send a request now, or fail.
   * @template {keyof Requests} Type
   * @param {Type} type @param {FieldsArgument<Type>} fields @returns {Promise<Replies[Type]>}
   */
  send(type, ...fields) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== OPEN) return reject(this.#end ?? lost());
      const frame = JSON.stringify({ type, id: this.#lastId + 1, ...fields[0] });
      if (new TextEncoder().encode(frame).length > (this.welcome?.limits.frame_bytes ?? Infinity)) {
        // The server would close the socket, and the request would be tried again for ever.
        return reject(
          new Refusal({
            type: "error",
            code: "bad_request",
            field: "frame",
            message: "That is too long to send.",
          }),
        );
      }
      if (this.#waiting.size === 0) this.#askedAt = performance.now();
      this.#waiting.set(++this.#lastId, {
        resolve: (reply) => resolve(/** @type {Replies[Type]} */ (reply)),
        reject,
      });
      this.#socket.send(frame);
    });
  }

  /**
   * Do something that is safe to repeat, until it meets no passing trouble.
   * @template Result
   * @param {() => Promise<Result>} work @returns {Promise<Result>}
   */
  async insist(work) {
    for (;;) {
      try {
        return await work();
      } catch (error) {
        if (!(error instanceof Refusal && error.willPass)) throw error;
        await new Promise((resolve) => setTimeout(resolve, error.waitMs));
      }
    }
  }

  /** Connect afresh. */
  open() {
    this.drop();
    const socket = new (this.#options.WebSocket ?? WebSocket)(this.#url);
    [this.#socket, this.#standings, this.#end, this.#askedAt] = [socket, [], undefined, performance.now()];
    this.#watchdog ??= setInterval(() => this.#watch(), 500);
    socket.onmessage = (/** @type {{data: string}} */ event) => this.#receive(JSON.parse(event.data));
    socket.onclose = socket.onerror = () => this.reconnect();
    socket.onopen = () => this.#introduce(() => socket === this.#socket);
    return this;
  }

  /** Stop for good. Whatever waits then fails with `reason`. @param {Refusal} reason */
  close(reason = new Refusal({ type: "error", code: "closed", message: "The client is closed." })) {
    clearInterval(this.#watchdog);
    [this.#watchdog, this.#end] = [undefined, reason];
    this.drop();
    this.setStatus("offline");
    this.emit("change");
  }

  /** Check the line now, as after a sleep, when a socket may have died without a word. */
  wake() {
    if (this.isOpen) this.#ping();
    else if (!this.#socket && !this.#end) this.open();
  }

  /** Say hello on a socket that has just opened. @protected @param {() => boolean} _isCurrent @returns {Promise<Welcome>} */
  async greet(_isCurrent) {
    const { name, bot, legal_moves, invite } = this.#options;
    return this.send("hello", {
      protocol: 1,
      token: this.token,
      name,
      bot,
      legal_moves,
      invite,
      standings_changes: true,
      lean_moves: true,
    });
  }

  /** The server will not have this player. @protected @param {Refusal} refusal */
  turnedAway(refusal) {
    this.close(refusal);
  }

  /** Every message passes through here, before whoever waits for it. @protected @param {ServerMessage} message */
  observe(message) {
    if (message.type === "welcome") this.token = message.token;
    if (message.type === "renamed") this.player = message.player;
  }

  /** @param {() => boolean} isCurrent */
  async #introduce(isCurrent) {
    try {
      const welcome = await this.greet(isCurrent);
      if (isCurrent()) this.#begin(welcome);
    } catch (error) {
      if (!isCurrent()) return;
      if (error instanceof Refusal && !error.willPass) this.turnedAway(error);
      else this.reconnect();
    }
  }

  /** @param {Welcome} welcome */
  #begin(welcome) {
    const hasSwitched = this.welcome !== undefined && this.player.id !== welcome.player.id;
    this.welcome = welcome;
    this.player = welcome.player;
    this.isOpen = true;
    this.#failures = 0;
    this.#bestRoundTrip = Infinity;
    this.#clockOffset = welcome.now - performance.now();
    this.setStatus("online");
    if (hasSwitched) this.emit("switched");
    this.emit("welcome", welcome);
    this.emit("change");
    this.#ping();
  }

  /** @param {ServerMessage} heard */
  #receive(heard) {
    let message = heard;
    if (heard.type === "standings_changed") message = whole(heard, this.#standings);
    if (heard.type === "moved_lean" && this.#game) message = moved(heard, this.#game);
    if (message.type === "moved") this.#game = structuredClone(message.game); // a caller may change its own
    if ("standings" in message && "race" in message) this.#standings = message.standings;
    this.#heardAt = performance.now();
    this.observe(message);
    const id = "id" in message ? Number(message.id) : 0;
    const request = this.#waiting.get(id);
    if (request) {
      this.#waiting.delete(id);
      this.#askedAt = this.#heardAt;
      if (message.type !== "pong")
        this.#storeIsDown = message.type === "error" && message.code === "unavailable";
      if (message.type === "error") request.reject(new Refusal(message));
      else request.resolve(message);
    } else this.emit(message.type, message);
    this.emit("change");
  }

  async #ping() {
    const sentAt = performance.now();
    const pong = await this.send("ping").catch(() => null);
    const roundTrip = performance.now() - sentAt;
    // A sleeping phone stops its own clock, which shows as an error larger than the round trip.
    if (pong && (roundTrip <= this.#bestRoundTrip || Math.abs(pong.now - this.now()) > roundTrip + 100)) {
      this.#bestRoundTrip = roundTrip;
      this.#clockOffset = pong.now - (sentAt + roundTrip / 2);
    }
  }

  #watch() {
    if (!this.#socket) return;
    const now = performance.now();
    const waited = this.#waiting.size > 0 || !this.isOpen ? now - this.#askedAt : 0;
    if (waited > DEAD_MS && now - this.#heardAt > DEAD_MS) this.reconnect();
    else if (this.isOpen) this.setStatus(waited > SLOW_MS || this.#storeIsDown ? "slow" : "online");
    if (this.isOpen && !waited && now - this.#heardAt > PING_MS) this.#ping();
  }

  /** The wait is random so that a server's players do not all come back at once. @protected */
  reconnect(waitMs = Math.random() * Math.min(500 * 1.5 ** this.#failures++, 2000)) {
    this.drop();
    this.setStatus("offline");
    this.#retry = setTimeout(() => this.open(), waitMs);
  }

  /** @protected */
  drop() {
    clearTimeout(this.#retry);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.onerror = () => {};
      this.#socket.close();
    }
    this.#socket = null;
    this.isOpen = false;
    for (const request of this.#waiting.values()) request.reject(this.#end ?? lost());
    this.#waiting.clear();
  }

  /** @protected @param {Connection["status"]} status */
  setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    this.emit("status");
  }

  /** One listener's failure stops no other. @protected @param {string} type @param {ServerMessage} [message] */
  emit(type, message) {
    const listeners = this.#listeners.get(type) ?? new Set();
    for (const listener of [...listeners]) {
      try {
        if (listeners.has(listener)) listener(message);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
