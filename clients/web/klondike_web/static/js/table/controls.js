// What a player can mean, whichever way they say it.

/** @import {LiveGame} from "../game/live-game.js" */
/** @import {Table} from "./table.js" */
import { cardName } from "../core/format.js";
import { wantsCalm } from "../core/preferences.js";
import { sound } from "../core/sound.js";
import { announce, toast } from "../core/widgets.js";
import { bestTarget, COLUMNS, canDraw, notation, targets } from "../game/piles.js";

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
    if (!this.game) return;
    if (!canDraw(this.game.state)) return announce("Nothing is left to draw.");
    sound("draw");
    this.game.play("draw");
  }

  /** Move a piece to a pile, or with none named, to the best one. @param {number} piece @param {number} [target] */
  move(piece, target) {
    const game = this.game;
    const card = game?.faces[piece];
    if (!game || !card) return;
    const chosen = target ?? bestTarget(game.state, game.faces, piece);
    if (chosen === undefined || !this.targets(piece).includes(chosen))
      return this.#refuse(piece, card, target !== undefined);
    sound(COLUMNS.includes(chosen) ? "move" : "home");
    game.play(notation(card, chosen));
  }

  /** @param {number} piece @param {string} card @param {boolean} isAimed */
  #refuse(piece, card, isAimed) {
    sound("refuse");
    (wantsCalm() ? toast : announce)(
      `The ${cardName(card)} ${isAimed ? "cannot go there" : "has nowhere to go"}.`,
    );
    for (const each of wantsCalm() ? [] : this.table.runFrom(piece)) {
      this.table.cards[each].animate({ transform: [0, -4, 4, -2, 0].map((x) => `translateX(${x}px)`) }, 240);
    }
  }
}
