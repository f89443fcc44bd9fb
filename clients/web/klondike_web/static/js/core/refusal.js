/** @import {Error as ErrorReply} from "protocol" */

export class Refusal extends Error {
  /** @param {ErrorReply} reply */
  constructor(reply) {
    super(reply.message);
    this.reply = reply;
    this.code = reply.code;
  }

  /** Whether the same request may succeed in a moment. */
  get willPass() {
    return ["disconnected", "unavailable", "rate_limited"].includes(this.code);
  }
}

export function lost() {
  return new Refusal({ type: "error", code: "disconnected", message: "The connection was lost. Try again." });
}
