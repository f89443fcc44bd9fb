/** @import {Seat} from "./seat.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { draw, keep } from "../core/draw.js";
import { nameOf, newcomerNote, speechForm } from "../core/people.js";
import { t } from "../core/words.js";
import { moreButton } from "../moderation/menu.js";

/** One element for the whole stay in a room, so that a half-typed message survives the deal. */
export class Chat {
  element = h("div", { class: "chat" });

  #log = h("div", { class: "chat-log", tabindex: 0, role: "group", "aria-label": t("Messages") });
  /** False while the reader has scrolled back. */
  #isFollowing = true;
  /** What is drawn. Most updates are moves, which change none of it. @type {unknown[]} */
  #drawn = [];

  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
    // Moving or hiding an element resets its scrolling.
    new ResizeObserver(() => this.#follow()).observe(this.#log);
    this.#log.addEventListener("scroll", () => {
      const { scrollTop, scrollHeight, clientHeight } = this.#log;
      if (clientHeight > 0) this.#isFollowing = scrollHeight - scrollTop - clientHeight < 24;
    });
  }

  get input() {
    return this.element.querySelector("input");
  }

  #follow() {
    if (this.#isFollowing) this.#log.scrollTo(0, this.#log.scrollHeight);
  }

  update() {
    const { chat, isSpectator, room } = this.seat;
    const wanted = [
      chat,
      isSpectator,
      room?.kind,
      room?.public,
      connection.rights,
      this.element.isConnected && room?.phase,
    ];
    if (wanted.every((each, index) => each === this.#drawn[index])) return;
    this.#drawn = wanted;
    const lines = chat
      .slice(-100)
      .map((line) =>
        h(
          "p",
          { "data-key": line.line },
          moreButton(line.player, { line, onMute: () => this.seat.enter() }),
          nameOf(line.player),
          " ",
          h("bdi", {}, line.text),
        ),
      );
    const mayWrite = !isSpectator || room?.kind === "tournament";
    const say = (/** @type {string} */ text) => connection.ask("chat", { text });
    draw(this.#log, ...lines);
    draw(
      this.element,
      keep(this.#log),
      mayWrite && room?.public && newcomerNote(),
      mayWrite && speechForm(t("Say something"), t("Send"), say, { maxlength: 300 }),
    );
    queueMicrotask(() => this.#follow());
  }
}
