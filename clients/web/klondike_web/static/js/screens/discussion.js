// Comments on a revealed daily.

/** @import {Comment} from "protocol" */
/** @import {Fields} from "../core/connection.js" */
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { dateAndTime } from "../core/format.js";
import { attempt, button, confirmed, lineForm, panel, playerLink } from "../core/widgets.js";
import { actionButton } from "../moderation/actions.js";
import { moreButton } from "../moderation/menu.js";

const PAGE = 20;

/** The way to post or, where that needs it, to sign in. @param {() => Omit<Fields<"comment">, "text">} about @param {() => unknown} then */
export function commentForm(about, then) {
  if (connection.welcome?.features.includes("sign_in") && !connection.player.signed_in)
    return h("p", { class: "note" }, h("a", { href: "/profile" }, "Sign in"), " to post a comment.");
  const post = (/** @type {string} */ text) => connection.ask("comment", { ...about(), text }).then(then);
  return lineForm("A strategy, or a question", "Post", post, {
    maxlength: connection.welcome?.limits.comment_length,
  });
}

/** @param {string} date @param {1 | 3} draw */
export function discussionPanel(date, draw) {
  const list = h("div");
  let offset = 0;

  /** @param {number} at where to read from. Past the end, the last page is shown. @returns {Promise<void>} */
  async function show(at = offset) {
    const { comments, total } = await connection.ask("comments", { date, draw, offset: at, limit: PAGE });
    if (at > 0 && at >= total) return show(Math.max(Math.ceil(total / PAGE) - 1, 0) * PAGE);
    offset = at;
    const pager = [
      button("Earlier", () => show(offset - PAGE), { disabled: offset === 0 }),
      button("Later", () => show(offset + PAGE), { disabled: offset + PAGE >= total }),
    ];
    fill(
      list,
      total
        ? h("ul", { class: "people" }, ...comments.map((comment) => commentRow(comment, () => show())))
        : h("p", { class: "note" }, "Nothing yet. How did you go about this deal?"),
      total > PAGE && h("div", { class: "row" }, ...pager),
    );
  }

  attempt(() => show());
  return panel(
    "Discussion",
    list,
    commentForm(
      () => ({ date, draw }),
      () => show(10 ** 9),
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
