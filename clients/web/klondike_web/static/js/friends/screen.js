// Friends, challenges and the inbox.

/** @import {Friends, Inbox, InboxItem} from "protocol" */
/** @import {Live} from "../core/live.js" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { dateAndTime } from "../core/format.js";
import { showLive } from "../core/live.js";
import { columns, page } from "../core/page.js";
import { nameOf, playerLink } from "../core/people.js";
import { preferences, remember } from "../core/preferences.js";
import { go } from "../core/router.js";
import { copy, shareable } from "../core/sharing.js";
import { button, note, panel, row, select, toggle } from "../core/widgets.js";
import { t } from "../core/words.js";
import { drawChoices, drawLabel } from "../room/choices.js";
import { blockButton, challenge, friendButton, presence } from "./actions.js";
import { challengeList } from "./list.js";

const [MOST_CHALLENGED, FIRST_ITEMS] = [8, 6];

/** @param {Visit} visit */
export function friendsScreen(visit) {
  /** What was unread when the player came stays marked while they look. @type {Set<string>} */
  const fresh = new Set();
  /** @type {Set<string>} */
  const chosen = new Set();
  return showLive(visit, async (live) => {
    const [circle, inbox] = await Promise.all([live.read("friends", {}), live.read("inbox", {})]);
    const unseen = inbox.items.filter(({ id, read }) => !read && !fresh.has(id)).map(({ id }) => id);
    if (unseen.length > 0 && !document.hidden) {
      for (const id of unseen) fresh.add(id);
      connection.send("mark_read", { items: unseen }).catch(() => {});
    }
    const challenges = await live.panel(t("Challenges"), async () => {
      const { challenges } = await live.read("challenges", {});
      const pitch = t(
        "Challenge friends to one secret deal. Each plays it once within a week, whenever they like.",
      );
      return [challenges.length > 0 ? challengeList(challenges) : note(pitch)];
    });
    return page(
      t("Friends"),
      columns(
        requestsPanel(circle),
        inboxPanel(inbox, fresh),
        friendsPanel(live, circle, chosen),
        challenges,
        settingsPanel(circle),
      ),
    );
  });
}

/** @param {Inbox} inbox @param {Set<string>} fresh */
function inboxPanel({ items }, fresh) {
  const rows = items.map((item) => {
    const href = linkOf(item);
    return h(
      "li",
      { "data-key": item.id, class: fresh.has(item.id) && "fresh" },
      h(
        "div",
        { class: "entry" },
        href ? h("a", { href }, item.message) : item.message,
        note(dateAndTime(item.at)),
      ),
    );
  });
  const shown = Math.max(FIRST_ITEMS, fresh.size);
  return (
    rows.length > 0 &&
    panel(
      t("Inbox"),
      h("ul", { class: "people" }, ...rows.slice(0, shown)),
      rows.length > shown &&
        h("details", {}, h("summary", {}, t("Earlier")), h("ul", { class: "people" }, ...rows.slice(shown))),
    )
  );
}

/** @param {InboxItem} item */
function linkOf({ challenge, tournament, room, player }) {
  if (challenge) return `/c/${challenge}`;
  if (tournament) return `/t/${tournament}`;
  return room ? `/r/${room}` : player && `/profile/${player.id}`;
}

/** @param {Friends} circle */
function requestsPanel(circle) {
  const rows = circle.requests.map((player) =>
    h(
      "li",
      { "data-key": player.id },
      h("span", { class: "name" }, playerLink(player)),
      friendButton(player, circle),
      button(t("Decline"), () => connection.ask("remove_friend", { player: player.id }), { class: "quiet" }),
      blockButton(player, circle),
    ),
  );
  return rows.length > 0 && panel(t("Friend requests"), h("ul", { class: "people wrapping" }, ...rows));
}

/** @param {Live} live @param {Friends} circle @param {Set<string>} chosen */
function friendsPanel(live, { friends }, chosen) {
  const rows = friends.map(({ player, online }) => {
    const { id, name } = player;
    const race = async () => {
      const { code } = await connection.ask("create_room", { rules: { draw: preferences.draw } });
      await connection.ask("invite_friend", { player: id });
      go(`/r/${code}`);
    };
    const onchange = () => (chosen.delete(id) || chosen.add(id)) && live.redraw();
    const box = h("input", {
      type: "checkbox",
      checked: chosen.has(id),
      onchange,
      "aria-label": t("Choose {name}", { name }),
    });
    return h(
      "li",
      { "data-key": id },
      h("label", { class: "toggle" }, box),
      h("span", { class: "name" }, playerLink(player)),
      presence(online),
      online && button(t("Race now"), race),
    );
  });
  const picked = friends
    .map(({ player }) => player.id)
    .filter((id) => chosen.has(id) || friends.length === 1);
  const link = shareable(`/profile/${connection.player.id}`);
  return panel(
    t("Your friends"),
    rows.length > 0
      ? h("ul", { class: "people wrapping" }, ...rows)
      : note(t("Add someone from the results of a race, or from their profile.")),
    rows.length > 0 && note(t("Tick up to eight, and challenge them.")),
    rows.length > 0 &&
      row(
        button(t("Challenge"), () => challenge(picked, preferences.draw), {
          class: "primary",
          disabled: picked.length === 0 || picked.length > MOST_CHALLENGED,
        }),
        select(drawLabel(), drawChoices(), preferences.draw, (draw) => remember({ draw })),
      ),
    row(button(t("Copy a link for adding me"), () => copy(link))),
  );
}

/** @param {Friends} circle */
function settingsPanel(circle) {
  const { asked, blocked, appear_offline, take_requests } = circle;
  /** @param {string} title @param {Element[]} rows */
  const list = (title, rows) =>
    rows.length > 0 &&
    h(
      "details",
      { "data-key": title },
      h("summary", {}, title),
      h("ul", { class: "people wrapping" }, ...rows),
    );
  return panel(
    t("Settings"),
    toggle(t("Appear offline"), appear_offline, (appear_offline) =>
      connection.ask("friend_settings", { appear_offline }),
    ),
    toggle(t("Take friend requests"), take_requests, (take_requests) =>
      connection.ask("friend_settings", { take_requests }),
    ),
    list(
      t("Requests that you have sent"),
      asked.map((player) => h("li", { "data-key": player.id }, nameOf(player), friendButton(player, circle))),
    ),
    list(
      t("Blocked"),
      blocked.map((player) =>
        h("li", { "data-key": player.id }, nameOf(player), blockButton(player, circle)),
      ),
    ),
  );
}
