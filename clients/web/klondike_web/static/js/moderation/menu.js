// What anyone can do about another player: mute them, or report them.

/** @import {ChatLine, Comment, Player} from "protocol" */
/** @import {Fields} from "../../kit/connection.js" */
/** @import {Live} from "../core/live.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { toast } from "../core/notices.js";
import { nameOf } from "../core/people.js";
import { button, closeButton, dialog, lineForm, panel } from "../core/widgets.js";
import { t } from "../core/words.js";
import { friendButton } from "../friends/actions.js";

/** Nothing for oneself, a computer or a ghost. @param {Player} player @param {{line?: ChatLine, comment?: Comment, game?: string | null, onMute?: () => unknown}} about */
export function moreButton(player, about = {}) {
  const label = t("Add, mute or report {name}", { name: player.name });
  const isOther = player.id !== connection.player.id && !player.id.includes("-");
  return isOther && button("⋯", () => openMenu(player, about), { class: "quiet more", "aria-label": label });
}

/** @param {Player} player @param {Parameters<typeof moreButton>[1]} about */
export async function openMenu(player, { line, comment, game, onMute } = {}) {
  const { id, name } = player;
  const [mutes, circle] = await Promise.all([connection.ask("mutes"), connection.ask("friends")]);
  const isMuted = mutes.players.some((each) => each.id === id);
  const befriend = friendButton(player, circle);
  befriend.addEventListener("click", () => setTimeout(() => menu.close()));
  const mute = async () => {
    await connection.ask("mute", { player: id, muted: !isMuted });
    menu.close();
    toast(
      isMuted
        ? t("You hear {name} again.", { name })
        : t("You no longer hear {name}. Your profile can undo that.", { name }),
    );
    await onMute?.();
  };
  const choice = (/** @type {string} */ title, /** @type {Fields<"report">} */ subject) =>
    button(title, () => {
      menu.close();
      report(title, subject);
    });
  const menu = dialog(
    name,
    line && h("p", { class: "share" }, h("bdi", {}, line.text)),
    befriend,
    button(isMuted ? t("Unmute") : t("Mute"), mute),
    line && choice(t("Report this message"), { line: line.line }),
    comment && choice(t("Report this comment"), { comment: comment.id }),
    game && choice(t("Report this run"), { game }),
    game &&
      connection.isModerator &&
      button(t("Review this run"), async () => {
        await (await import("./cases.js")).showTiming(game);
        menu.close();
      }),
    choice(t("Report this name"), { player: id }),
    closeButton(t("Close"), { class: "quiet" }),
  );
}

/** @param {string} title @param {Fields<"report">} subject */
export function reportButton(title, subject) {
  return button("⋯", () => report(title, subject), { class: "quiet more", "aria-label": title });
}

/** @param {string} title @param {Fields<"report">} subject */
function report(title, subject) {
  const send = async (/** @type {string} */ note) => {
    await connection.ask("report", { ...subject, note: note || null });
    asked.close();
    toast(t("Reported. The player is not told who sent it."));
  };
  const asked = dialog(
    title,
    lineForm(t("What is wrong? (optional)"), t("Send"), send, { required: false, maxlength: 300 }),
    closeButton(t("Cancel"), { class: "quiet" }),
  );
}

/** @param {Live} live */
export async function mutesPanel(live) {
  const rows = (await live.read("mutes", {})).players.map((player) =>
    h(
      "li",
      { "data-key": player.id },
      nameOf(player),
      button(t("Unmute"), () => connection.ask("mute", { player: player.id, muted: false }), {
        "aria-label": t("Unmute {name}", { name: player.name }),
      }),
    ),
  );
  return rows.length > 0 && panel(t("Muted"), h("ul", { class: "people" }, ...rows));
}
