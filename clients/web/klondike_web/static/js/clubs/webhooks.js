// Where a club's news is posted.

/** @import {Webhook, Webhooks} from "protocol" */
import { connection } from "../core/connection.js";
import { every, h, region } from "../core/dom.js";
import { dateAndTime } from "../core/format.js";
import { copy, shareable } from "../core/sharing.js";
import { button, confirmed, dialog, lineForm, panel } from "../core/widgets.js";

const KINDS = { discord: "Discord", slack: "Slack", json: "Signed JSON" };
const LOOK_EVERY_MS = 1500;

/** @param {string} club @param {AbortSignal} signal */
export function webhooksPanel(club, signal) {
  const list = h("div");
  const draw = region(list);
  let isBusy = true;

  /** @param {Webhooks} reply */
  function show({ webhooks, hosts }) {
    isBusy = webhooks.some(({ waiting }) => waiting > 0);
    draw([webhooks, hosts], () => [
      h("ul", { class: "people wrapping" }, ...webhooks.map(row)),
      h(
        "p",
        { class: "note" },
        hosts.length > 0
          ? `This server posts to ${hosts.join(", ")}.`
          : "This server’s operator has switched webhooks off.",
      ),
    ]);
  }

  /** @param {Webhook} webhook */
  function row({ id, kind, host, waiting, delivered_at, failed_at, failure, stopped }) {
    const remove = async () => {
      if (await confirmed("Stop posting there?", "Remove"))
        show(await connection.ask("remove_webhook", { club, webhook: id }));
    };
    const state = [
      delivered_at ? `Last posted ${dateAndTime(delivered_at)}.` : "Nothing posted yet.",
      waiting > 0 && `${waiting} waiting.`,
    ];
    return h(
      "li",
      {},
      h(
        "div",
        { class: "entry" },
        h("strong", {}, `${KINDS[kind]} at ${host}`),
        h("p", { class: "note", role: "status" }, state.filter(Boolean).join(" ")),
        failed_at !== null &&
          h(
            "p",
            { class: failed_at >= (delivered_at ?? 0) ? "failed" : "note" },
            `Last failure, ${dateAndTime(failed_at)}: ${failure}`,
          ),
      ),
      !stopped &&
        button("Try it", () => connection.ask("try_webhook", { club, webhook: id }).then(show), {
          "data-key": id,
        }),
      button("Remove", remove, { class: "quiet more", "data-key": `remove ${id}` }),
    );
  }

  /** @param {string} url */
  async function add(url) {
    const reply = await connection.ask("add_webhook", { club, url, site: shareable("") });
    const { secret } = reply;
    show(reply);
    isBusy = true;
    if (!secret) return;
    const box = dialog(
      "Its signing secret",
      h("p", {}, "Each post is signed with this, as Standard Webhooks describes. It is shown only now."),
      h("p", { class: "link code" }, secret),
      h(
        "div",
        { class: "row" },
        button("Copy", () => copy(secret), { class: "primary" }),
        button("Close", () => box.close()),
      ),
    );
  }

  every(LOOK_EVERY_MS, signal, () => isBusy && connection.send("webhooks", { club }).then(show, () => {}));
  return panel(
    "Post to Discord or Slack",
    h(
      "p",
      {},
      "Coming tournaments, podiums and the club’s daily result. Whoever reads that channel sees them.",
    ),
    lineForm("A webhook’s address", "Add", add),
    list,
  );
}
