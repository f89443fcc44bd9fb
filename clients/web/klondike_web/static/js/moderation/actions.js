// A moderator's buttons. Each asks first, and takes a reason.

/** @import {Moderate, Player} from "protocol" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { toast } from "../core/notices.js";
import { button, dialog, lineForm, select } from "../core/widgets.js";

/** @type {Record<string, string>} */
export const ACTIONS = {
  reset_name: "Reset name",
  purge_chat: "Purge chat",
  remove_comment: "Remove comment",
  silence: "Silence",
  ban: "Ban",
  strike: "Strike result",
  strike_all: "Strike all results",
  release: "Release run",
  close_report: "Close report",
  appoint: "Make moderator",
  dismiss: "Dismiss moderator",
};

/** @type {[number, string][]} */
const TERMS = [
  [3600, "An hour"],
  [86_400, "A day"],
  [7 * 86_400, "A week"],
  [30 * 86_400, "30 days"],
  [365 * 86_400, "A year"],
];

/** @param {Player} player @param {() => unknown} then */
export function playerActions(player, then) {
  const names = /** @type {const} */ (["reset_name", "purge_chat", "silence", "ban", "strike_all"]);
  return names.map((action) => actionButton(action, player.id, player, then));
}

/** @param {Moderate["action"]} action @param {string} target @param {Player} player @param {() => unknown} then */
export function actionButton(action, target, player, then) {
  return button(ACTIONS[action], () => {
    let for_s = action === "silence" || action === "ban" ? 86_400 : null;
    const act = async (/** @type {string} */ reason) => {
      await connection.ask("moderate", { action, target, for_s, reason: reason || null });
      asked.close();
      toast("Done. The log can undo it.");
      await then();
    };
    const asked = dialog(
      `${ACTIONS[action]}: ${player.name}`,
      action === "strike_all" &&
        h(
          "p",
          {},
          "Every ranked result of theirs leaves the boards, and rivals get back what they lost to them.",
        ),
      for_s !== null &&
        select("For", TERMS, for_s, (chosen) => {
          for_s = chosen;
        }),
      lineForm("Reason (optional)", "Confirm", act, { required: false, maxlength: 300 }),
      h("p", { class: "note" }, "The player can read the reason, but not who gave it."),
      button("Cancel", () => asked.close(), { class: "quiet" }),
    );
  });
}
