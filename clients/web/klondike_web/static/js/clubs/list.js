// Finding, founding and joining clubs.

/** @import {Club} from "protocol" */
/** @import {Live} from "../core/live.js" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { countOf } from "../core/format.js";
import { showLive } from "../core/live.js";
import { columns, page } from "../core/page.js";
import { ensureName, namingForm, newcomerNote } from "../core/people.js";
import { go } from "../core/router.js";
import { button, lineForm, note, panel, row, toggle } from "../core/widgets.js";
import { plural, t } from "../core/words.js";
import { tournamentList } from "../tournaments/list.js";

const PAGE = 10;

/** @param {Club["role"]} role */
export function roleBadge(role) {
  return (
    (role === "owner" || role === "admin") &&
    h("span", { class: "badge" }, role === "owner" ? t("owner") : t("admin"))
  );
}

/** @param {Club} club */
export function descriptionOf({ description }) {
  return description && h("p", { class: "said" }, h("bdi", {}, description));
}

/** @param {Club[]} clubs */
function clubList(clubs) {
  const rows = clubs.map(({ id, name, members, role }) =>
    h(
      "li",
      { "data-key": id },
      h("a", { class: "name", href: `/club/${id}` }, h("bdi", {}, name)),
      roleBadge(role),
      h("span", { class: "note" }, countOf.members(members)),
    ),
  );
  return h("ul", { class: "people" }, ...rows);
}

/** A club's tournaments or, with none, the player's own. @param {Live} live @param {string | null} club @param {string} nothing */
export function tournamentPages(live, club, nothing) {
  return live.paged("tournaments", PAGE, async (offset) => {
    const { tournaments, total } = await live.read("tournaments", { club, offset, limit: PAGE });
    return [[total ? tournamentList(tournaments) : note(nothing)], total];
  });
}

/** @param {Visit} visit */
export function clubsScreen(visit) {
  let open = false;
  const found = async (/** @type {string} */ name) => {
    await ensureName();
    go(`/club/${(await connection.ask("create_club", { name, open })).club.id}`);
  };
  const follow = async (/** @type {string} */ invite) => {
    await connection.ask("club", { invite });
    go(`/join/${encodeURIComponent(invite.split(/[?#]/)[0].split("/").findLast(Boolean) ?? "")}`);
  };
  return showLive(visit, async (live) => {
    const [{ own }, tournaments, listed, directory] = await Promise.all([
      live.read("clubs", { limit: 0 }),
      tournamentPages(live, null, t("A tournament needs no club: anyone with its link can enter.")),
      live.paged("listed", PAGE, async (offset) => {
        const { tournaments, total } = await live.read("tournaments", { listed: true, offset, limit: PAGE });
        return [
          [tournaments.length > 0 ? tournamentList(tournaments) : note(t("No open tournament is coming."))],
          total,
        ];
      }),
      live.paged("directory", PAGE, async (offset) => {
        const { open, total } = await live.read("clubs", { offset, limit: PAGE });
        return [[total ? clubList(open) : note(t("No open club yet."))], total];
      }),
    ]);
    const purpose = h(
      "p",
      {},
      t(
        "A club gives an office, a class or a group of friends its own leaderboards, race room and tournaments.",
      ),
    );
    return page(
      t("Clubs and tournaments"),
      columns(
        panel(
          t("Your clubs"),
          own.length > 0 ? clubList(own) : purpose,
          lineForm(t("An invitation link"), t("Open"), follow),
        ),
        panel(
          t("Found a club"),
          open && newcomerNote(),
          namingForm(t("The club’s name"), t("Found it"), found, { maxlength: 40 }),
          !connection.silence &&
            toggle(t("Open: anyone can find it and join"), open, (chosen) => {
              open = chosen;
              live.redraw();
            }),
        ),
        panel(
          t("Your tournaments"),
          ...tournaments,
          row(h("a", { class: "button", href: "/schedule" }, t("New tournament"))),
        ),
        panel(t("Open tournaments"), ...listed),
        panel(t("Open clubs"), ...directory),
      ),
    );
  });
}

/** @param {Visit} visit */
export function invitationScreen(visit) {
  const invite = visit.part;
  const join = () => ensureName().then(() => connection.ask("join_club", { invite }));
  return showLive(visit, async (live) => {
    const { club } = await live.read("club", { invite });
    if (club.role && !visit.signal.aborted) go(`/club/${club.id}`, { replace: true });
    const text = plural(
      "You are invited to this club of {count} member. They will see your name and your results.",
      "You are invited to this club of {count} members. They will see your name and your results.",
      club.members,
    );
    return page(
      club.name,
      panel(
        "",
        descriptionOf(club),
        h("p", {}, text),
        row(button(t("Join the club"), join, { class: "primary" })),
      ),
    );
  });
}
