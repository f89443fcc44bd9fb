/** @import {AddComputer, Settings, Standing} from "protocol" */
/** @import {Fields} from "../core/connection.js" */
/** @import {Chat} from "./chat.js" */
/** @import {Seat} from "./seat.js" */
import { connection } from "../core/connection.js";
import { fill, h, region } from "../core/dom.js";
import { asDraw } from "../core/format.js";
import { remember } from "../core/preferences.js";
import { go } from "../core/router.js";
import {
  button,
  copy,
  nameOf,
  ownRankedNote,
  page,
  panel,
  select,
  shareable,
  toggle,
} from "../core/widgets.js";
import { moreButton } from "../moderation/menu.js";

const LEVELS = /** @type {const} */ (["easy", "medium", "hard"]);

/** @param {HTMLElement} root @param {Seat} seat @param {Chat} chat */
export function lobby(root, seat, chat) {
  const [people, settings] = [panel(""), panel("")];
  const [drawPeople, drawSettings] = [region(people), region(settings)];
  const columns = seat.isSolo
    ? [people, settings]
    : [invitation(seat.code), people, settings, panel("Chat", chat.element)];
  fill(
    root,
    ...page(seat.isSolo ? "Solo game" : `Room ${seat.code}`, h("div", { class: "columns" }, ...columns)),
  );
  return () => {
    const chosen = seat.room?.settings;
    drawPeople([seat.standings, seat.room?.host], () => [
      h("h2", {}, "Players"),
      h("ul", { class: "people" }, ...seat.standings.map((row) => person(row, seat))),
      ...startControls(seat, "Start the race"),
    ]);
    drawSettings([chosen, seat.isHost], () => (chosen ? settingsForm(chosen, seat) : []));
  };
}

/** @param {string} code */
function invitation(code) {
  const link = shareable(`/r/${code}`);
  return panel(
    "Invite friends",
    h(
      "div",
      { class: "invitation" },
      h("img", {
        src: `/qr.svg?link=${encodeURIComponent(link)}`,
        alt: "QR code of the invitation",
        width: 132,
        height: 132,
      }),
      h(
        "div",
        {},
        h("p", { class: "link" }, link),
        button("Copy link", () => copy(link)),
      ),
    ),
  );
}

/** @param {Standing} row @param {Seat} seat */
function person({ player, away, ready }, seat) {
  const isHost = player.id === seat.room?.host;
  const state = away ? "away" : isHost ? "host" : ready ? "ready" : "not ready";
  const remove = () => connection.ask("remove_player", { player: player.id });
  return h(
    "li",
    {},
    nameOf(player),
    h("span", { class: `badge ${state === "ready" ? "good" : ""}` }, state),
    moreButton(player, { onMute: () => seat.enter() }),
    seat.isHost &&
      !isHost &&
      button("✕", remove, { class: "quiet", "aria-label": `Remove ${player.name}`, "data-key": player.id }),
  );
}

/** The host's start, or a guest's ready mark. @param {Seat} seat @param {string} startLabel @param {...(HTMLElement | false)} more */
export function startControls(seat, startLabel, ...more) {
  const ready = Boolean(seat.own?.ready);
  const main = seat.isHost
    ? button(seat.isSolo ? "New deal" : startLabel, () => connection.ask("start"), { class: "primary" })
    : !seat.isSpectator &&
      button(ready ? "Not ready" : "I’m ready", () => connection.ask("ready", { ready: !ready }), {
        class: !ready && "primary",
        "data-key": "ready",
      });
  const leave = button("Leave", () => connection.ask("leave").then(() => go("/")), { class: "quiet" });
  return [
    h("div", { class: "row" }, main, ...more, leave),
    !seat.isHost && h("p", { class: "note" }, "The host starts the race."),
  ];
}

/** @param {Settings} settings @param {Seat} seat */
function settingsForm(settings, seat) {
  const locked = !seat.isHost;
  const change = async (/** @type {Fields<"configure">} */ changes) => {
    const { room } = await connection.ask("configure", changes);
    if (seat.isSolo && room.settings)
      remember({ draw: asDraw(room.settings.rules.draw), hints: room.settings.hints });
  };
  const minutes = (/** @type {number[]} */ ...options) =>
    /** @type {[number | null, string][]} */ ([
      ...options.map((each) => [each * 60, `${each} min`]),
      [null, "None"],
    ]);
  const { rules } = settings;
  const forRaces = seat.isSolo
    ? []
    : [
        select(
          "Time limit",
          minutes(5, 10, 30, 60),
          settings.time_limit_s,
          (time_limit_s) => change({ time_limit_s }),
          locked,
        ),
        select(
          "After the first win",
          minutes(1, 2, 5),
          settings.finish_grace_s,
          (finish_grace_s) => change({ finish_grace_s }),
          locked,
        ),
        select(
          "Series",
          [
            [null, "Single races"],
            [3, "3 deals"],
            [5, "5 deals"],
            [10, "10 deals"],
          ],
          settings.series,
          (series) => change({ series }),
          locked,
        ),
      ];
  const deals = settings.winnable ? (settings.difficulty ?? "winnable") : "any";
  const chooseDeals = (/** @type {string} */ kind) =>
    change({ winnable: kind !== "any", difficulty: LEVELS.find((level) => level === kind) ?? null });
  const addComputer = (/** @type {AddComputer["level"]} */ level) =>
    button(`+ ${level}`, () => connection.ask("add_computer", { level }), {
      "aria-label": `Add a computer, ${level}`,
    });
  return [
    h("h2", {}, "Settings"),
    h("p", { class: settings.ranked ? "verified" : "failed", role: "status" }, ownRankedNote(settings)),
    h(
      "div",
      { class: "fields" },
      select(
        "Draw",
        [
          [1, "1 card"],
          [3, "3 cards"],
        ],
        rules.draw,
        (draw) => change({ rules: { draw: asDraw(draw) } }),
        locked,
      ),
      select(
        "Deals",
        [
          ["winnable", "Winnable"],
          ["easy", "Easy"],
          ["medium", "Medium"],
          ["hard", "Hard"],
          ["any", "Any"],
        ],
        deals,
        chooseDeals,
        locked,
      ),
      select(
        "Passes",
        [
          [null, "Unlimited"],
          [3, "3"],
          [1, "1"],
        ],
        rules.passes,
        (passes) => change({ rules: { passes } }),
        locked,
      ),
      select(
        "Scoring",
        [
          ["standard", "Standard"],
          ["vegas", "Vegas"],
        ],
        rules.scoring,
        (scoring) => change({ rules: { scoring } }),
        locked,
      ),
      ...forRaces,
    ),
    h(
      "div",
      { class: "row" },
      toggle("Undo", rules.undo, (undo) => change({ rules: { undo } }), locked),
      toggle("Hints", settings.hints, (hints) => change({ hints }), locked),
      !seat.isSolo &&
        toggle(
          "Spectators see boards",
          settings.open_boards,
          (open_boards) => change({ open_boards }),
          locked,
        ),
    ),
    !locked &&
      h("div", { class: "row" }, h("span", { class: "note" }, "Computer"), ...LEVELS.map(addComputer)),
  ];
}
