/** @import {Error as ErrorReply} from "protocol" */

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
}

export function lost() {
  return new Refusal({ type: "error", code: "disconnected", message: "The connection was lost. Try again." });
}
