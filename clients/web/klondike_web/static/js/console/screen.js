// The operator's console.

/** @import {Live} from "../core/live.js" */
/** @import {SiteStatus} from "protocol" */
/** @import {Visit} from "../core/router.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { dateAndTime, facts, longDate } from "../core/format.js";
import { showLive } from "../core/live.js";
import { columns, page } from "../core/page.js";
import { nameOf } from "../core/people.js";
import { trendChart } from "../core/trend.js";
import { button, confirmed, lineForm, note, panel, row, stats, tabs } from "../core/widgets.js";
import { plural, t } from "../core/words.js";
import { invitationsContent } from "./invitations.js";
import { playerFile, playersContent } from "./players.js";

/** @param {Visit} visit */
export function consoleScreen(visit) {
  const shown = visit.query.get("show") ?? "status";
  return showLive(visit, async (live) => {
    if (visit.part) return playerFile(live, visit.part);
    const parts = { status: t("Status"), players: t("Players"), invitations: t("Invitations") };
    const content = await (shown === "players"
      ? playersContent(live, visit.query.get("name"))
      : shown === "invitations"
        ? invitationsContent(live)
        : statusContent(live));
    return page(t("Console"), tabs("show", t("Choose the part"), parts, shown), ...content);
  });
}

/** @param {Live} live */
async function statusContent(live) {
  const status = await live.read("status", {});
  const { online, online_players, playing, players_today, games_today, open_reports } = status;
  const names = online_players.map((player) =>
    h("a", { class: "player", href: `/console/${player.id}` }, nameOf(player)),
  );
  const now = panel(
    t("Now"),
    stats(
      [t("Online"), online],
      [t("Racing"), playing],
      [t("Players today"), players_today ?? "–"],
      [t("Games today"), games_today ?? "–"],
    ),
    h("div", { class: "counted" }, ...names),
    row(
      h("a", { href: "/moderation" }, t("Reports ({number})", { number: open_reports })),
      h("a", { href: "/moderation?list=log" }, t("Log")),
    ),
  );
  return [
    columns(
      now,
      healthPanel(status),
      await live.panel(t("The last 90 days"), () => charts(live)),
      announcementPanel(status),
      maintenancePanel(status),
    ),
  ];
}

/** @param {SiteStatus} status */
function healthPanel({ health, nodes }) {
  const checks = health.map(({ name, well, message }) =>
    h(
      "li",
      { "data-key": name },
      h(
        "span",
        {
          class: well ? "verified" : "failed",
          role: "img",
          "aria-label": well ? t("All is well") : t("Needs your attention"),
        },
        well ? "✓" : "!",
      ),
      h("div", { class: "entry" }, message),
    ),
  );
  const running = nodes.map(({ host, version, online, started_at }) =>
    note(
      h("bdi", { translate: "no" }, facts(host, version)),
      " · ",
      facts(t("{number} online", { number: online }), t("since {time}", { time: dateAndTime(started_at) })),
    ),
  );
  return panel(
    t("Health"),
    h("ul", { class: "people checks" }, ...checks),
    h("div", { class: "nodes" }, ...running),
  );
}

/** @param {Live} live */
async function charts(live) {
  const { days } = await live.read("activity", {});
  const dates = days.map(({ date }) => longDate(date));
  const people = [
    { name: t("Players"), values: days.map(({ players }) => players) },
    { name: t("Those who came back"), values: days.map(({ returning }) => returning) },
  ];
  return [
    trendChart(t("Players each day"), people, dates),
    trendChart(t("Games each day"), [{ values: days.map(({ games }) => games) }], dates),
  ];
}

/** @param {SiteStatus} status */
function announcementPanel({ announcement }) {
  const announce = (/** @type {string | null} */ message) => connection.ask("announce", { message });
  return panel(
    t("Announcement"),
    note(t("Everyone who is here is told at once, and a banner stays for a day.")),
    lineForm(t("A message for everyone"), t("Announce"), announce, { maxlength: 300 }),
    announcement && row(button(t("Take the banner down"), () => announce(null), { class: "quiet" })),
  );
}

/** @param {SiteStatus} status */
function maintenancePanel({ maintenance, safe_to_stop, playing }) {
  const effect = t(
    "No new game starts, and those in play finish. It lasts through a restart, until you end it.",
  );
  const turn = async () => {
    if (maintenance || (await confirmed(t("Begin maintenance"), t("Begin maintenance"), effect)))
      await connection.ask("maintenance", { on: !maintenance });
  };
  const state = safe_to_stop
    ? h("p", { class: "verified", role: "status" }, t("It is safe to stop the server."))
    : h(
        "p",
        { role: "status" },
        plural("Wait: {count} game is in play.", "Wait: {count} games are in play.", playing),
      );
  return panel(
    t("Maintenance"),
    maintenance ? state : note(effect),
    row(button(maintenance ? t("End maintenance") : t("Begin maintenance"), turn)),
  );
}
