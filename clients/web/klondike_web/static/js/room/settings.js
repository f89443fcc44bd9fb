// The next race's settings, which only the host can change.

/** @import {Settings} from "protocol" */
/** @import {Fields} from "../../kit/connection.js" */
/** @import {Seat} from "./seat.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { asDraw, countOf, span } from "../core/format.js";
import { ownRankedNote } from "../core/people.js";
import { remember } from "../core/preferences.js";
import { button, lineForm, panel, row, select, toggle } from "../core/widgets.js";
import { t, tIn } from "../core/words.js";
import { drawChoices, drawLabel, levelChoices, passChoices, scoringChoices } from "./choices.js";

/** @typedef {(changes: Fields<"configure">, own?: Parameters<typeof remember>[0]) => Promise<void>} Change */

/** @param {Settings} settings @param {Seat} seat */
export function settingsPanel(settings, seat) {
  const [locked, { rules }] = [!seat.isHost, settings];
  /** Alone, the one thing that was changed becomes the player's own rule. @type {Change} */
  const change = async (changes, own) => {
    await connection.ask("configure", changes);
    if (seat.isSolo && own) remember(own);
  };
  const deals = settings.winnable ? (settings.difficulty ?? "winnable") : "any";
  const chooseDeals = (/** @type {string} */ kind) => {
    const difficulty = levelChoices().find(([level]) => level === kind)?.[0] ?? null;
    return change({ winnable: kind !== "any", difficulty }, { difficulty });
  };
  const computers = {
    easy: t("Add a computer, easy"),
    medium: t("Add a computer, medium"),
    hard: t("Add a computer, hard"),
  };
  return panel(
    t("Settings"),
    h("p", { class: settings.ranked ? "verified" : "failed", role: "status" }, ownRankedNote(settings)),
    h(
      "div",
      { class: "fields" },
      select(
        drawLabel(),
        drawChoices(),
        asDraw(rules.draw),
        (draw) => change({ rules: { draw } }, { draw }),
        locked,
      ),
      select(
        t("Deals"),
        [["winnable", t("Winnable")], ...levelChoices(), ["any", tIn("deal", "Any")]],
        deals,
        chooseDeals,
        locked,
      ),
      select(
        t("Passes"),
        passChoices(),
        rules.passes,
        (passes) => change({ rules: { passes } }, { passes }),
        locked,
      ),
      select(
        t("Scoring"),
        scoringChoices(),
        rules.scoring,
        (scoring) => change({ rules: { scoring } }, { scoring }),
        locked,
      ),
      ...(seat.isSolo ? [] : raceFields(settings, locked, change)),
    ),
    row(
      toggle(t("Undo"), rules.undo, (undo) => change({ rules: { undo } }), locked),
      toggle(t("Hints"), settings.hints, (hints) => change({ hints }, { hints }), locked),
      !seat.isSolo &&
        toggle(
          t("Spectators see boards"),
          settings.open_boards,
          (open_boards) => change({ open_boards }),
          locked,
        ),
    ),
    ...dealChoice(settings, locked, change),
    !locked &&
      row(
        h("span", { class: "note" }, t("Computer")),
        ...levelChoices().map(([level, name]) =>
          button(`+ ${name}`, () => connection.ask("add_computer", { level }), {
            "aria-label": computers[level],
          }),
        ),
      ),
  );
}

/** @param {Settings} settings @param {boolean} locked @param {Change} change */
function raceFields({ time_limit_s, finish_grace_s, series }, locked, change) {
  /** @param {...number} options @returns {[number | null, string][]} */
  const minutes = (...options) => [
    ...options.map((each) => /** @type {[number, string]} */ ([each * 60, span(each * 60)])),
    [null, tIn("time limit", "None")],
  ];
  /** @type {[number | null, string][]} */
  const lengths = [null, 3, 5, 10].map((deals) => [deals, deals ? countOf.deals(deals) : t("Single races")]);
  return [
    select(
      t("Time limit"),
      minutes(5, 10, 30, 60),
      time_limit_s,
      (time_limit_s) => change({ time_limit_s }),
      locked,
    ),
    select(
      t("After the first win"),
      minutes(1, 2, 5),
      finish_grace_s,
      (finish_grace_s) => change({ finish_grace_s }),
      locked,
    ),
    select(t("Series"), lengths, series, (series) => change({ series }), locked),
  ];
}

/** @param {Settings} settings @param {boolean} locked @param {Change} change */
function dealChoice({ seed, deck }, locked, change) {
  const paste = async () => (await import("./decks.js")).askForDeck((given) => change({ deck: given }));
  const pasteButton = !locked && button(t("Paste a deal"), paste, { class: "quiet" });
  if (seed !== null)
    return [
      row(
        h("span", { class: "code" }, deck ? t("Deal") : t("Seed"), " ", h("bdi", {}, deck ?? seed)),
        pasteButton,
        !locked && button(t("Use a secret deal"), () => change({ seed: null }), { class: "quiet" }),
      ),
    ];
  const useSeed = (/** @type {string} */ text) =>
    change({ seed: text }).catch((error) => {
      // Only a deal is this long. A one-line field has lost its line ends, so it must be pasted again.
      throw text.length > 100
        ? new Error(t("That is too long for a seed. If it is a deal, use “Paste a deal”."))
        : error;
    });
  return [!locked && lineForm(t("A seed to deal"), t("Use seed"), useSeed), pasteButton];
}
