/** @import {Refusal} from "../../kit/connection.js" */
import { Connection, lost } from "../../kit/connection.js";
import { preferences, reloadPreferences } from "./preferences.js";
import { SITE_URL } from "./site.js";
import { confirmToken, currentToken, dropToken, setAside } from "./tokens.js";

const BANNED_RETRY_MS = 20000;

/**
 * The page's one socket, as the player whom this browser remembers. Just before a `welcome` as another player it
 * emits `switched`, and `forgotten` when the server does not know its token.
 */
class PageConnection extends Connection {
  #offered = "";

  constructor() {
    super(SITE_URL);
    addEventListener("online", () => this.wake());
    addEventListener("offline", () => this.isOpen && this.wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    addEventListener("storage", () => this.#followOtherTabs());
    addEventListener("pageshow", () => this.#followOtherTabs()); // a page in the history hears no storage events
    this.on("signed_out", () => this.startAfresh());
    this.on("banned", () => {
      this.reconnect(BANNED_RETRY_MS);
      this.setStatus("online"); // the page says the rest
    });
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

  /** @protected @override @param {() => boolean} isCurrent */
  async greet(isCurrent) {
    const token = await currentToken();
    if (!isCurrent()) throw lost();
    this.#offered = token;
    const welcome = await this.send("hello", { protocol: 1, token: token || null, standings_changes: true });
    if (!confirmToken(token, welcome.token)) this.open();
    return welcome;
  }

  /** @protected @override @param {Refusal} refusal */
  turnedAway({ code, message }) {
    if (code === "banned") return this.emit("banned", { type: "banned", message });
    if (code !== "bad_token") return this.reconnect();
    setAside(this.#offered);
    this.emit("forgotten");
    this.open();
  }
}

export const connection = new PageConnection();
