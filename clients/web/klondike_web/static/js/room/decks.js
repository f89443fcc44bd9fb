// Given deals: pasting one, and copying any known deal in the forms that other programs read.

import { h } from "../core/dom.js";
import { copy } from "../core/sharing.js";
import { button, dialog } from "../core/widgets.js";
import { deckOf, RANKS, SUITS } from "../game/piles.js";

/** @param {(deck: string) => Promise<unknown>} use @param {string} [text] what the box starts with */
export function askForDeck(use, text = "") {
  const field = h(
    "textarea",
    { class: "code", rows: 8, required: true, spellcheck: "false", "aria-label": "The deal" },
    text,
  );
  const fault = h("p", { class: "failed", role: "alert" });
  const actions = h(
    "div",
    { class: "row" },
    h("button", { class: "primary" }, "Use this deal"),
    button("Cancel", () => box.close()),
  );
  const form = h("form", {}, field, fault, actions);
  const hint = "Paste 52 cards such as 4S KS 9S…, 156 digits, or a PySol board. Its games are unranked.";
  const box = dialog("Play a given deal", h("p", {}, hint), form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    use(field.value).then(
      () => box.close(),
      (error) => (fault.textContent = error.message),
    );
  });
}

/** @param {{seed: string, deck?: string | null}} deal */
export function copyDealButtons(deal) {
  return h(
    "div",
    { class: "row" },
    h("span", { class: "note" }, "Copy the deal as"),
    ...Object.entries(WRITERS).map(([form, write]) =>
      button(form, () => copy(write(deckOf(deal))), { class: "quiet" }),
    ),
  );
}

/** @type {Record<string, (cards: string[]) => string>} */
const WRITERS = {
  Cards: (cards) => cards.join(" "),
  Digits: (cards) =>
    cards
      .map(([rank, suit]) => `${RANKS.indexOf(rank) + 1}${SUITS.indexOf(suit) + 1}`.padStart(3, "0"))
      .join(""),
  PySol(cards) {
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
