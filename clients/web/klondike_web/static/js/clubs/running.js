// A club's members, its invitation and its settings.

/** @import {Club, Member, SetRole} from "protocol" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { go } from "../core/router.js";
import { copy, shareable } from "../core/sharing.js";
import {
  button,
  confirmed,
  dialog,
  lineForm,
  nameOf,
  paged,
  panel,
  playerLink,
  toggle,
} from "../core/widgets.js";

const PAGE = 20;

/** @param {Club} club @param {() => unknown} reload */
export function membersPanel(club, reload) {
  const list = paged(PAGE, async (offset) => {
    const { members, total, banned } = await connection.ask("members", {
      club: club.id,
      offset,
      limit: PAGE,
    });
    const rows = members.map((member) =>
      h(
        "li",
        {},
        h("span", { class: "name" }, playerLink(member.player)),
        member.role !== "member" && h("span", { class: "badge" }, member.role),
        manage(member),
      ),
    );
    const bans = banned.map((player) =>
      h(
        "li",
        {},
        nameOf(player),
        button("Lift the ban", () => setRole(player.id, "removed"), {
          class: "quiet",
          "data-key": player.id,
        }),
      ),
    );
    return [
      [
        h("ul", { class: "people" }, ...rows),
        bans.length > 0 &&
          h(
            "details",
            {},
            h("summary", {}, `Banned (${bans.length})`),
            h("ul", { class: "people" }, ...bans),
          ),
      ],
      total,
    ];
  });

  /** @param {string} player @param {SetRole["role"]} role @returns {Promise<unknown>} */
  async function setRole(player, role) {
    await connection.ask("set_role", { club: club.id, player, role });
    return role === "owner" ? reload() : list.show();
  }

  /** @param {Member} member */
  function manage({ player, role }) {
    const isOwner = club.role === "owner";
    if (role === "owner" || !(isOwner || (club.role === "admin" && role === "member"))) return false;
    const open = () => {
      /** @param {string} verb @param {SetRole["role"]} next @param {string} [warning] */
      const choice = (verb, next, warning) =>
        button(verb, async () => {
          menu.close();
          if (!warning || (await confirmed(`${verb}: ${player.name}?`, verb, h("p", {}, warning))))
            await setRole(player.id, next);
        });
      const menu = dialog(
        player.name,
        isOwner &&
          (role === "admin" ? choice("Make an ordinary member", "member") : choice("Make admin", "admin")),
        isOwner &&
          choice("Hand the club on", "owner", "You become an admin, and only they can give it back."),
        choice("Remove", "removed", "They can join again, if the club is open or they have its invitation."),
        choice("Ban", "banned", "They are kept out until the ban is lifted."),
        button("Close", () => menu.close(), { class: "quiet" }),
      );
    };
    return button("⋯", open, {
      class: "quiet more",
      "aria-label": `Manage ${player.name}`,
      "data-key": player.id,
    });
  }

  return { element: panel("Members", list.element), show: list.show };
}

/** @param {Club} club @param {string} invite @param {() => unknown} reload */
export function invitationPanel({ id }, invite, reload) {
  const link = shareable(`/join/${invite}`);
  const replace = async () => {
    if (
      !(await confirmed(
        "Replace the invitation?",
        "Replace",
        h("p", {}, "The old link stops working. Members stay."),
      ))
    )
      return;
    await connection.ask("edit_club", { club: id, new_invite: true });
    reload();
  };
  return panel(
    "Invite",
    h("p", { class: "link" }, link),
    h(
      "div",
      { class: "row" },
      button("Copy link", () => copy(link)),
      button("Replace it", replace, { class: "quiet" }),
    ),
  );
}

/** @param {Club} club @param {() => unknown} reload */
export function settingsPanel({ id, name, open, role }, reload) {
  const end = async () => {
    const terms =
      role === "owner" && h("p", {}, "Its history and its tournaments go too. This cannot be undone.");
    if (!(await confirmed(`${verb}?`, verb, terms))) return;
    await connection.ask(role === "owner" ? "delete_club" : "leave_club", { club: id });
    go("/clubs", { replace: true });
  };
  const verb = role === "owner" ? "Delete the club" : "Leave the club";
  return panel(
    "Settings",
    role !== "member" &&
      lineForm(
        "The club’s name",
        "Rename",
        (name) => connection.ask("edit_club", { club: id, name }).then(reload),
        { value: name, maxlength: 40 },
      ),
    role !== "member" &&
      toggle("Open: anyone can find it and join", open, (open) =>
        connection.ask("edit_club", { club: id, open }).then(reload),
      ),
    h("div", {}, button(verb, end)),
  );
}
