// Finding, founding and joining clubs.

/** @import {Club} from "protocol" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { fill, h } from "../core/dom.js";
import { counted } from "../core/format.js";
import { go } from "../core/router.js";
import { button, ensureName, lineForm, page, paged, panel, toggle } from "../core/widgets.js";
import { tournamentList } from "../tournaments/list.js";

const PAGE = 10;

/** @param {Club[]} clubs */
function clubList(clubs) {
  const rows = clubs.map(({ id, name, members, role }) =>
    h(
      "li",
      {},
      h("a", { class: "name", href: `/club/${id}` }, h("bdi", {}, name)),
      role && role !== "member" && h("span", { class: "badge" }, role),
      h("span", { class: "note" }, counted(members, "member")),
    ),
  );
  return h("ul", { class: "people" }, ...rows);
}

/** A club's tournaments or, with none, the player's own. @param {string | null} club @param {string} nothing */
export function tournamentPages(club, nothing) {
  return paged(PAGE, async (offset) => {
    const { tournaments, total } = await connection.ask("tournaments", { club, offset, limit: PAGE });
    return [[total ? tournamentList(tournaments) : h("p", { class: "note" }, nothing)], total];
  });
}

/** @param {Visit} visit */
export async function clubsScreen({ root }) {
  const { own } = await connection.ask("clubs", { limit: 0 });
  let open = false;
  const found = async (/** @type {string} */ name) => {
    await ensureName();
    go(`/club/${(await connection.ask("create_club", { name, open })).club.id}`);
  };
  const follow = async (/** @type {string} */ invite) => {
    await connection.ask("club", { invite });
    go(`/join/${encodeURIComponent(invite.split(/[?#]/)[0].split("/").findLast(Boolean) ?? "")}`);
  };
  const directory = paged(PAGE, async (offset) => {
    const { open, total } = await connection.ask("clubs", { offset, limit: PAGE });
    return [[total ? clubList(open) : h("p", { class: "note" }, "None yet.")], total];
  });
  const panels = [
    panel(
      "Your clubs",
      own.length > 0
        ? clubList(own)
        : h(
            "p",
            {},
            "A club gives an office, a class or a group of friends its own leaderboards, race room and tournaments.",
          ),
      lineForm("An invitation link", "Open", follow),
    ),
    panel(
      "Found a club",
      lineForm("The club’s name", "Found it", found, { maxlength: 40 }),
      toggle("Open: anyone can find it and join", open, (chosen) => {
        open = chosen;
      }),
    ),
    panel(
      "Your tournaments",
      tournamentPages(null, "A tournament needs no club: anyone with its link can enter.").element,
      h("div", {}, h("a", { class: "button", href: "/schedule" }, "New tournament")),
    ),
    panel("Open clubs", directory.element),
  ];
  fill(root, ...page("Clubs and tournaments", h("div", { class: "columns" }, ...panels)));
}

/** @param {Visit} visit */
export async function invitationScreen({ root, part, signal }) {
  const { club } = await connection.ask("club", { invite: part });
  const enter = () => signal.aborted || go(`/club/${club.id}`, { replace: true });
  if (club.role) return enter();
  const join = async () => {
    await ensureName();
    await connection.ask("join_club", { invite: part });
    enter();
  };
  const text = h(
    "p",
    {},
    `You are invited to this club of ${counted(club.members, "member")}. They will see your name and your results.`,
  );
  fill(
    root,
    ...page(club.name, panel("", text, h("div", {}, button("Join the club", join, { class: "primary" })))),
  );
}
