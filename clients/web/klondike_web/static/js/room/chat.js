/** @import {Seat} from "./seat.js" */
import { connection } from "../core/connection.js";
import { h, region } from "../core/dom.js";
import { lineForm, nameOf } from "../core/widgets.js";
import { moreButton } from "../moderation/menu.js";

/** One element for the whole stay in a room, so that a half-typed message survives the deal. */
export class Chat {
  #log = h("div", { class: "chat-log", tabindex: 0, role: "group", "aria-label": "Messages" });
  #form = lineForm("Say something", "Send", (text) => connection.ask("chat", { text }), { maxlength: 300 });
  /** False while the reader has scrolled back. */
  #isFollowing = true;
  #draw = region(this.#log);
  element = h("div", { class: "chat" }, this.#log, this.#form);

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
    return /** @type {HTMLInputElement} */ (this.#form.querySelector("input"));
  }

  #follow() {
    if (this.#isFollowing) this.#log.scrollTo(0, this.#log.scrollHeight);
  }

  update() {
    const lines = this.seat.chat.slice(-100);
    this.#form.hidden = this.seat.isSpectator;
    this.#draw([lines, this.element.isConnected && this.seat.room?.phase], () => {
      queueMicrotask(() => this.#follow());
      return lines.map((line) =>
        h(
          "p",
          {},
          moreButton(line.player, { line, onMute: () => this.seat.enter() }),
          nameOf(line.player),
          " ",
          h("bdi", {}, line.text),
        ),
      );
    });
  }
}
