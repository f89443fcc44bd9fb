// How much of the inbox is unread, on every page, and a call when a friend invites the player into a room.

/** @import {Inbox} from "protocol" */
import { connection } from "../core/connection.js";
import { byId, fill, h } from "../core/dom.js";
import { callBack } from "../core/sound.js";
import { button } from "../core/widgets.js";
import { t } from "../core/words.js";

const INVITATION_MS = 120_000;
const called = new Set();

export function watchInbox() {
  const look = async () => show(await connection.load("inbox"));
  connection.on("welcome", () => look().catch(() => {}));
  connection.on("inbox_changed", () => look().catch(() => {}));
}

/** @param {Inbox} inbox */
function show({ items, unread }) {
  connection.unread = unread;
  for (const badge of document.querySelectorAll(".unread")) badge.textContent = unread ? String(unread) : "";
  const invitation = items.find(
    ({ room, read, at }) => room && !read && connection.now() - at < INVITATION_MS && !called.has(at),
  );
  if (!invitation) return;
  called.add(invitation.at);
  const dismiss = () => {
    fill(byId("call"));
    connection.send("mark_read", { items: [invitation.id] }).catch(() => {});
  };
  fill(
    byId("call"),
    h("p", {}, invitation.message),
    h(
      "a",
      { class: "button primary", href: `/r/${invitation.room}`, onclick: () => setTimeout(dismiss) },
      t("Join"),
    ),
    button("✕", dismiss, { class: "quiet", "aria-label": t("Close") }),
  );
  callBack(invitation.message);
}
