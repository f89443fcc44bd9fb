// Comments on a revealed daily.

/** @import {Comment} from "protocol" */
/** @import {Fields} from "../../kit/connection.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { dateAndTime } from "../core/format.js";
import { attempt, button, confirmed, lineForm, paged, panel, playerLink } from "../core/widgets.js";
import { actionButton } from "../moderation/actions.js";
import { moreButton } from "../moderation/menu.js";

const PAGE = 20;
const RENEW_MS = 20_000;
/** An offset that stands for the last page. */
export const LAST = 10 ** 9;

/** The way to post or, where that needs it, to sign in. @param {() => Omit<Fields<"comment">, "text">} about @param {() => unknown} then */
export function commentForm(about, then) {
  if (connection.welcome?.features.includes("sign_in") && !connection.player.signed_in)
    return h("p", { class: "note" }, h("a", { href: "/profile" }, "Sign in"), " to post a comment.");
  const post = (/** @type {string} */ text) => connection.ask("comment", { ...about(), text }).then(then);
  return lineForm("A strategy, or a question", "Post", post, {
    maxlength: connection.welcome?.limits.comment_length,
  });
}

/** @param {string} date @param {1 | 3} draw @param {AbortSignal} signal */
export function discussionPanel(date, draw, signal) {
  const first = Math.min(
    Math.max(Number.parseInt(new URLSearchParams(location.search).get("comments") ?? "", 10) || 0, 0),
    LAST,
  );
  const list = paged(
    PAGE,
    async (offset) => {
      const { comments, total } = await connection.ask("comments", { date, draw, offset, limit: PAGE });
      const query = new URLSearchParams(location.search);
      query.set("comments", String(offset));
      if (!signal.aborted && (offset || location.search.includes("comments=")))
        history.replaceState(null, "", `?${query}`); // so that Back returns to this page
      const rows = comments.map((comment) => commentRow(comment, () => list.show()));
      const nothing = h("p", { class: "note" }, "Nothing yet. How did you go about this deal?");
      return [[total ? h("ul", { class: "people" }, ...rows) : nothing], total];
    },
    first,
  );
  const timer = setInterval(
    () => document.hidden || !connection.isOpen || attempt(() => list.show()),
    RENEW_MS,
  );
  signal.addEventListener("abort", () => clearInterval(timer));
  return panel(
    "Discussion",
    list.element,
    commentForm(
      () => ({ date, draw }),
      () => list.show(LAST),
    ),
    h("p", { class: "note" }, "To point at a move, open a replay and press Comment."),
  );
}

/** @param {Comment} comment @param {() => unknown} redraw */
function commentRow(comment, redraw) {
  const { id, player, text, said_at, game, move } = comment;
  const isOwn = player.id === connection.player.id;
  const remove = async () => {
    if (await confirmed("Delete your comment?", "Delete"))
      await connection.ask("delete_comment", { comment: id }).then(redraw);
  };
  return h(
    "li",
    {},
    h(
      "div",
      { class: "entry" },
      h("p", { class: "note" }, playerLink(player), ` · ${dateAndTime(said_at)}`),
      h("p", { class: "said" }, h("bdi", {}, text)),
      game &&
        h("a", { href: `/replay/${game}?move=${move ?? 0}` }, move ? `See move ${move}` : "See the replay"),
      !isOwn &&
        connection.welcome?.moderator &&
        h("div", {}, actionButton("remove_comment", id, player, redraw)),
    ),
    isOwn
      ? button("Delete", remove, { class: "quiet", "data-key": id })
      : moreButton(player, { comment, onMute: redraw }),
  );
}
