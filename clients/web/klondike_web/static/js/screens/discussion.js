// Comments on a revealed daily.

/** @import {Comment} from "protocol" */
/** @import {Fields} from "../../kit/connection.js" */
/** @import {Live} from "../core/live.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { dateAndTime } from "../core/format.js";
import { isOwn, newcomerNote, playerLink, speechForm } from "../core/people.js";
import { button, confirmed, note } from "../core/widgets.js";
import { t } from "../core/words.js";
import { actionButton } from "../moderation/actions.js";
import { moreButton } from "../moderation/menu.js";

const PAGE = 20;
/** An offset that stands for the last page. */
export const LAST = 10 ** 9;

/** The way to post or, where that needs it, to sign in. @param {Omit<Fields<"comment">, "text">} about @param {() => unknown} then */
export function commentForm(about, then) {
  if (connection.welcome?.features.includes("sign_in") && !connection.player.signed_in)
    return note(h("a", { href: "/profile" }, t("Sign in to post a comment.")));
  const post = (/** @type {string} */ text) => connection.ask("comment", { ...about, text }).then(then);
  const maxlength = connection.welcome?.limits.comment_length;
  return h(
    "div",
    {},
    newcomerNote(),
    speechForm(t("A strategy, or a question"), t("Post"), post, { maxlength }),
  );
}

export class Discussion {
  /** The page that the address names, until it is shown. */
  #first;

  /** @param {1 | 3} draw @param {URLSearchParams} query */
  constructor(draw, query) {
    this.draw = draw;
    this.#first = Math.min(Math.max(Number.parseInt(query.get("comments") ?? "", 10) || 0, 0), LAST);
  }

  /** @param {Live} live @param {string} date */
  async panel(live, date) {
    const { draw } = this;
    if (this.#first) live.turn("comments", this.#first);
    this.#first = 0;
    const load = async (/** @type {number} */ offset) => {
      const { comments, total } = await live.read("comments", { date, draw, offset, limit: PAGE });
      keepInAddress(offset);
      const list = total
        ? h("ul", { class: "people" }, ...comments.map(commentRow))
        : note(t("Nothing yet. How did you go about this deal?"));
      return /** @type {[HTMLElement[], number]} */ ([[list], total]);
    };
    const element = await live.panel(t("Discussion"), async () => [
      ...(await live.paged("comments", PAGE, load)),
      commentForm({ date, draw }, () => live.turn("comments", LAST)),
      note(t("To point at a move, open a replay and press Comment.")),
    ]);
    element.classList.add("discussion");
    return element;
  }
}

/** So that Back returns to this page of comments. @param {number} offset */
function keepInAddress(offset) {
  const query = new URLSearchParams(location.search);
  if (!location.pathname.endsWith("/daily") || (query.get("comments") ?? "0") === String(offset)) return;
  query.set("comments", String(offset));
  history.replaceState(null, "", `?${query}`);
}

/** @param {Comment} comment */
function commentRow(comment) {
  const { id, player, text, said_at, game, move } = comment;
  const remove = async () => {
    if (await confirmed(t("Delete your comment?"), t("Delete")))
      await connection.ask("delete_comment", { comment: id });
  };
  return h(
    "li",
    { "data-key": id },
    h(
      "div",
      { class: "entry" },
      note(playerLink(player), ` · ${dateAndTime(said_at)}`),
      h("p", { class: "said" }, h("bdi", {}, text)),
      game &&
        h(
          "a",
          { href: `/replay/${game}?move=${move ?? 0}` },
          move ? t("See move {number}", { number: move }) : t("See the replay"),
        ),
      !isOwn(comment) && connection.isModerator && h("div", {}, actionButton("remove_comment", id, player)),
    ),
    isOwn(comment) ? button(t("Delete"), remove, { class: "quiet more" }) : moreButton(player, { comment }),
  );
}
