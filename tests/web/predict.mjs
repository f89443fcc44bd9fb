// Plays the games on standard input by the browser's rules, and prints what it makes of each position.
// test_prediction.py holds that to the engine.

import { json } from "node:stream/consumers";
import * as rules from "../../clients/web/klondike_web/static/js/game/piles.js";

const { adopt, COLUMNS, FOUNDATIONS, STOCK, SUITS, WASTE, learn, notation } = rules;

function describe(state, faces) {
  const cards = (pile) => state.piles[pile].map((piece) => faces[piece] ?? null);
  const legal = rules.canDraw(state) ? ["draw"] : [];
  const auto = {};
  for (const piece of state.piles.flat()) {
    legal.push(...rules.targets(state, faces, piece).map((target) => notation(faces[piece], target)));
    const best = rules.bestTarget(state, faces, piece);
    if (best !== undefined) auto[faces[piece]] = notation(faces[piece], best);
  }
  return {
    legal: legal.sort(),
    auto,
    columns: COLUMNS.map(cards),
    down: state.down,
    foundations: Object.fromEntries(FOUNDATIONS.map((pile, suit) => [SUITS[suit], cards(pile)])),
    waste: cards(WASTE),
    stock: cards(STOCK),
    passes_left: state.passesLeft,
  };
}

/** As a replay does: with every face known from the seed. */
function revealed(game) {
  const { states, faces } = rules.unfold({ ...game, moves: game.moves.map((move) => ({ move })) });
  return states.map((state) => describe(state, faces));
}

/** As a player does: from the server's boards alone, which arrive after the moves are shown. */
function live({ boards, turns, rules: { draw } }) {
  const { state, faces } = adopt(boards[0]);
  let line = [state];
  return turns.map((moves, index) => {
    for (const move of moves) line = rules.extend(line, faces, move, draw);
    const predicted = describe(line.at(-1), faces);
    const takesStaleBoard = learn(line.at(-1), [...faces], boards[index]);
    const agrees = learn(line.at(-1), faces, boards[index + 1]);
    return { predicted, takesStaleBoard, agrees, learnt: describe(line.at(-1), faces) };
  });
}

/** As a spectator does, or a player who comes back: each board by itself. */
function adopted({ boards, rules: { draw } }) {
  let seen;
  return boards.map((board) => {
    seen = adopt(board, seen);
    return {
      position: describe(seen.state, seen.faces),
      pieces: new Set(seen.state.piles.flat()).size,
      undone: rules.extend([seen.state], seen.faces, "undo", draw),
    };
  });
}

const games = await json(process.stdin);
const results = games.map((game) => ({ revealed: revealed(game), live: live(game), adopted: adopted(game) }));
process.stdout.write(JSON.stringify(results));
