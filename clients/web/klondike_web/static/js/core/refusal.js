/** @import {Error as ErrorReply} from "protocol" */

const RETRY_MS = 700;

export class Refusal extends Error {
  /** @param {ErrorReply} reply */
  constructor(reply) {
    // The server names fields for programs. A player typed into a box, and needs only the reason.
    super(reply.message.replace(/^The field '[\w.]+' is wrong: /, "That will not do: "));
    this.reply = reply;
    this.code = reply.code;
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
