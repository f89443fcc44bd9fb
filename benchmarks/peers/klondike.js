// The rules that the peers enforce: the same deal, validation, scoring and view as the engine's.

import { createHash } from "node:crypto";

const RANKS = "A23456789TJQK";
const rank = (card) => RANKS.indexOf(card[0]) + 1;
const isRed = (card) => card[1] === "D" || card[1] === "H";

export function deal(seed, draw) {
  const digest = (card) => createHash("sha256").update(`klondike/1/${seed}/${card}`).digest("hex");
  const cards = [..."CDHS"].flatMap((suit) => [...RANKS].map((each) => [digest(each + suit), each + suit]));
  const deck = cards.sort().map(([, card]) => card);
  const down = Array.from({ length: 7 }, () => []);
  for (let row = 0; row < 7; row++) for (const column of down.slice(row)) column.push(deck.shift());
  const up = down.map((column) => [column.pop()]);
  return {
    draw,
    down,
    up,
    stock: deck.reverse(),
    waste: [],
    foundations: { C: 0, D: 0, H: 0, S: 0 },
    recycles: 0,
    score: 0,
    seq: 0,
  };
}

function turn(game) {
  if (game.stock.length) game.waste.push(...game.stock.splice(-game.draw).reverse());
  else if (game.waste.length) {
    game.stock = game.waste.splice(0).reverse();
    game.recycles++;
    game.score = Math.max(game.score - (game.draw === 1 ? 100 : game.recycles >= 3 ? 20 : 0), 0);
  } else return false;
  return true;
}

function moveCard(game, card, target) {
  const column = game.up.findIndex((run) => run.includes(card));
  const pile = column >= 0 ? game.up[column] : game.waste.at(-1) === card ? game.waste : null;
  if (!pile && game.foundations[card[1]] !== rank(card)) return false;
  const onto = game.up[Number(target[1]) - 1];
  const top = onto?.at(-1);
  const goesUp = target === "f" && pile?.at(-1) === card && game.foundations[card[1]] === rank(card) - 1;
  const fits = onto && (top ? rank(top) === rank(card) + 1 && isRed(top) !== isRed(card) : card[0] === "K");
  if (!goesUp && !fits) return false;

  const lifted = pile ? pile.splice(pile.indexOf(card)) : [card];
  if (goesUp || !pile) game.foundations[card[1]] += goesUp ? 1 : -1;
  if (fits) onto.push(...lifted);
  game.score = Math.max(game.score + (goesUp ? 10 : !pile ? -15 : column < 0 ? 5 : 0), 0);
  if (column >= 0 && !pile.length && game.down[column].length) {
    pile.push(game.down[column].pop());
    game.score += 5;
  }
  return true;
}

/** Make a move if it is legal, and say whether it was. */
export function play(game, { move, seq }) {
  const isLegal =
    seq === game.seq &&
    typeof move === "string" &&
    (move === "draw" ? turn(game) : moveCard(game, move.slice(0, 2), move.slice(3)));
  if (isLegal) game.seq++;
  return isLegal;
}

export function progress(game) {
  const foundation = Object.values(game.foundations).reduce((sum, height) => sum + height);
  const faceDown = game.down.reduce((sum, column) => sum + column.length, 0);
  return {
    status: foundation === 52 ? "won" : "playing",
    foundation,
    faceDown,
    moves: game.seq,
    score: game.score,
  };
}

export function view(game) {
  const { seq, score, foundations, waste } = game;
  const tableau = game.up.map((up, column) => ({ down: game.down[column].length, up }));
  const canFinish = game.down.every((column) => !column.length);
  return { seq, score, canFinish, board: { tableau, foundations, stock: game.stock.length, waste } };
}

// The benchmark asks for the live heap this way, since V8's resident size is mostly slack.
process.on("SIGHUP", () => {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  console.log(`heap ${heapUsed + external}`);
});
