// The console's search for players, and its page about one.

/** @import {FoundPlayer} from "protocol" */
/** @import {Live} from "../core/live.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { dateAndTime, facts, outcome } from "../core/format.js";
import { columns, page } from "../core/page.js";
import { nameOf, playerLink, shortId } from "../core/people.js";
import { go } from "../core/router.js";
import { button, lineForm, note, panel, row } from "../core/widgets.js";
import { t } from "../core/words.js";
import { actionName, playerActions } from "../moderation/actions.js";
import { logRow, reportPanel, showTiming } from "../moderation/cases.js";

const GAMES_PAGE = 10;

/** @param {FoundPlayer} player */
function standingOf({ operator, moderator, banned_until, silenced_until, seen_at }) {
  return facts(
    operator ? t("operator") : moderator && t("moderator"),
    banned_until && t("Banned until {time}.", { time: dateAndTime(banned_until) }),
    silenced_until && t("Silenced until {time}.", { time: dateAndTime(silenced_until) }),
    seen_at && t("seen {time}", { time: dateAndTime(seen_at) }),
  );
}

/** @param {(Element | false)[]} items */
function listOf(items) {
  return items.length > 0 ? h("ul", { class: "people" }, ...items) : note(t("There are none yet."));
}

/** @param {Live} live @param {string | null} name */
export async function playersContent(live, name) {
  const search = (/** @type {string} */ text) =>
    go(`/console?${new URLSearchParams({ show: "players", name: text })}`, { inPlace: true });
  const found = await live.panel(name ? t("Found") : t("Moderators"), async () => {
    const { players, more } = await live.read("players", { text: name || null });
    const rows = players.map((player) =>
      h(
        "li",
        { "data-key": player.id },
        h(
          "div",
          { class: "entry" },
          h("a", { class: "player", href: `/console/${player.id}` }, nameOf(player), shortId(player)),
          note(standingOf(player)),
        ),
      ),
    );
    return [
      rows.length > 0 ? listOf(rows) : note(t("Nobody has such a name.")),
      more && note(t("There are more. Give more of the name.")),
      !name && note(t("To make someone a moderator, find them and open their page.")),
    ];
  });
  return [
    lineForm(t("Part of a name"), t("Find"), search, { value: name ?? "", required: false, maxlength: 40 }),
    found,
  ];
}

/** @param {Live} live @param {string} id */
export async function playerFile(live, id) {
  const { player, devices, logins, invitation, reports, actions } = await live.read("player_file", {
    player: id,
  });
  const appoint = () => connection.ask("appoint", { player: id, moderator: !player.moderator });
  const games = await live.panel(t("Games"), () =>
    live.paged("games", GAMES_PAGE, async (offset) => {
      const { games, total } = await live.read("history", { player: id, offset, limit: GAMES_PAGE });
      const rows = games.map((game) =>
        h(
          "li",
          { "data-key": game.game },
          h(
            "div",
            { class: "entry" },
            h("strong", {}, outcome(game)),
            note(facts(dateAndTime(game.starts_at), game.ranked_note)),
          ),
          button(t("Timing"), () => showTiming(game.game), { class: "quiet" }),
        ),
      );
      return [[listOf(rows)], total];
    }),
  );
  const deviceRows = devices.map(({ id, name, seen_at }) =>
    h(
      "li",
      { "data-key": id },
      h(
        "div",
        { class: "entry" },
        h("bdi", { translate: "no" }, name ?? id),
        seen_at && note(t("seen {time}", { time: dateAndTime(seen_at) })),
      ),
    ),
  );
  return page(
    player.name,
    row(h("a", { href: "/console?show=players" }, t("Console"))),
    columns(
      panel(
        "",
        h("p", {}, playerLink(player)),
        note(
          facts(
            standingOf(player),
            ...logins,
            invitation && t("invited by “{label}”", { label: invitation }),
          ),
        ),
        !player.operator &&
          row(
            ...playerActions(player),
            button(actionName(player.moderator ? "dismiss" : "appoint"), appoint),
          ),
      ),
      panel(t("Sanctions and other actions"), listOf(actions.map(logRow))),
      panel(t("Devices"), listOf(deviceRows)),
      games,
      ...reports.map((report) => h("div", { "data-key": report.report }, reportPanel(report, false))),
    ),
  );
}
