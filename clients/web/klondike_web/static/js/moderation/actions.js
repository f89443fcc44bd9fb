// A moderator's buttons. Each asks first, and takes a reason.

/** @import {Moderate, Player} from "protocol" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { span } from "../core/format.js";
import { toast } from "../core/notices.js";
import { button, closeButton, dialog, lineForm, note, select } from "../core/widgets.js";
import { t, tIn } from "../core/words.js";

const DAY_S = 86_400;
const TERMS_S = [3600, DAY_S, 7 * DAY_S, 30 * DAY_S, 365 * DAY_S];

/** @param {string} action */
export function actionName(action) {
  /** @type {Record<string, string>} */
  const names = {
    reset_name: t("Reset name"),
    purge_chat: t("Purge chat"),
    remove_comment: t("Remove comment"),
    silence: tIn("verb", "Silence"),
    ban: t("Ban"),
    // Translators: to strike a result is to take it off the leaderboards.
    strike: t("Strike result"),
    strike_all: t("Strike all results"),
    release: t("Release run"),
    close_report: t("Close report"),
    appoint: t("Make moderator"),
    dismiss: t("Dismiss moderator"),
    appoint_operator: t("Make operator"),
    dismiss_operator: t("Dismiss operator"),
    announce: t("Announcement"),
    maintenance_on: t("Begin maintenance"),
    maintenance_off: t("End maintenance"),
    pause_guests: t("Pause new guests"),
    invite: t("New invitation"),
    revoke_invite: t("Revoke an invitation"),
    remove_player: t("Delete a player"),
    notify: t("Message to a player"),
    disconnect: t("Disconnect a player"),
  };
  return names[action] ?? action;
}

/** @param {Player} player @param {boolean} isNameGone the name in question is theirs no more */
export function playerActions(player, isNameGone = false) {
  const names = /** @type {const} */ (["reset_name", "purge_chat", "silence", "ban", "strike_all"]);
  return names.slice(Number(isNameGone)).map((action) => actionButton(action, player.id, player));
}

/** @param {Moderate["action"]} action @param {string} target @param {Player} player */
export function actionButton(action, target, player) {
  return button(actionName(action), () => {
    let for_s = action === "silence" || action === "ban" ? DAY_S : null;
    const act = async (/** @type {string} */ reason) => {
      await connection.ask("moderate", {
        action,
        target,
        for_s,
        reason: reason || null,
        shown_name: player.name,
      });
      asked.close();
      toast(t("Done. The log can undo it."));
    };
    const asked = dialog(
      t("{action}: {name}", { action: actionName(action), name: player.name }),
      action === "strike_all" &&
        h(
          "p",
          {},
          t("Every ranked result of theirs leaves the boards, and rivals get back what they lost to them."),
        ),
      for_s !== null &&
        select(
          tIn("how long", "For"),
          TERMS_S.map((seconds) => [seconds, span(seconds)]),
          for_s,
          (chosen) => {
            for_s = chosen;
          },
        ),
      lineForm(t("Reason (optional)"), t("Confirm"), act, { required: false, maxlength: 300 }),
      note(t("The player can read the reason, but not who gave it.")),
      closeButton(t("Cancel"), { class: "quiet" }),
    );
  });
}
