// The rules, over 52 pieces of card whose faces may not be known yet.
//
// A piece keeps its number when it moves or turns over. That is what lets a move show before the
// server names the card that it uncovers, and lets one element be animated for each.

/** @import {Board, Replay, Rules} from "protocol" */
import { sha256 } from "./sha256.js";

/**
 * @typedef {{piles: number[][], down: number[], passesLeft: number | null}} Piles
 *   The pieces of each pile, top last, and how many of each column's lie face down. Never changed.
 * @typedef {(string | undefined)[]} Faces The card on each piece, where it is known.
 */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const COLUMNS = [0, 1, 2, 3, 4, 5, 6];
export const FOUNDATIONS = [7, 8, 9, 10];
export const WASTE = 11;
export const STOCK = 12;

const rankOf = (/** @type {string} */ card) => RANKS.indexOf(card[0]) + 1;
const isRed = (/** @type {string} */ card) => "DH".includes(card[1]);
const foundationOf = (/** @type {string} */ card) => FOUNDATIONS[SUITS.indexOf(card[1])];

/** @param {Piles} state @param {number} piece */
export function locate(state, piece) {
  const pile = state.piles.findIndex((pieces) => pieces.includes(piece));
  return { pile, index: state.piles[pile].indexOf(piece) };
}

/** @param {Piles} state @param {number} pile @param {number} index */
export function isFaceUp(state, pile, index) {
  return pile !== STOCK && index >= (state.down[pile] ?? 0);
}

/** @param {Piles} state @param {number} pile @param {number} index */
export function canLift(state, pile, index) {
  return isFaceUp(state, pile, index) && (COLUMNS.includes(pile) || index === state.piles[pile].length - 1);
}

/** @param {Piles} state */
export function canDraw({ piles, passesLeft }) {
  return piles[STOCK].length > 0 || (piles[WASTE].length > 0 && passesLeft !== 0);
}

/** List the piles that would take a piece. @param {Piles} state @param {Faces} faces @param {number} piece */
export function targets(state, faces, piece) {
  const card = faces[piece];
  const { pile, index } = locate(state, piece);
  if (!card || !canLift(state, pile, index)) return [];
  const columns = COLUMNS.filter((column) => {
    const top = state.piles[column].at(-1);
    if (top === undefined) return card[0] === "K";
    const holder = faces[top];
    return holder !== undefined && rankOf(holder) === rankOf(card) + 1 && isRed(holder) !== isRed(card);
  });
  const goesUp =
    index === state.piles[pile].length - 1 && state.piles[foundationOf(card)].length === rankOf(card) - 1;
  return goesUp ? [foundationOf(card), ...columns] : columns;
}

/** Choose as the engine's auto-move does. @param {Piles} state @param {Faces} faces @param {number} piece */
export function bestTarget(state, faces, piece) {
  const options = targets(state, faces, piece);
  if (FOUNDATIONS.includes(options[0])) return options[0];
  const { pile, index } = locate(state, piece);
  if (faces[piece]?.[0] === "K" && index === 0 && COLUMNS.includes(pile)) return undefined;
  const costOfCovering = (/** @type {number} */ column) => {
    const top = faces[state.piles[column].at(-1) ?? -1];
    return top ? state.piles[foundationOf(top)].length : 0;
  };
  return options.sort((one, other) => costOfCovering(one) - costOfCovering(other)).at(0);
}

/** @param {string} card @param {number} target */
export function notation(card, target) {
  return `${card} ${COLUMNS.includes(target) ? `t${target + 1}` : "f"}`;
}

/** @param {string} move a card move in full notation */
export function targetOf(move) {
  return move[3] === "f" ? foundationOf(move) : Number(move[4]) - 1;
}

/**
 * Return the state after a legal draw or card move. Finish can name a stock card that was never
 * shown; that can only be the top of the waste, whose face is then learnt.
 * @param {Piles} state @param {Faces} faces @param {string} move @param {number} draw @returns {Piles}
 */
export function after(state, faces, move, draw) {
  const piles = state.piles.map((pile) => [...pile]);
  if (move !== "draw") {
    const card = move.slice(0, 2);
    if (!faces.includes(card)) faces[piles[WASTE].at(-1) ?? -1] = card;
    const { pile, index } = locate(state, faces.indexOf(card));
    piles[targetOf(move)].push(...piles[pile].splice(index));
    const down = state.down.map((count, column) => Math.min(count, Math.max(piles[column].length - 1, 0)));
    return { ...state, piles, down };
  }
  if (piles[STOCK].length > 0) {
    piles[WASTE].push(...piles[STOCK].splice(-draw).reverse());
    return { ...state, piles };
  }
  piles[STOCK] = piles[WASTE].splice(0).reverse();
  return { ...state, piles, passesLeft: state.passesLeft && state.passesLeft - 1 };
}

