// Where a club's news is posted.

/** @import {Webhook} from "protocol" */
/** @import {Live} from "../core/live.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { dateAndTime } from "../core/format.js";
import { copy, linkText, shareable } from "../core/sharing.js";
import { button, closeButton, confirmed, dialog, lineForm, note, row } from "../core/widgets.js";
import { plural, sentences, t } from "../core/words.js";

/** @param {Live} live @param {string} club */
export async function webhooksContent(live, club) {
  const { webhooks, hosts } = await live.read("webhooks", { club });
  return [
    h(
      "p",
      {},
      t("Coming tournaments, podiums and the club’s daily result. Whoever reads that channel sees them."),
    ),
    lineForm(t("A webhook’s address"), t("Add"), (url) => add(club, url)),
    webhooks.length > 0 &&
      h("ul", { class: "people wrapping" }, ...webhooks.map((webhook) => webhookRow(club, webhook))),
    note(
      hosts.length > 0
        ? sentences(
            t("This server posts to {hosts}.", { hosts: hosts.join(", ") }),
            t("Posts are in the language that you are using now."),
          )
        : t("This server’s operator has switched webhooks off."),
    ),
  ];
}

/** @param {string} club @param {Webhook} webhook */
function webhookRow(club, { id, kind, host, waiting, delivered_at, failed_at, failure, stopped }) {
  const remove = async () => {
    if (await confirmed(t("Stop posting there?"), t("Remove")))
      await connection.ask("remove_webhook", { club, webhook: id });
  };
  const service = { discord: "Discord", slack: "Slack", json: t("Signed JSON") }[kind];
  const state = sentences(
    delivered_at ? t("Last posted {time}.", { time: dateAndTime(delivered_at) }) : t("Nothing posted yet."),
    waiting > 0 && plural("{count} waiting.", "{count} waiting.", waiting),
  );
  return h(
    "li",
    { "data-key": id },
    h(
      "div",
      { class: "entry" },
      h("strong", {}, t("{service} at {host}", { service, host })),
      h("p", { class: "note", role: "status" }, state),
      failed_at !== null &&
        h(
          "p",
          { class: failed_at >= (delivered_at ?? 0) ? "failed" : "note" },
          t("Last failure, {time}: {failure}", { time: dateAndTime(failed_at), failure: failure ?? "" }),
        ),
    ),
    !stopped && button(t("Try it"), () => connection.ask("try_webhook", { club, webhook: id })),
    button(t("Remove"), remove, { class: "quiet more" }),
  );
}

/** @param {string} club @param {string} url */
async function add(club, url) {
  const { secret } = await connection.ask("add_webhook", { club, url, site: shareable("") });
  if (!secret) return;
  dialog(
    t("Its signing secret"),
    h("p", {}, t("Each post is signed with this, as Standard Webhooks describes. It is shown only now.")),
    linkText(secret),
    row(
      button(t("Copy"), () => copy(secret), { class: "primary" }),
      closeButton(),
    ),
  ).addEventListener("cancel", (event) => event.preventDefault()); // Escape would lose it
}
