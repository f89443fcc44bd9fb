// Showing a state. Each piece has one element, and CSS animates the difference between two states.

/** @import {Faces, Piles} from "../game/piles.js" */
/** @import {Point} from "./layout.js" */
import { fill, h } from "../core/dom.js";
import { cardName, suitName } from "../core/format.js";
import { preferences } from "../core/preferences.js";
import { plural, t } from "../core/words.js";
import {
  COLUMNS,
  canDraw,
  canLift,
  FOUNDATIONS,
  isFaceUp,
  locate,
  STOCK,
  SUITS,
  WASTE,
} from "../game/piles.js";
import { cardFace, recycleMark, suitMark } from "./art.js";
import { Layout } from "./layout.js";

const FLIGHT_MS = 260;
const DEAL_STEP_MS = 18;

/** @param {number} pile */
function pileName(pile) {
  if (COLUMNS.includes(pile)) return t("column {number}", { number: pile + 1 });
  if (FOUNDATIONS.includes(pile)) return t("{suit} foundation", { suit: suitName(SUITS[pile - 7]) });
  return pile === STOCK ? t("stock") : t("waste");
}

/** @param {string} face @param {number} pile @param {number} faceDown how many lie right under it */
function placeOf(face, pile, faceDown) {
  const names = { card: cardName(face), pile: pileName(pile) };
  return faceDown
    ? plural("{card}, {pile}, on {count} face down", "{card}, {pile}, on {count} face down", faceDown, names)
    : t("{card}, {pile}", names);
}

/** Beside the columns the foundations overlap, and each must lie wholly over the one above. @param {number} pile */
function layerOf(pile) {
  return Math.max(FOUNDATIONS.indexOf(pile), 0) * 14;
}

export class Table {
  /** @type {Piles | null} */
  state = null;
  /** @type {Faces} */
  faces = [];
  fan = 1;
  /** Pieces that a pointer holds, which `show` leaves where they are. @type {number[]} */
  held = [];
  layout = new Layout(700, 600);
  /** Called after each redraw. */
  onShow = () => {};

