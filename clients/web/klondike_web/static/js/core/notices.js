// Passing messages. They float over a page, and lie in a strip of their own at a table.

/** @import {Refusal} from "../../kit/connection.js" */
/** @import {Child} from "./dom.js" */
import { byId, h } from "./dom.js";
import { withSuits } from "./format.js";
import { t } from "./words.js";

const [notices, trouble, message] = ["notices", "connection", "toast"].map(byId);
let toastTimer = 0;

/** @param {HTMLElement} element @param {string} text */
function show(element, text) {
  if (!notices.isConnected) document.body.append(notices); // its table was replaced by an error
  element.textContent = text;
}

/** The server names fields for programs. A player typed into a box, and needs only the reason. @param {unknown} error */
export function inPlainWords(error) {
  const { message, reply, code, field } = /** @type {Refusal} */ (error);
  if (code === "disconnected") return t("The connection was lost. Try again.");
  if (field === "frame") return t("That is too long to send.");
  if (code === "illegal_move") return withSuits(message);
  return reply?.reason ? t("That will not do: {reason}.", { reason: reply.reason }) : message;
}

/** @param {string} text */
export function toast(text) {
  show(message, text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => message.replaceChildren(), 2500 + text.length * 40);
}

/** It stays until it is replaced. @param {string} text */
export function showConnectionTrouble(text) {
  show(trouble, text);
}

/** Tell screen readers alone. @param {string} text */
export function announce(text) {
  byId("announcer").textContent = text;
}

/** A table's strip, which holds the messages until `signal`. @param {AbortSignal} signal @param {...Child} content */
export function newsStrip(signal, ...content) {
  signal.addEventListener("abort", () => document.body.append(notices));
  const attributes = { class: "news", tabindex: 0, role: "group", "aria-label": t("News") };
  return h("div", attributes, !signal.aborted && notices, ...content);
}
