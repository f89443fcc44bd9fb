// A club's members, its invitation and its settings.

/** @import {Club, Member, SetRole} from "protocol" */
/** @import {Live} from "../core/live.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { nameOf, namingForm, newcomerNote, playerLink, speechForm } from "../core/people.js";
import { go } from "../core/router.js";
import { copy, linkText, shareable } from "../core/sharing.js";
import { button, closeButton, confirmed, dialog, panel, row, toggle } from "../core/widgets.js";
import { t } from "../core/words.js";
import { roleBadge } from "./list.js";

const PAGE = 20;

/** @param {Live} live @param {Club} club */
export function membersContent(live, club) {
  return live.paged("members", PAGE, async (offset) => {
    const { members, total, banned } = await live.read("members", { club: club.id, offset, limit: PAGE });
    const rows = members.map((member) =>
      h(
        "li",
        { "data-key": member.player.id },
        h("span", { class: "name" }, playerLink(member.player)),
        roleBadge(member.role),
        manageButton(club, member),
      ),
    );
    const bans = banned.map((player) => {
      const lift = () => connection.ask("set_role", { club: club.id, player: player.id, role: "removed" });
      return h(
        "li",
        { "data-key": player.id },
        nameOf(player),
        button(t("Lift the ban"), lift, { class: "quiet" }),
      );
    });
    const banList = h(
      "details",
      {},
      h("summary", {}, t("Banned ({number})", { number: bans.length })),
      h("ul", { class: "people" }, ...bans),
    );
    return [[h("ul", { class: "people" }, ...rows), bans.length > 0 && banList], total];
  });
}

/** @param {Club} club @param {Member} member */
function manageButton(club, { player: { id, name }, role }) {
  const isOwner = club.role === "owner";
  if (role === "owner" || !(isOwner || (club.role === "admin" && role === "member"))) return false;
  const open = () => {
    /** @param {string} verb @param {SetRole["role"]} next @param {string} [warning] */
    const choice = (verb, next, warning) =>
      button(verb, async () => {
        menu.close();
        if (!warning || (await confirmed(t("{action}: {name}?", { action: verb, name }), verb, warning)))
          await connection.ask("set_role", { club: club.id, player: id, role: next });
      });
    const menu = dialog(
      name,
      isOwner &&
        (role === "admin"
          ? choice(t("Make an ordinary member"), "member")
          : choice(t("Make admin"), "admin")),
      isOwner &&
        choice(t("Hand the club on"), "owner", t("You become an admin, and only they can give it back.")),
      choice(
        t("Remove"),
        "removed",
        t("They can join again, if the club is open or they have its invitation."),
      ),
      choice(t("Ban"), "banned", t("They are kept out until the ban is lifted.")),
      closeButton(t("Close"), { class: "quiet" }),
    );
  };
  return button("⋯", open, { class: "quiet more", "aria-label": t("Manage {name}", { name }) });
}

/** @param {Club} club @param {string} invite */
export function invitationPanel({ id }, invite) {
  const link = shareable(`/join/${invite}`);
  const replace = async () => {
    if (
      await confirmed(
        t("Replace the invitation?"),
        t("Replace"),
        t("The old link stops working. Members stay."),
      )
    )
      await connection.ask("edit_club", { club: id, new_invite: true });
  };
  return panel(
    t("Invite"),
    linkText(link),
    row(
      button(t("Copy link"), () => copy(link)),
      button(t("Replace it"), replace, { class: "quiet" }),
    ),
  );
}

/** @param {Club} club */
export function settingsPanel({ id, name, description, open, role }) {
  const [isOwner, isAdmin] = [role === "owner", role !== "member"];
  const verb = isOwner ? t("Delete the club") : t("Leave the club");
  const end = async () => {
    const question = isOwner ? t("Delete the club?") : t("Leave the club?");
    if (
      !(await confirmed(
        question,
        verb,
        isOwner && t("Its history and its tournaments go too. This cannot be undone."),
      ))
    )
      return;
    await connection.ask(isOwner ? "delete_club" : "leave_club", { club: id });
    go("/clubs", { replace: true });
  };
  return panel(
    t("Settings"),
    isAdmin &&
      namingForm(
        t("The club’s name"),
        t("Rename"),
        (name) => connection.ask("edit_club", { club: id, name }),
        { value: name, maxlength: 40 },
      ),
    isAdmin &&
      speechForm(
        t("What the club is about"),
        t("Save"),
        (text) => connection.ask("edit_club", { club: id, description: text || null }),
        {
          value: description ?? "",
          required: false,
          maxlength: connection.welcome?.limits.comment_length,
        },
      ),
    isAdmin &&
      toggle(t("Open: anyone can find it and join"), open, (open) =>
        connection.ask("edit_club", { club: id, open }),
      ),
    isAdmin && open && newcomerNote(),
    row(button(verb, end)),
  );
}