/**
 * Return the line of states after any move but Finish, or null for an undo past the known start.
 * @param {Piles[]} line @param {Faces} faces @param {string} move @param {number} draw
 */
export function extend(line, faces, move, draw) {
  if (move === "restart") return line.slice(0, 1);
  if (move === "undo") return line.length > 1 ? line.slice(0, -1) : null;
  return [...line, after(line[line.length - 1], faces, move, draw)];
}

/** @param {Board} board @returns {(string | undefined)[][]} */
function cardsOf(board) {
  const hidden = (/** @type {number} */ length) => Array.from({ length }, () => undefined);
  return [
    ...board.tableau.map((column) => [...hidden(column.down), ...column.up]),
    ...[...SUITS].map((suit) => [...RANKS.slice(0, board.foundations[suit])].map((rank) => rank + suit)),
    board.waste,
    hidden(board.stock),
  ];
}

/** If a state agrees with the server's board, learn the faces that it shows.
 * @param {Piles} state @param {Faces} faces @param {Board} board */
export function learn(state, faces, board) {
  const cards = cardsOf(board);
  const fits = (/** @type {number} */ piece, /** @type {string | undefined} */ card) =>
    !card || (faces[piece] ? faces[piece] === card : !faces.includes(card));
  const agrees =
    state.passesLeft === board.passes_left &&
    board.tableau.every((column, index) => column.down === state.down[index]) &&
    cards.every(
      (pile, at) =>
        pile.length === state.piles[at].length &&
        pile.every((card, index) => fits(state.piles[at][index], card)),
    );
  if (!agrees) return false;
  for (const [at, pile] of cards.entries()) {
    for (const [index, card] of pile.entries()) if (card) faces[state.piles[at][index]] = card;
  }
  return true;
}

/**
 * Build a state from the server's board alone. Pieces keep their cards or their places from an
 * earlier state where they can, so that the change is animated.
 * @param {Board} board @param {{state: Piles, faces: Faces}} [earlier] @returns {{state: Piles, faces: Faces}}
 */
export function adopt(board, earlier) {
  const cards = cardsOf(board);
  const free = new Set(Array(52).keys());
  const claim = (/** @type {number | undefined} */ piece) =>
    piece !== undefined && free.delete(piece) ? piece : undefined;
  const piles = cards
    .map((pile) => pile.map((card) => claim(card ? earlier?.faces.indexOf(card) : undefined)))
    .map((pile, at) => pile.map((piece, index) => piece ?? claim(earlier?.state.piles[at][index])))
    .map((pile) => pile.map((piece) => piece ?? claim(free.values().next().value) ?? 0));
  const state = { piles, down: board.tableau.map((column) => column.down), passesLeft: board.passes_left };
  /** @type {Faces} */
  const faces = [];
  learn(state, faces, board);
  return { state, faces };
}

/** A revealed deal's cards, in dealing order. @param {{seed: string, deck?: string | null}} deal */
export function deckOf({ seed, deck }) {
  if (deck) return deck.split(" ");
  return [...SUITS]
    .flatMap((suit) => [...RANKS].map((rank) => [sha256(`klondike/1/${seed}/${rank}${suit}`), rank + suit]))
    .sort()
    .map(([, card]) => card);
}

/** @param {string} seed @param {Rules} rules @param {string | null} [deck] @returns {{state: Piles, faces: Faces}} */
export function deal(seed, rules, deck) {
  const faces = deckOf({ seed, deck });
  /** @type {number[][]} */
  const piles = Array.from({ length: 13 }, () => []);
  let piece = 0;
  for (const row of COLUMNS) for (const column of COLUMNS.slice(row)) piles[column].push(piece++);
  piles[STOCK] = Array.from({ length: 24 }, (_, index) => 51 - index);
  return { state: { piles, down: COLUMNS, passesLeft: rules.passes && rules.passes - 1 }, faces };
}

/** @typedef {Pick<Replay, "seed" | "deck" | "rules" | "moves">} Recording */

/** Return the state before and after each move of a replay. @param {Recording} replay */
export function unfold(replay) {
  const { state, faces } = deal(replay.seed, replay.rules, replay.deck);
  const states = [state];
  let line = [state];
  for (const { move } of replay.moves) {
    line = extend(line, faces, move, replay.rules.draw) ?? line;
    states.push(line[line.length - 1]);
  }
  return { states, faces };
}

/** @param {Piles} state */
export function counts({ piles, down }) {
  return {
    foundation: FOUNDATIONS.flatMap((pile) => piles[pile]).length,
    face_down: down.reduce((sum, count) => sum + count),
  };
}
