// What anyone can do about another player: mute them, or report them.

/** @import {ChatLine, Comment, Player} from "protocol" */
/** @import {Fields} from "../../kit/connection.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { toast } from "../core/notices.js";
import { button, dialog, lineForm, nameOf, panel } from "../core/widgets.js";

/** Nothing for oneself, a computer or a ghost. @param {Player} player @param {{line?: ChatLine, comment?: Comment, game?: string | null, onMute?: () => unknown}} about */
export function moreButton(player, about = {}) {
  return (
    player.id !== connection.player.id &&
    !player.id.includes("-") &&
    button("⋯", () => openMenu(player, about), {
      class: "quiet more",
      "aria-label": `Mute or report ${player.name}`,
      "data-key": `more ${about.line?.line ?? about.comment?.id ?? player.id}`,
    })
  );
}

/** @param {Player} player @param {Parameters<typeof moreButton>[1]} about */
export async function openMenu(player, { line, comment, game, onMute } = {}) {
  const isMuted = (await connection.ask("mutes")).players.some(({ id }) => id === player.id);
  const mute = async () => {
    await connection.ask("mute", { player: player.id, muted: !isMuted });
    menu.close();
    toast(
      isMuted
        ? `You hear ${player.name} again.`
        : `You no longer hear ${player.name}. Your profile can undo that.`,
    );
    await onMute?.();
  };
  const choice = (/** @type {string} */ what, /** @type {Fields<"report">} */ subject) =>
    button(`Report ${what}`, () => {
      menu.close();
      report(what, subject);
    });
  const menu = dialog(
    player.name,
    line && h("p", { class: "share" }, h("bdi", {}, line.text)),
    button(isMuted ? "Unmute" : "Mute", mute),
    line && choice("this message", { line: line.line }),
    comment && choice("this comment", { comment: comment.id }),
    game && choice("this run", { game }),
    choice("this name", { player: player.id }),
    button("Close", () => menu.close(), { class: "quiet" }),
  );
}

/** @param {string} what @param {Fields<"report">} subject */
export function reportButton(what, subject) {
  const attributes = { class: "quiet more", "aria-label": `Report ${what}`, "data-key": what };
  return button("⋯", () => report(what, subject), attributes);
}

/** @param {string} what @param {Fields<"report">} subject */
function report(what, subject) {
  const send = async (/** @type {string} */ note) => {
    await connection.ask("report", { ...subject, note: note || null });
    asked.close();
    toast("Reported. The player is not told who sent it.");
  };
  const asked = dialog(
    `Report ${what}`,
    lineForm("What is wrong? (optional)", "Send", send, { required: false, maxlength: 300 }),
    button("Cancel", () => asked.close(), { class: "quiet" }),
  );
}

/** @param {() => void} redraw */
export async function mutesPanel(redraw) {
  const rows = (await connection.ask("mutes")).players.map((player) =>
    h(
      "li",
      {},
      nameOf(player),
      button("Unmute", () => connection.ask("mute", { player: player.id, muted: false }).then(redraw), {
        "aria-label": `Unmute ${player.name}`,
      }),
    ),
  );
  return rows.length > 0 && panel("Muted", h("ul", { class: "people" }, ...rows));
}
