/** @import {PlayerChanged, Requests} from "protocol" */
/** @import {Fields, FieldsArgument} from "../../kit/connection.js" */
import { Connection, lost, Refusal } from "../../kit/connection.js";
import { sleep } from "./dom.js";
import { chosenLanguage, preferences, reloadPreferences } from "./preferences.js";
import { SITE_URL } from "./site.js";
import { confirmToken, currentToken, dropToken, setAside } from "./tokens.js";
import { t } from "./words.js";

const KEPT_OUT_RETRY_MS = 20000;
/** How long a request waits for a line: for the page's first, and for one that was lost. */
const [FIRST_LINE_MS, BLIP_MS] = [10_000, 1500];
const DAY_MS = 86_400_000;

/** @typedef {Omit<PlayerChanged, "type" | "player">} Rights */

/** The player has left the screen that asked, so nothing more is done or said. */
export class Abandoned extends Error {}

/**
 * The page's one socket, as the player whom this browser remembers. Just before a `welcome` as another player it
 * emits `switched`, `forgotten` when the server does not know its token, and `acted` once the player has changed something.
 * It emits `door` when the site will not take a new guest.
 */
class PageConnection extends Connection {
  /** @type {Rights} */
  rights = {};
  /** Why the last knock at the door was refused. */
  doorProblem = "";
  /** Items in the inbox. */
  unread = 0;
  /** What a visitor at the door offers in place of a token. @type {Partial<Fields<"hello">>} */
  #entry = {};

  #offered = "";
  #screens = 0;
  #silenceTimer = 0;

  constructor() {
    super(SITE_URL);
    addEventListener("online", () => this.wake());
    addEventListener("offline", () => this.isOpen && this.wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    addEventListener("storage", () => this.#followOtherTabs());
    addEventListener("pageshow", () => this.#followOtherTabs()); // a page in the history hears no storage events
    this.on("player_changed", (rights) => this.#takeRights(rights));
    this.on("signed_out", () => this.startAfresh());
    this.on("banned", () => {
      this.reconnect(KEPT_OUT_RETRY_MS);
      this.setStatus("online"); // the page says the rest
    });
  }

  /** Why nothing that the player writes for others would be taken, if that is so. */
  get silence() {
    const { silence } = this.rights;
    return silence && silence.until > this.now() ? silence.message : null;
  }

  /** The same for a message, which a site may close while names stay open. */
  get gag() {
    return this.silence ?? this.rights.no_chat ?? null;
  }

  get isModerator() {
    return Boolean(this.rights.moderator);
  }

  /** Try the door again. @param {Partial<Fields<"hello">>} entry */
  knock(entry) {
    [this.#entry, this.doorProblem] = [entry, ""];
    this.open();
  }

  /** @param {Rights} rights */
  #takeRights({ moderator, operator, silence, no_chat, newcomer }) {
    this.rights = { moderator, operator, silence, no_chat, newcomer };
    clearTimeout(this.#silenceTimer);
    const lifted = () =>
      this.emit("player_changed", {
        type: "player_changed",
        player: this.player,
        ...this.rights,
        silence: null,
      });
    const leftMs = (silence?.until ?? Infinity) - this.now();
    if (leftMs < DAY_MS) this.#silenceTimer = setTimeout(lifted, leftMs);
  }

  /** Abandon whatever the last screen was in the middle of. */
  leaveScreen() {
    this.#screens++;
  }

  /** Fail unless there is a line now, or in a moment. */
  async reach() {
    const screen = this.#screens;
    if (!this.isOpen) await Promise.race([this.ready(), sleep(this.welcome ? BLIP_MS : FIRST_LINE_MS)]);
    if (screen !== this.#screens) throw new Abandoned();
    if (!this.isOpen)
      throw new Refusal({
        type: "error",
        code: "offline",
        message: t("You are offline, so nothing was done."),
      });
  }

  /**
   * Do what the player asks, now or never: it is not kept for a later line, nor carried on from another screen.
   * @override @template {keyof Requests} Type
   * @param {Type} type @param {FieldsArgument<Type>} fields
   */
  async ask(type, ...fields) {
    const [screen, { id }] = [this.#screens, this.player];
    await this.reach();
    if (id && id !== this.player.id) throw new Abandoned(); // it was another player's request
    const reply = await this.send(type, ...fields);
    if (screen !== this.#screens) throw new Abandoned();
    this.emit("acted");
    return reply;
  }

  /**
   * Ask for something that changes nothing, once there is a line.
   * @template {keyof Requests} Type
   * @param {Type} type @param {FieldsArgument<Type>} fields
   */
  load(type, ...fields) {
    return super.ask(type, ...fields);
  }

  /** This connection's token is void, so go on as a new guest. */
  startAfresh() {
    dropToken(this.welcome?.token ?? "");
    this.open();
  }

  #followOtherTabs() {
    reloadPreferences();
    const own = this.isOpen ? this.welcome?.token : this.#offered;
    if (this.status === "online" && preferences.token && preferences.token !== own) this.open();
  }

  /** @protected @override @param {() => boolean} isCurrent */
  async greet(isCurrent) {
    const token = await currentToken();
    if (!isCurrent()) throw lost();
    this.#offered = token;
    const hello = {
      protocol: 1,
      token: token || null,
      standings_changes: true,
      lean_moves: true,
      language: chosenLanguage(),
    };
    const welcome = await this.send("hello", { ...hello, ...(token ? {} : this.#entry) });
    this.#entry = {};
    this.#takeRights(welcome);
    if (!confirmToken(token, welcome.token)) this.open();
    return welcome;
  }

  /** @protected @override @param {Refusal} refusal */
  turnedAway({ code, message }) {
    const wasTried = !this.#offered && Object.keys(this.#entry).length > 0;
    if (code === "members_only" || wasTried) {
      this.#entry = {};
      this.reconnect(KEPT_OUT_RETRY_MS); // a pause may end
      this.setStatus("online");
      this.doorProblem = wasTried ? message : this.doorProblem;
      return this.emit("door", { type: "notice", message });
    }
    if (code === "banned") return this.emit("banned", { type: "banned", message });
    if (code !== "bad_token") return this.reconnect();
    setAside(this.#offered);
    this.emit("forgotten");
    this.open();
  }
}

export const connection = new PageConnection();
