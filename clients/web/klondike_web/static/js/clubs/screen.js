// A club's page.

/** @import {ClubPage, PastRace} from "protocol" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { every, fill, h } from "../core/dom.js";
import { asDraw, counted, dateAndTime, outcome } from "../core/format.js";
import { preferences } from "../core/preferences.js";
import { go } from "../core/router.js";
import { allowChime } from "../core/sound.js";
import { button, ensureName, page, paged, panel, tabs } from "../core/widgets.js";
import { reportButton } from "../moderation/menu.js";
import { DRAWS, liveBoard } from "../screens/leaderboards.js";
import { tournamentPages } from "./list.js";
import { invitationPanel, membersPanel, settingsPanel } from "./running.js";
import { webhooksPanel } from "./webhooks.js";

const RACES_PAGE = 5;
const [LOOK_EVERY_MS, RELIST_EVERY_MS] = [4000, 10_000];

/** @param {Visit} visit */
export async function clubScreen({ root, signal, part, query }) {
  const found = await connection.ask("club", { club: part }).catch((error) => {
    if (error.code !== "not_found") throw error;
  });
  if (signal.aborted) return;
  if (!found) return fill(root, ...closedDoor());
  const { club, invite } = found;
  const { id } = club;
  const draw = asDraw(query.get("draw") ?? preferences.draw);
  const reload = () => go(`/club/${id}${location.search}`, { replace: true });
  const join = () =>
    ensureName()
      .then(() => connection.ask("join_club", { club: id }))
      .then(reload);
  const race = async () => {
    allowChime();
    go(`/r/${(await connection.ask("club_room", { club: id })).code}`);
  };
  const summary = h("p", { class: "note", role: "status" });
  const top = h(
    "div",
    { class: "row" },
    club.role
      ? button("Race now", race, { class: "primary" })
      : button("Join the club", join, { class: "primary" }),
    summary,
    club.role !== "owner" && reportButton("the club’s name", { club: id }),
  );
  const members = membersPanel(club, reload);
  const [tournaments, races] = [tournamentPages(id, "None yet."), racePages(id)];
  const panels = [
    panel(
      "Tournaments",
      tournaments.element,
      invite !== null &&
        h("div", {}, h("a", { class: "button", href: `/schedule?club=${id}` }, "New tournament")),
    ),
    panel(
      "Today’s daily",
      tabs("draw", DRAWS, String(draw)),
      liveBoard({ board: "daily", draw, club: id, limit: 10 }, signal),
      h(
        "div",
        { class: "row" },
        h("a", { href: `/daily?draw=${draw}` }, "Play it"),
        h("a", { href: `/leaderboards?club=${id}&draw=${draw}` }, "The club’s other leaderboards"),
      ),
    ),
    invite !== null && invitationPanel(club, invite, reload),
    members.element,
    panel("Races", races.element),
    invite !== null && webhooksPanel(id, signal),
    club.role && settingsPanel(club, reload),
  ];
  fill(root, ...page(club.name, top, h("div", { class: "columns" }, ...panels)));

  let known = club.members;
  /** @param {ClubPage} latest */
  const show = ({ club: { members: count, role, open }, in_room }) => {
    if (signal.aborted) return;
    if (role !== club.role) return reload();
    summary.textContent = [
      counted(count, "member"),
      open ? "open" : "by invitation",
      in_room > 0 && `${in_room} in the race room`,
    ]
      .filter(Boolean)
      .join(" · ");
    if (count !== known) members.show();
    known = count;
  };
  const look = () =>
    connection
      .send("club", { club: id })
      .then(show, (error) => error.code === "not_found" && !signal.aborted && reload());
  show(found);
  every(LOOK_EVERY_MS, signal, () => document.hidden || look());
  const relist = () => Promise.allSettled([tournaments.refresh(), races.refresh()]);
  const timer = setInterval(() => document.hidden || relist(), RELIST_EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

function closedDoor() {
  const why = "This club is for its members, or is no more. To join it, ask one of them for an invitation.";
  return page("Members only", panel("", h("p", {}, why), h("a", { href: "/clubs" }, "Other clubs")));
}

/** @param {string} club */
function racePages(club) {
  return paged(RACES_PAGE, async (offset) => {
    const { races, total } = await connection.ask("club_races", { club, offset, limit: RACES_PAGE });
    const nothing = h("p", { class: "note" }, "Races in the club’s room are kept here.");
    return [[total ? h("ul", { class: "people" }, ...races.map(raceRow)) : nothing], total];
  });
}

/** @param {PastRace} race */
function raceRow({ code, race, starts_at, runners, podium: [first, second] }) {
  return h(
    "li",
    {},
    h(
      "div",
      { class: "entry" },
      h("bdi", { class: "name" }, first.player.name),
      ` ${first.status === "won" ? "won in" : "led with"} ${outcome(first)}`,
      second?.place === first.place && ", jointly",
      h("p", { class: "note" }, `${dateAndTime(starts_at)} · ${counted(runners, "player")}`),
    ),
    h("a", { href: `/race/${code}/${race}` }, "Results"),
  );
}
