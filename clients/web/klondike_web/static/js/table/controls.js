// What a player can mean, whichever way they say it.

/** @import {LiveGame} from "../game/live-game.js" */
/** @import {Table} from "./table.js" */
import { cardName } from "../core/format.js";
import { toast } from "../core/notices.js";
import { wantsCalm } from "../core/preferences.js";
import { sound } from "../core/sound.js";
import { bestTarget, COLUMNS, canDraw, notation, targets, WASTE } from "../game/piles.js";

export class Controls {
  /** @param {Table} table @param {() => LiveGame | null} current the game on the table, if it is the player's own */
  constructor(table, current) {
    this.table = table;
    this.current = current;
  }

  get game() {
    const game = this.current();
    return game?.acceptsMoves ? game : null;
  }

  /** @param {number} piece */
  targets(piece) {
    return this.game ? targets(this.game.state, this.game.faces, piece) : [];
  }

  draw() {
    const game = this.game;
    if (!game) return;
    if (!canDraw(game.state))
      return toast(game.state.piles[WASTE].length ? "No redeal is left." : "Nothing is left to draw.");
    sound("draw");
    game.play("draw");
  }

  /** Move a piece to a pile, or with none named, to the best one. @param {number} piece @param {number} [target] */
  move(piece, target) {
    const game = this.game;
    const card = game?.faces[piece];
    if (!game || !card) return;
    const chosen = target ?? bestTarget(game.state, game.faces, piece);
    if (chosen === undefined || !this.targets(piece).includes(chosen))
      return this.#refuse(piece, whyNot(game, piece, target));
    sound(COLUMNS.includes(chosen) ? "move" : "home");
    game.play(notation(card, chosen));
  }

  /** @param {number} piece @param {string} reason */
  #refuse(piece, reason) {
    sound("refuse");
    toast(reason);
    for (const each of wantsCalm() ? [] : this.table.runFrom(piece)) {
      this.table.cards[each].animate({ transform: [0, -4, 4, -2, 0].map((x) => `translateX(${x}px)`) }, 240);
    }
  }
}

/** @param {LiveGame} game @param {number} piece @param {number} [target] */
function whyNot({ state, faces }, piece, target) {
  const name = cardName(faces[piece] ?? "");
  if (target === undefined) return `The ${name} has nowhere to go.`;
  if (!COLUMNS.includes(target))
    return `The ${name} cannot go up: a foundation takes its suit in order, one card at a time.`;
  const top = faces[state.piles[target].at(-1) ?? -1];
  if (!top) return "Only a king can fill an empty column.";
  return `The ${name} cannot go on the ${cardName(top)}: build down, in the other colour.`;
}
