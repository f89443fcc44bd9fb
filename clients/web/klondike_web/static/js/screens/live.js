// What is going on at this server, for the home page.

/** @import {DailyLeaders, Live, PublicRoom} from "protocol" */
import { connection } from "../core/connection.js";
import { h, region } from "../core/dom.js";
import { counted, outcome, rulesText } from "../core/format.js";
import { preferences } from "../core/preferences.js";
import { nameOf, panel } from "../core/widgets.js";
import { reportButton } from "../moderation/menu.js";

/** @param {AbortSignal} signal @param {HTMLElement} headline which is given the gist */
export function livePanels(signal, headline) {
  const [now, today] = [panel("Right now"), panel("Today’s leaders")];
  const [drawNow, drawToday] = [now, today].map(region);
  /** @param {Live} live */
  const show = ({ playing, open_rooms, races, leaders }) => {
    const rooms = [...open_rooms, ...races];
    const gist = [
      playing > 0 && `${playing} playing now`,
      open_rooms.length > 0 && counted(open_rooms.length, "open room"),
      races.length > 0 && `${counted(races.length, "race")} to watch`,
    ];
    headline.textContent = gist.filter(Boolean).join(" · ") || "Ready when you are";
    drawNow([playing, rooms], () => [
      h("h2", {}, "Right now", playing > 0 && h("small", { class: "badge good" }, `${playing} playing`)),
      rooms.length > 0
        ? h("ul", { class: "people" }, ...rooms.map(roomRow))
        : h("p", { class: "note" }, "A race is always one tap away. Rooms that their hosts list show here."),
    ]);
    drawToday(leaders, () => [h("h2", {}, "Today’s leaders"), ...leaderLists(leaders)]);
  };
  const watch = () => connection.send("live", { watch: true }).then(show, () => {});
  connection.on("live", show, signal);
  connection.on("welcome", watch, signal);
  signal.addEventListener("abort", () => connection.send("live", { watch: false }).catch(() => {}));
  if (connection.isOpen) watch();
  return h("div", { class: "columns" }, now, today);
}

/** @param {PublicRoom} room */
function roomRow({ code, name, host, rules, players, starts_at }) {
  const [verb, href] = starts_at === null ? ["Join", `/r/${code}`] : ["Watch", `/r/${code}?watch`];
  const title = name ?? "Quick race";
  return h(
    "li",
    {},
    h(
      "span",
      { class: "name" },
      h("bdi", {}, title),
      h(
        "small",
        { class: "note" },
        `${counted(players, "player")} · ${rulesText(rules)}`,
        host && " · ",
        host && h("bdi", {}, host.name),
      ),
    ),
    name !== null && host?.id !== connection.player.id && reportButton(`the name ${title}`, { room: code }),
    h("a", { class: "button", href, "aria-label": `${verb} ${title}`, "data-key": code }, verb),
  );
}

/** @param {DailyLeaders[]} leaders */
function leaderLists(leaders) {
  const played = leaders.filter(({ total }) => total > 0);
  if (played.length === 0)
    return [
      h(
        "p",
        {},
        "The top place is free. ",
        h("a", { href: `/daily?draw=${preferences.draw}` }, "Set the time to beat"),
      ),
    ];
  return played.flatMap(({ draw, entries, total }) => [
    h("a", { href: `/daily?draw=${draw}`, "data-key": draw }, `Draw ${draw}: ${counted(total, "player")}`),
    h(
      "ol",
      { class: "people compact" },
      ...entries.map((row) => h("li", {}, row.place, nameOf(row.player), outcome(row))),
    ),
  ]);
}