  #landedAt = Array(52).fill(0);
  #landing = 0;
  #count = h("div", { class: "stock-count", "aria-hidden": "true" });
  /** The order of piles that the elements are in. */
  #orderedAs = "";

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.slots = Array.from({ length: 13 }, (_, pile) => {
      const mark = pile === STOCK ? recycleMark() : pile > 6 && pile < WASTE && suitMark(SUITS[pile - 7]);
      return h("div", { class: "slot", role: "button", tabindex: -1, "data-pile": pile }, mark);
    });
    this.cards = Array.from({ length: 52 }, () =>
      h(
        "div",
        { class: "card", role: "button", tabindex: -1 },
        h("div", { class: "leaf" }, h("div", { class: "front" }), h("div", { class: "back" })),
      ),
    );
    this.element = h(
      "div",
      { class: "table", role: "application", "aria-label": t("Solitaire table"), dir: "ltr" },
      this.#count,
      ...this.slots,
      ...this.cards,
    );
    const resizing = new ResizeObserver(() => this.#resize());
    resizing.observe(this.element);
    addEventListener("preferences", () => this.#resize(), { signal });
    signal.addEventListener("abort", () => resizing.disconnect());
  }

  #resize() {
    const { clientWidth, clientHeight } = this.element;
    if (!clientWidth) return;
    this.layout = new Layout(clientWidth, clientHeight, preferences.leftHanded, this.fan);
    this.put(this.#count, this.layout.slots[STOCK]);
    this.element.style.setProperty("--width", `${this.layout.width}px`);
    this.element.style.setProperty("--height", `${this.layout.height}px`);
    this.element.classList.toggle("small", this.layout.hasSmallCards);
    for (const [pile, slot] of this.slots.entries()) {
      this.put(slot, this.layout.slots[pile]);
      slot.style.zIndex = String(layerOf(pile));
    }
    if (this.state) this.show(this.state, this.faces);
  }

  /** @param {HTMLElement} element @param {Point} point */
  put(element, { x, y }) {
    element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  }

  /** Show a state with no motion, or dealt out from the stock. @param {Piles} state @param {Faces} faces */
  reset(state, faces, { dealing = false } = {}) {
    const gathered = {
      ...state,
      piles: state.piles.map((_, pile) => (pile === STOCK ? state.piles.flat() : [])),
    };
    this.element.classList.add("still");
    this.state = null;
    this.#resize();
    this.show(dealing ? gathered : state, faces);
    this.element.getBoundingClientRect(); // the browser must see this state before it can move from it
    this.element.classList.remove("still");
    if (dealing) this.show(state, faces, DEAL_STEP_MS);
  }

  /** @param {Piles} state @param {Faces} faces @param {number} stagger */
  show(state, faces, stagger = 0) {
    const before = this.state;
    const now = performance.now();
    [this.state, this.faces] = [state, faces];
    this.#putInOrder(state, before);
    this.#count.dataset.count = String(state.piles[STOCK].length);
    for (const [pile, pieces] of state.piles.entries()) {
      this.#label(pile, state);
      const isTight = this.layout.isTight(state, pile);
      for (const [index, piece] of pieces.entries()) {
        const card = this.cards[piece];
        if (before && before.piles[pile][index] !== piece) {
          const delay = COLUMNS.includes(pile) ? stagger * (index * 7 - (index * (index + 1)) / 2 + pile) : 0;
          card.style.setProperty("--delay", `${delay}ms`);
          this.#landedAt[piece] = now + delay + FLIGHT_MS;
        } else if (this.#landedAt[piece] < now) card.style.removeProperty("--delay");
        this.#dress(piece, pile, index, state);
        if (this.held.includes(piece)) continue;
        // A card in flight passes over the others, and so must whatever lies on it.
        const isAloft = pieces.slice(0, index + 1).some((each) => this.#landedAt[each] > now);
        card.style.zIndex = String(layerOf(pile) + index + (isAloft ? 100 : 1));
        card.classList.toggle("tight", isTight);
        card.classList.toggle("buried", !COLUMNS.includes(pile) && index < pieces.length - 4);
        this.put(card, this.layout.place(state, pile, index, this.fan));
      }
    }
    // Once they have landed, they must sink to their own layers, or they would cover their neighbours.
    clearTimeout(this.#landing);
    const flightMs = Math.max(...this.#landedAt) - now;
    if (flightMs > 0) this.#landing = setTimeout(() => this.#land(), flightMs + 5);
    this.onShow();
  }

  /** A screen reader follows the elements' order. Only those that must are moved, since that ends their flight.
   * @param {Piles} state @param {Piles | null} before */
  #putInOrder(state, before) {
    const [{ order }, focused] = [this.layout, document.activeElement];
    const isKept = before && this.#orderedAs === order.join();
    this.#orderedAs = order.join();
    /** @type {Element} */
    let previous = this.#count;
    let hasMoved = false;
    for (const pile of order) {
      if (!isKept) previous.after(this.slots[pile]);
      previous = this.slots[pile];
      for (const [index, piece] of state.piles[pile].entries()) {
        if (!isKept || before.piles[pile][index] !== piece) {
          previous.after(this.cards[piece]);
          hasMoved = true;
        }
        previous = this.cards[piece];
      }
    }
    if (!hasMoved) return;
    this.element.getBoundingClientRect(); // the browser must see them here before it can move them from here
    if (focused instanceof HTMLElement && this.element.contains(focused))
      focused.focus({ preventScroll: true });
  }

  #land() {
    for (const [pile, pieces] of this.state?.piles.entries() ?? [])
      for (const [index, piece] of pieces.entries())
        if (!this.held.includes(piece)) this.cards[piece].style.zIndex = String(layerOf(pile) + index + 1);
  }

  /** @param {number} piece @param {number} pile @param {number} index @param {Piles} state */
  #dress(piece, pile, index, state) {
    const card = this.cards[piece];
    const face = isFaceUp(state, pile, index) ? this.faces[piece] : undefined;
    if (face && card.dataset.drawn !== face) {
      card.dataset.drawn = face;
      fill(/** @type {HTMLElement} */ (card.querySelector(".front")), cardFace(face));
    }
    card.dataset.card = face ?? "";
    card.dataset.pile = String(pile);
    card.classList.toggle("up", face !== undefined);
    const isLive = face !== undefined && canLift(state, pile, index);
    card.ariaHidden = isLive ? null : "true";
    card.ariaLabel = isLive ? placeOf(face, pile, index === state.down[pile] ? index : 0) : null;
  }

  /** @param {number} pile @param {Piles} state */
  #label(pile, state) {
    const count = state.piles[pile].length;
    const slot = this.slots[pile];
    slot.ariaHidden = count > 0 && pile !== STOCK ? "true" : null;
    slot.ariaLabel = count
      ? plural("{pile}, {count} card", "{pile}, {count} cards", count, { pile: pileName(pile) })
      : t("{pile}, empty", { pile: pileName(pile) });
    slot.classList.toggle("spent", pile === STOCK && !canDraw(state));
  }

  /** Find the pile under a point, and the uppermost piece there. @param {Point} point */
  at(point) {
    const state = this.state;
    for (const [pile, pieces] of state ? [...state.piles.entries()].reverse() : []) {
      const index = pieces.findLastIndex(
        (_, index) => state && this.layout.covers(this.layout.place(state, pile, index, this.fan), point),
      );
      // Any card of the fanned waste stands for its top one.
      if (index >= 0) return { pile, piece: pieces[pile === WASTE ? pieces.length - 1 : index] };
      if (this.layout.covers(this.layout.slots[pile], point)) return { pile, piece: undefined };
    }
    return undefined;
  }

  /** The element that stands for a pile: its top card, or its empty slot. @param {number} pile */
  topOf(pile) {
    return this.cards[this.state?.piles[pile].at(-1) ?? -1] ?? this.slots[pile];
  }

  /** A piece and those that lie on it. @param {number} piece */
  runFrom(piece) {
    if (!this.state) return [];
    const { pile, index } = locate(this.state, piece);
    return this.state.piles[pile].slice(index);
  }

  /** @param {"hinted" | "target"} mark @param {HTMLElement[]} elements */
  mark(mark, elements) {
    for (const element of [...this.cards, ...this.slots])
      element.classList.toggle(mark, elements.includes(element));
  }
}
