// Given deals: pasting one, and copying any known deal in the forms that other programs read.

import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { inPlainWords } from "../core/notices.js";
import { copy } from "../core/sharing.js";
import { button, closeButton, dialog } from "../core/widgets.js";
import { t } from "../core/words.js";
import { deckOf, RANKS, SUITS } from "../game/piles.js";

/** @param {(deck: string) => Promise<unknown>} use */
export function askForDeck(use) {
  const field = h("textarea", {
    class: "code",
    rows: 8,
    required: true,
    spellcheck: "false",
    dir: "ltr",
    "aria-label": t("The deal"),
  });
  const fault = h("p", { class: "failed", role: "alert" });
  const actions = h(
    "div",
    { class: "row" },
    h("button", { class: "primary" }, t("Use this deal")),
    closeButton(t("Cancel")),
  );
  const form = h("form", {}, field, fault, actions);
  const hint = t(
    "Paste 52 cards such as 4S KS 9S…, 156 digits, a PySol board, or Solvitaire’s JSON. Its games are unranked.",
  );
  const box = dialog(t("Play a given deal"), h("p", {}, hint), form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field.value
      .replace(/^[ \t"]*#.*$/gm, "")
      .replace(/[^\S\n]+/g, " ")
      .replace(/\s*\n\s*/g, "\n");
    if (text.length > (connection.welcome?.limits.deck_length ?? Infinity)) {
      fault.textContent = t("That is far longer than one deal. If it holds several, paste just one of them.");
      return;
    }
    use(text).then(
      () => box.close(),
      (error) => (fault.textContent = inPlainWords(error)),
    );
  });
}

/** @param {{seed: string, deck?: string | null}} deal */
export function copyDealButtons(deal) {
  return h(
    "div",
    { class: "row" },
    h("span", { class: "note" }, t("Copy the deal as")),
    button(t("Cards"), () => copy(WRITERS.cards(deckOf(deal))), { class: "quiet" }),
    button(t("Digits"), () => copy(WRITERS.digits(deckOf(deal))), { class: "quiet" }),
    button("PySol", () => copy(WRITERS.pysol(deckOf(deal))), { class: "quiet", translate: "no" }),
  );
}

/** @type {Record<string, (cards: string[]) => string>} */
const WRITERS = {
  cards: (cards) => cards.join(" "),
  digits: (cards) =>
    cards
      .map(([rank, suit]) => `${RANKS.indexOf(rank) + 1}${SUITS.indexOf(suit) + 1}`.padStart(3, "0"))
      .join(""),
  pysol(cards) {
    const left = [...cards];
    /** @type {string[][]} */
    const columns = Array.from({ length: 7 }, () => []);
    for (let row = 0; row < 7; row++) {
      for (let column = row; column < 7; column++) {
        columns[column].push(column === row ? `${left.shift()}` : `<${left.shift()}>`);
      }
    }
    return `Talon: ${[left, ...columns].map((pile) => pile.join(" ")).join("\n")}`;
  },
};
