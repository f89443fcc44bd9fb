// What one can do about a friend, or someone who could be one, from any screen.

/** @import {Friends, Player} from "protocol" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { toast } from "../core/notices.js";
import { ensureName, nameOf } from "../core/people.js";
import { go } from "../core/router.js";
import { button, closeButton, confirmed, dialog, note, row } from "../core/widgets.js";
import { t } from "../core/words.js";

/** @param {string[]} players @param {1 | 3} draw */
export async function challenge(players, draw) {
  go(
    `/c/${(await connection.ask("challenge", { players: /** @type {[string]} */ (players), draw })).challenge.id}`,
  );
}

/** @param {Player} player @param {Friends} circle */
export function friendButton({ id, name }, { friends, requests, asked }) {
  if (friends.some(({ player }) => player.id === id))
    return button(
      t("Remove friend"),
      async () => {
        if (await confirmed(t("Remove {name}", { name }), t("Remove"), t("They are not told.")))
          await connection.ask("remove_friend", { player: id });
      },
      { class: "quiet" },
    );
  if (asked.some((each) => each.id === id))
    return button(t("Take back the request"), () => connection.ask("remove_friend", { player: id }), {
      class: "quiet",
    });
  const hasAsked = requests.some((each) => each.id === id);
  const add = async () => {
    await ensureName();
    await connection.ask("add_friend", { player: id });
    toast(
      hasAsked
        ? t("You and {name} are now friends.", { name })
        : t("You will be friends once {name} adds you too.", { name }),
    );
  };
  return button(hasAsked ? t("Accept as a friend") : t("Add as a friend"), add);
}

/** @param {Player} player @param {Friends} circle */
export function blockButton({ id, name }, { blocked }) {
  const isBlocked = blocked.some((each) => each.id === id);
  const effect = t("They can no longer ask to be friends, invite you or challenge you. They are not told.");
  return button(
    isBlocked ? t("Unblock") : t("Block"),
    async () => {
      if (isBlocked || (await confirmed(t("Block {name}?", { name }), t("Block"), effect)))
        await connection.ask("block", { player: id, blocked: !isBlocked });
    },
    { class: "quiet" },
  );
}

/** @param {boolean} online */
export function presence(online) {
  return online && h("span", { class: "badge good" }, t("online"));
}

/** For the room where the player is seated. */
export async function inviteFriends() {
  const { friends } = await connection.ask("friends");
  const rows = friends.map(({ player, online }) => {
    const invite = button(t("Send an invitation"), async () => {
      await connection.ask("invite_friend", { player: player.id });
      invite.replaceChildren(t("Invited"));
    });
    return h("li", {}, nameOf(player), presence(online), invite);
  });
  dialog(
    t("Your friends"),
    rows.length > 0
      ? h("ul", { class: "people" }, ...rows)
      : note(t("Add someone from the results of a race, or from their profile.")),
    row(closeButton()),
  );
}
