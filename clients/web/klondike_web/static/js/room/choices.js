// The options that several forms offer.

import { drawName } from "../core/format.js";
import { plural, t, tIn } from "../core/words.js";

/** @returns {[1 | 3, string][]} */
export function drawChoices() {
  return /** @type {const} */ ([1, 3]).map((cards) => [
    cards,
    plural("{count} card", "{count} cards", cards),
  ]);
}

export function drawLabel() {
  // Translators: how many cards are turned from the stock at a time.
  return tIn("setting", "Draw");
}

export function drawTabs() {
  return { 1: drawName(1), 3: drawName(3) };
}

/** @returns {[number | null, string][]} */
export function passChoices() {
  return [
    [null, t("Unlimited")],
    [3, "3"],
    [1, "1"],
  ];
}

/** @returns {["standard" | "vegas", string][]} */
export function scoringChoices() {
  return [
    ["standard", t("Standard")],
    ["vegas", t("Vegas")],
  ];
}

/** @returns {["easy" | "medium" | "hard", string][]} */
export function levelChoices() {
  return [
    ["easy", t("Easy")],
    ["medium", t("Medium")],
    ["hard", t("Hard")],
  ];
}
