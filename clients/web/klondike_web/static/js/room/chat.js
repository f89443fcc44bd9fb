/** @import {Seat} from "./seat.js" */
import { connection } from "../core/connection.js";
import { h, region } from "../core/dom.js";
import { lineForm, nameOf } from "../core/widgets.js";
import { moreButton } from "../moderation/menu.js";

/** One element for the whole stay in a room, so that a half-typed message survives the deal. */
export class Chat {
  #log = h("div", { class: "chat-log", tabindex: 0, role: "group", "aria-label": "Messages" });
  #form = lineForm("Say something", "Send", (text) => connection.ask("chat", { text }), { maxlength: 300 });
  #draw = region(this.#log);
  element = h("div", { class: "chat" }, this.#log, this.#form);

  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
  }

  update() {
    const lines = this.seat.chat.slice(-100);
    this.#form.hidden = this.seat.isSpectator;
    this.#draw([lines, this.element.isConnected && this.seat.room?.phase], () => {
      requestAnimationFrame(() => this.#log.scrollTo(0, this.#log.scrollHeight));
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
