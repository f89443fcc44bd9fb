// Where every pile and card lies on a table of a given size. Input is judged against this, and
// never against the page, so an animation in flight changes nothing.

/** @import {Piles} from "../game/piles.js" */
import { COLUMNS, FOUNDATIONS, STOCK, WASTE } from "../game/piles.js";

/** @typedef {{x: number, y: number}} Point */

const TALL = 1.4;
const WIDEST_CARD = 132;
const LOW_TABLE = 420;
const FAN_STEP = 0.48;
// How much of a card must show for its index to be whole, in card widths. Small cards have large indices.
const [TIGHT_INDEX, LARGE_INDEX] = [0.29, 0.4];

export class Layout {
  /** Each pile's place. @type {Point[]} */
  slots = [];

  /** @param {number} width @param {number} height @param {boolean} isMirrored with the stock on the right @param {number} fan */
  constructor(width, height, isMirrored = false, fan = 1) {
    // Either the stock and foundations lie above the columns, or, on a low screen, beside them.
    // The height must hold the longest column there can be: six cards face down, and thirteen indices.
    const above = Math.min(width / 7.45, (height - 44) / (2 * TALL + 12 * TIGHT_INDEX));
    const beside = Math.min(width / 9.8, (height - 32) / (TALL + 12 * TIGHT_INDEX), height / 5.2);
    this.isSideways = height < LOW_TABLE && width > height * 1.4 && beside > above * 0.85;
    this.width = Math.floor(Math.min(this.isSideways ? beside : above, WIDEST_CARD));
    this.height = Math.round(this.width * TALL);
    const lanes = this.isSideways ? 9.3 : 7;
    const gap = Math.min((width - lanes * this.width) / (lanes + 1), this.width * 0.3);
    const x = (/** @type {number} */ lane) =>
      (width - lanes * (this.width + gap) + gap) / 2 + lane * (this.width + gap);
    const top = Math.max(gap * 0.7, 6);
    this.bottom = height - 4;

    const side = (/** @type {number} */ lane) => x(isMirrored ? lanes - 1 - lane : lane);
    if (this.isSideways) {
      const step = Math.min(this.height + gap, (this.bottom - top - this.height) / 3);
      for (const column of COLUMNS) this.slots[column] = { x: x(column + 1.15), y: top };
      for (const [row, pile] of FOUNDATIONS.entries())
        this.slots[pile] = { x: side(8.3), y: top + row * step };
      this.slots[WASTE] = { x: side(0), y: top + this.height + top };
    } else {
      for (const column of COLUMNS)
        this.slots[column] = { x: x(column), y: top + this.height + Math.max(top, 12) };
      for (const [lane, pile] of FOUNDATIONS.entries())
        this.slots[pile] = { x: x(isMirrored ? lane : lane + 3), y: top };
      // The waste always fans to the right, since a card's index is on its left.
      this.slots[WASTE] = { x: side(1) - (isMirrored ? (fan - 1) * this.width * FAN_STEP : 0), y: top };
    }
    this.slots[STOCK] = { x: side(0), y: top };
    const [first, second] = /** @type {("x" | "y")[]} */ (this.isSideways ? ["x", "y"] : ["y", "x"]);
    /** The piles as the eye reads them. */
    this.order = [...this.slots.keys()].sort(
      (one, other) =>
        this.slots[one][first] - this.slots[other][first] ||
        this.slots[one][second] - this.slots[other][second],
    );
  }

  get hasSmallCards() {
    return this.width < 76;
  }

  /** @param {Piles} state @param {number} pile @param {number} index @param {number} fan how many waste cards show */
  place(state, pile, index, fan) {
    const { x, y } = this.slots[pile];
    const count = state.piles[pile].length;
    if (pile === WASTE) {
      const shift = Math.max(index - Math.max(count - fan, 0), 0) * this.width * FAN_STEP;
      return this.isSideways ? { x, y: y + shift } : { x: x + shift, y };
    }
    if (pile === STOCK) return { x, y: y - Math.floor(index / 8) };
    if (!COLUMNS.includes(pile)) return { x, y };
    const [down, [downStep, upStep]] = [state.down[pile], this.#steps(state, pile)];
    return { x, y: y + Math.min(index, down) * downStep + Math.max(index - down, 0) * upStep };
  }

  /** Whether a column is too close for large indices. @param {Piles} state @param {number} pile */
  isTight(state, pile) {
    return COLUMNS.includes(pile) && this.#steps(state, pile)[1] < this.width * LARGE_INDEX;
  }

  /** A long column closes up to fit: first its face-down cards, then the rest. @param {Piles} state @param {number} pile */
  #steps(state, pile) {
    const [down, up] = [state.down[pile], state.piles[pile].length - state.down[pile] - 1];
    const room = this.bottom - this.slots[pile].y - this.height;
    const roomy = this.width * (this.hasSmallCards ? 0.56 : 0.34);
    const downStep = Math.max(Math.min(this.width * 0.14, (room - up * roomy) / (down || 1)), 3);
    return [downStep, Math.min(roomy, (room - down * downStep) / (up || 1))];
  }

  /** @param {Point} corner @param {Point} point */
  covers(corner, point, margin = 2) {
    const [across, along] = [point.x - corner.x, point.y - corner.y];
    return across >= -margin && across <= this.width + margin && along >= 0 && along <= this.height;
  }

  /**
   * Choose where a dropped card lands: the legal pile that it overlaps most, or nearly touches.
   * A column reaches to the table's edge, and any foundation stands for the card's own.
   * @param {Point} corner @param {number[]} legal @param {number} source
   */
  landing(corner, legal, source) {
    const slack = this.width * 0.3;
    const overlap = (/** @type {number} */ pile) => {
      const { x, y } = this.slots[pile];
      const end = COLUMNS.includes(pile) ? this.bottom + this.height : y + this.height;
      const across = this.width + slack - Math.abs(corner.x - x);
      const along = Math.min(end, corner.y + this.height) - Math.max(y, corner.y) + slack;
      return Math.max(across, 0) * Math.max(along, 0);
    };
    const scored = legal.map((pile) => ({
      pile,
      area: COLUMNS.includes(pile) ? overlap(pile) : Math.max(...FOUNDATIONS.map(overlap)),
    }));
    const best = scored.sort((one, other) => other.area - one.area).at(0);
    // A card put back about where it was is a change of mind.
    return best && best.area > overlap(source) * 0.5 ? best.pile : undefined;
  }
}
