/** @import {Events, Player, Replies, Requests, ServerMessage, Welcome} from "protocol" */
import { preferences, reloadPreferences } from "./preferences.js";
import { lost, Refusal } from "./refusal.js";
import { SOCKET_URL } from "./site.js";
import { StandingsReader } from "./standings.js";
import { confirmToken, currentToken, dropToken, setAside } from "./tokens.js";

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
/** @typedef {Events & {welcome: Welcome, status: undefined, switched: undefined, forgotten: undefined}} Emitted */

const SLOW_MS = 1500;
const PING_MS = 5000;
const DEAD_MS = 10000;
const BANNED_RETRY_MS = 20000;

/**
 * The page's one socket. It emits the server's events, `welcome` on each connect, and `status`. Just before a
 * `welcome` as another player it emits `switched`, and `forgotten` when the server does not know its token.
 */
class Connection {
  /** @type {"connecting" | "online" | "slow" | "offline"} */
  status = "connecting";
  /** @type {Welcome | undefined} */
  welcome;
  /** @type {Player} */
  player = { id: "", name: "", bot: false };
  isOpen = false;

  /** @type {WebSocket | null} */
  #socket = null;
  #events = new EventTarget();
  /** @type {Map<number, {resolve: (reply: ServerMessage) => void, reject: (error: Refusal) => void}>} */
  #waiting = new Map();
  #lastId = 0;
  #heardAt = 0;
  #askedAt = 0;
  #failures = 0;
  #retry = 0;
  #clockOffset = Date.now() - performance.now();
  #bestRoundTrip = Infinity;
  #storeIsDown = false;

  constructor() {
    setInterval(() => this.#watch(), 500);
    // A phone that wakes holds a socket that may have died without a word.
    const wake = () => (this.#socket ? this.isOpen && this.#ping() : this.open());
    addEventListener("online", wake);
    addEventListener("offline", () => this.isOpen && this.#ping());
    document.addEventListener("visibilitychange", () => document.hidden || wake());
    addEventListener("storage", () => this.#followOtherTabs());
    addEventListener("pageshow", () => this.#followOtherTabs()); // a page in the history hears no storage events
    this.on("signed_out", () => this.startAfresh());
    this.on("banned", () => {
      this.#drop();
      this.#setStatus("online"); // the page says the rest
      this.#retry = setTimeout(() => this.open(), BANNED_RETRY_MS);
    });
    this.on("player_changed", ({ player }) => {
      this.player = player;
    });
  }

  /** The server's clock. */
  now() {
    return performance.now() + this.#clockOffset;
  }

  /**
   * @template {keyof Emitted} Type
   * @param {Type} type @param {(message: Emitted[Type]) => unknown} listener @param {AbortSignal} [signal]
   */
  on(type, listener, signal) {
    this.#events.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), {
      signal,
    });
  }

  /** Wait until the server has said welcome. */
  async ready() {
    if (!this.isOpen)
      await new Promise((done) => this.#events.addEventListener("welcome", done, { once: true }));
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
      if (this.#socket?.readyState !== WebSocket.OPEN) return reject(lost());
      if (this.#waiting.size === 0) this.#askedAt = performance.now();
      this.#waiting.set(++this.#lastId, {
        resolve: (reply) => resolve(/** @type {Replies[Type]} */ (reply)),
        reject,
      });
      this.#socket.send(JSON.stringify({ type, id: this.#lastId, ...fields[0] }));
    });
  }

  /** Connect afresh, as the player whom this browser remembers. */
  open() {
    this.#drop();
    const socket = new WebSocket(SOCKET_URL);
    this.#socket = socket;
    this.#askedAt = performance.now();
    const standings = new StandingsReader();
    socket.onmessage = (event) => this.#receive(standings.whole(JSON.parse(event.data)));
    socket.onclose = () => this.#reconnect();
    socket.onopen = () => this.#greet(socket);
  }

  /** This connection's token is void, so go on as a new guest. */
  startAfresh() {
    dropToken(this.welcome?.token ?? "");
    this.open();
  }

  #followOtherTabs() {
    reloadPreferences();
    if (this.isOpen && preferences.token && preferences.token !== this.welcome?.token) this.open();
  }

  /** @param {WebSocket} socket */
  async #greet(socket) {
    let token = "";
    try {
      token = await currentToken();
      if (socket !== this.#socket) return;
      const welcome = await this.send("hello", {
        protocol: 1,
        token: token || null,
        standings_changes: true,
      });
      if (confirmToken(token, welcome.token)) this.#begin(welcome);
      else this.open();
    } catch (error) {
      if (socket !== this.#socket) return;
      const { code, message } = /** @type {Refusal} */ (error);
      if (code === "banned") return this.#emit("banned", { type: "banned", message });
      if (code !== "bad_token") return this.#reconnect();
      setAside(token);
      this.#emit("forgotten");
      this.open();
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
    this.#clockOffset = this.welcome.now - performance.now();
    this.#setStatus("online");
    if (hasSwitched) this.#emit("switched");
    this.#emit("welcome", this.welcome);
    this.#ping();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#heardAt = performance.now();
    const id = "id" in message ? Number(message.id) : 0;
    const request = this.#waiting.get(id);
    if (!request) return this.#emit(message.type, message);
    this.#waiting.delete(id);
    this.#askedAt = this.#heardAt;
    if (message.type !== "pong")
      this.#storeIsDown = message.type === "error" && message.code === "unavailable";
    if (message.type === "error") request.reject(new Refusal(message));
    else request.resolve(message);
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
    if (waited > DEAD_MS && now - this.#heardAt > DEAD_MS) this.#reconnect();
    else if (this.isOpen) this.#setStatus(waited > SLOW_MS || this.#storeIsDown ? "slow" : "online");
    if (this.isOpen && !waited && now - this.#heardAt > PING_MS) this.#ping();
  }

  #reconnect() {
    this.#drop();
    this.#setStatus("offline");
    // The wait is random so that a server's players do not all come back at once.
    this.#retry = setTimeout(
      () => this.open(),
      Math.random() * Math.min(500 * 1.5 ** this.#failures++, 4000),
    );
  }

  #drop() {
    clearTimeout(this.#retry);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.isOpen = false;
    for (const request of this.#waiting.values()) request.reject(lost());
    this.#waiting.clear();
  }

  /** @param {Connection["status"]} status */
  #setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    this.#emit("status");
  }

  /** @param {string} type @param {ServerMessage} [detail] */
  #emit(type, detail) {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

export const connection = new Connection();
