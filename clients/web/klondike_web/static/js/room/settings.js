// The next race's settings, which only the host can change.

/** @import {AddComputer, Settings} from "protocol" */
/** @import {Fields} from "../../kit/connection.js" */
/** @import {Seat} from "./seat.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { asDraw } from "../core/format.js";
import { remember } from "../core/preferences.js";
import { button, lineForm, ownRankedNote, select, toggle } from "../core/widgets.js";

const LEVELS = /** @type {const} */ (["easy", "medium", "hard"]);
/** @type {[number | null, string][]} */
export const PASSES = [
  [null, "Unlimited"],
  [3, "3"],
  [1, "1"],
];
/** @type {["standard" | "vegas", string][]} */
export const SCORINGS = [
  ["standard", "Standard"],
  ["vegas", "Vegas"],
];
/** @type {[(typeof LEVELS)[number] | null, string][]} */
export const DIFFICULTIES = [
  [null, "Any winnable"],
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];

/** @param {Settings} settings @param {Seat} seat */
export function settingsForm(settings, seat) {
  const locked = !seat.isHost;
  const change = async (/** @type {Fields<"configure">} */ changes) => {
    const { room } = await connection.ask("configure", changes);
    if (!seat.isSolo || !room.settings) return;
    const { rules, hints, difficulty } = room.settings;
    const level = LEVELS.find((each) => each === difficulty) ?? null;
    remember({
      draw: asDraw(rules.draw),
      passes: rules.passes,
      scoring: rules.scoring,
      hints,
      difficulty: level,
    });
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
      select("Passes", PASSES, rules.passes, (passes) => change({ rules: { passes } }), locked),
      select("Scoring", SCORINGS, rules.scoring, (scoring) => change({ rules: { scoring } }), locked),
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
    ...dealChoice(settings, locked, change),
    !locked &&
      h("div", { class: "row" }, h("span", { class: "note" }, "Computer"), ...LEVELS.map(addComputer)),
  ];
}

/** @param {Settings} settings @param {boolean} locked @param {(changes: Fields<"configure">) => Promise<void>} change */
function dealChoice({ seed, deck, seed_warning }, locked, change) {
  const paste = async (text = "") =>
    (await import("./decks.js")).askForDeck((given) => change({ deck: given }), text);
  if (seed === null) {
    const useSeed = async (/** @type {string} */ text) =>
      /talon:/i.test(text) ? paste(text) : change({ seed: text }); // a board is too long to be a seed
    return locked
      ? []
      : [
          lineForm("A seed to deal", "Use seed", useSeed),
          button("Paste a deal", () => paste(), { class: "quiet" }),
        ];
  }
  return [
    seed_warning && h("p", { class: "failed", role: "alert" }, seed_warning),
    h(
      "div",
      { class: "row" },
      h("span", { class: "code" }, deck ? "Deal " : "Seed ", h("bdi", {}, deck ?? seed)),
      !locked && seed_warning && button("Use it as the deck", () => change({ deck: seed })),
      !locked && button("Paste a deal", () => paste(), { class: "quiet" }),
      !locked && button("Use a secret deal", () => change({ seed: null }), { class: "quiet" }),
    ),
  ];
}
