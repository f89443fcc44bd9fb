// What is going on at this server, for the home page.

/** @import {DailyLeaders, Live, PublicRoom} from "protocol" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { countOf, facts, outcome, rulesText } from "../core/format.js";
import { columns } from "../core/page.js";
import { nameOf } from "../core/people.js";
import { preferences } from "../core/preferences.js";
import { note, panel } from "../core/widgets.js";
import { plural, t } from "../core/words.js";
import { reportButton } from "../moderation/menu.js";

/** @param {Live} [overview] */
export function gistOf(overview) {
  const { playing = 0, open_rooms = [], races = [] } = overview ?? {};
  return (
    facts(
      playing && plural("{count} playing now", "{count} playing now", playing),
      open_rooms.length && plural("{count} open room", "{count} open rooms", open_rooms.length),
      races.length && plural("{count} race to watch", "{count} races to watch", races.length),
    ) || t("Ready when you are")
  );
}

/** @param {Live} overview */
export function overviewPanels({ open_rooms, races, leaders }) {
  const rooms = [...open_rooms, ...races];
  return columns(
    panel(
      t("Right now"),
      rooms.length > 0
        ? h("ul", { class: "people" }, ...rooms.map(roomRow))
        : note(t("A race is always one tap away. Rooms that their hosts list show here.")),
    ),
    panel(t("Today’s leaders"), ...leaderLists(leaders)),
  );
}

/** @param {PublicRoom} room */
function roomRow({ code, name: listed, host, rules, players, starts_at }) {
  const name = listed ?? t("Quick race");
  const [verb, label, href] =
    starts_at === null
      ? [t("Join"), t("Join {name}", { name }), `/r/${code}`]
      : [t("Watch"), t("Watch {name}", { name }), `/r/${code}?watch`];
  return h(
    "li",
    { "data-key": code },
    h(
      "div",
      { class: "entry" },
      h("bdi", { class: "name" }, name),
      note(facts(countOf.players(players), rulesText(rules)), host && " · ", host && nameOf(host)),
    ),
    listed !== null &&
      host?.id !== connection.player.id &&
      reportButton(t("Report the name {name}", { name }), { room: code }),
    h("a", { class: "button", href, "aria-label": label }, verb),
  );
}

/** @param {DailyLeaders[]} leaders */
function leaderLists(leaders) {
  if (leaders.length === 0) return [note(t("The leaders are unavailable just now."))];
  const played = leaders.filter(({ total }) => total > 0);
  if (played.length === 0)
    return [
      h(
        "p",
        {},
        t("The top place is free."),
        " ",
        h("a", { href: `/daily?draw=${preferences.draw}` }, t("Set the time to beat")),
      ),
    ];
  return played.flatMap(({ draw, entries, total }) => [
    h(
      "a",
      { href: `/daily?draw=${draw}`, "data-key": draw },
      plural("Draw {draw}: {count} player", "Draw {draw}: {count} players", total, { draw }),
    ),
    h(
      "ol",
      { class: "people compact" },
      ...entries.map((row) => h("li", {}, row.place, nameOf(row.player, entries), outcome(row))),
    ),
  ]);
}
