// A club's page.

/** @import {ClubPage, PastRace} from "protocol" */
/** @import {Live} from "../core/live.js" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { asDraw, countOf, dateAndTime, facts, outcome } from "../core/format.js";
import { showLive } from "../core/live.js";
import { columns, page } from "../core/page.js";
import { ensureName, nameOf } from "../core/people.js";
import { preferences } from "../core/preferences.js";
import { go } from "../core/router.js";
import { allowChime } from "../core/sound.js";
import { button, note, panel, row, tabs } from "../core/widgets.js";
import { plural, rich, t } from "../core/words.js";
import { reportButton } from "../moderation/menu.js";
import { drawTabs } from "../room/choices.js";
import { boardContent } from "../screens/leaderboards.js";
import { championLine } from "../tournaments/list.js";
import { descriptionOf, tournamentPages } from "./list.js";
import { invitationPanel, membersContent, settingsPanel } from "./running.js";
import { webhooksContent } from "./webhooks.js";

const RACES_PAGE = 5;

/** @param {Visit} visit */
export function clubScreen(visit) {
  const draw = asDraw(visit.query.get("draw") ?? preferences.draw);
  return showLive(visit, async (live) => {
    const found = await live.read("club", { club: visit.part }).catch((error) => {
      if (error.code !== "not_found") throw error;
    });
    if (!found) return closedDoor();
    const { club, invite } = found;
    const { id } = club;
    const panels = await Promise.all([
      live.panel(t("Tournaments"), async () => [
        ...(await tournamentPages(live, id, t("No tournaments yet."))),
        invite !== null &&
          row(h("a", { class: "button", href: `/schedule?club=${id}` }, t("New tournament"))),
      ]),
      championsPanel(live, id),
      live.panel(t("Today’s daily"), async () => [
        tabs("draw", t("Choose the draw"), drawTabs(), String(draw)),
        ...(await boardContent(live, { board: "daily", draw, club: id, limit: 10 })),
        row(
          h("a", { href: `/daily?draw=${draw}` }, t("Play it")),
          h("a", { href: `/leaderboards?club=${id}&draw=${draw}` }, t("The club’s other leaderboards")),
        ),
      ]),
      invite !== null && invitationPanel(club, invite),
      live.panel(t("Members"), () => membersContent(live, club)),
      live.panel(t("Races"), () => racePages(live, id)),
      invite !== null && live.panel(t("Post to Discord or Slack"), () => webhooksContent(live, id)),
      club.role && settingsPanel(club),
    ]);
    return page(club.name, descriptionOf(club), summary(found), columns(...panels));
  });
}

/** @param {ClubPage} found */
function summary({ club: { id, role, members, open }, in_room }) {
  const join = () => ensureName().then(() => connection.ask("join_club", { club: id }));
  const race = async () => {
    allowChime();
    go(`/r/${(await connection.ask("club_room", { club: id })).code}`);
  };
  const state = facts(
    countOf.members(members),
    open ? t("open") : t("by invitation"),
    in_room && plural("{count} in the race room", "{count} in the race room", in_room),
  );
  return row(
    role
      ? button(t("Race now"), race, { class: "primary" })
      : button(t("Join the club"), join, { class: "primary" }),
    h("p", { class: "note", role: "status" }, state),
    role !== "owner" && reportButton(t("Report the club’s name"), { club: id }),
  );
}

/** @param {Live} live @param {string} club */
async function championsPanel(live, club) {
  const [list, pager] = await live
    .paged("champions", RACES_PAGE, async (offset) => {
      const { champions, total } = await live.read("champions", { club, offset, limit: RACES_PAGE });
      const rows = champions.map((champion) => {
        const season = facts(champion.name, t("Season {number}", { number: champion.season }));
        const link = h("a", { href: `/t/${champion.tournament}` }, h("bdi", {}, season));
        return h(
          "li",
          { "data-key": champion.tournament },
          h("div", { class: "entry" }, link, championLine(champion)),
        );
      });
      return [[total > 0 && h("ul", { class: "people" }, ...rows)], total];
    })
    .catch(() => []);
  return list && panel(t("Champions"), list, pager);
}

function closedDoor() {
  const why = t(
    "This club is for its members, or is no more. To join it, ask one of them for an invitation.",
  );
  return page(t("Members only"), panel("", h("p", {}, why), h("a", { href: "/clubs" }, t("Other clubs"))));
}

/** @param {Live} live @param {string} club */
function racePages(live, club) {
  return live.paged("races", RACES_PAGE, async (offset) => {
    const { races, total } = await live.read("club_races", { club, offset, limit: RACES_PAGE });
    return [
      [
        total
          ? h("ul", { class: "people" }, ...races.map(raceRow))
          : note(t("Races in the club’s room are kept here.")),
      ],
      total,
    ];
  });
}

/** @param {PastRace} race */
function raceRow({ code, race, starts_at, runners, podium: [first, second] }) {
  const values = { name: nameOf(first.player), result: outcome(first) };
  return h(
    "li",
    { "data-key": `${code} ${race}` },
    h(
      "div",
      { class: "entry" },
      ...(first.status === "won"
        ? rich("{name} won in {result}", values)
        : rich("{name} led with {result}", values)),
      note(
        facts(second?.place === first.place && t("a tie"), dateAndTime(starts_at), countOf.players(runners)),
      ),
    ),
    h("a", { href: `/race/${code}/${race}` }, t("Results")),
  );
}
