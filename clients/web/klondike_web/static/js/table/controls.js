// What a player can mean, whichever way they say it. Whatever they mean is done, or they are told why not.

/** @import {Faces, Piles} from "../game/piles.js" */
/** @import {Table} from "./table.js" */
import { cardName } from "../core/format.js";
import { toast } from "../core/notices.js";
import { wantsCalm } from "../core/preferences.js";
import { sound } from "../core/sound.js";
import { t } from "../core/words.js";
import { bestTarget, COLUMNS, canDraw, notation, targets, WASTE } from "../game/piles.js";

/** @typedef {{state: Piles, faces: Faces, isInPlay: boolean, isPredictable: boolean, play: (move: string) => void}} Playable */

export class Controls {
  /** What waits for the server to say how the cards lie, in the order it was meant.
   * @type {{game: Playable, isReady: () => boolean, act: () => void}[]} */
  #waiting = [];

  /** @param {Table} table @param {() => Playable | null} current the game on the table, if it is the player's own */
  constructor(table, current) {
    this.table = table;
    this.current = current;
  }

  get game() {
    const game = this.current();
    return game?.isInPlay ? game : null;
  }

  /** @param {number} piece */
  targets(piece) {
    return this.game ? targets(this.game.state, this.game.faces, piece) : [];
  }

  /** Act once all that was meant before is done, and the game is ready. @param {() => void} act */
  inTurn(act, isReady = () => true) {
    if (this.game) this.#waiting.push({ game: this.game, isReady, act });
    this.catchUp();
  }

  /** Call it whenever the game has changed. */
  catchUp() {
    this.#waiting = this.#waiting.filter(({ game }) => game === this.game);
    while (this.#waiting[0]?.isReady()) this.#waiting.shift()?.act();
  }

  draw() {
    const game = this.game;
    if (!game) return;
    this.inTurn(() => {
      if (game.isPredictable && !canDraw(game.state))
        return toast(
          game.state.piles[WASTE].length ? t("No redeal is left.") : t("Nothing is left to draw."),
        );
      sound("draw");
      game.play("draw");
    });
  }

  /** Move a piece to a pile, or with none named, to the best one. @param {number} piece @param {number} [target] */
  move(piece, target) {
    const game = this.game;
    if (!game) return;
    const card = game.faces[piece];
    if (!card) return this.refuse(piece, t("That card is still on its way."));
    this.inTurn(
      () => this.#moveCard(game, card, target),
      () => game.isPredictable,
    );
  }

  /** Whether a tap would send a piece to its foundation. @param {number} piece */
  goesUp(piece) {
    return this.targets(piece).some((pile) => !COLUMNS.includes(pile));
  }

  /** @param {Playable} game @param {string} card @param {number} [target] */
  #moveCard(game, card, target) {
    const piece = game.faces.indexOf(card);
    if (piece < 0) return toast(t("That card is not face up."));
    const chosen = target ?? bestTarget(game.state, game.faces, piece);
    if (chosen === undefined || !this.targets(piece).includes(chosen))
      return this.refuse(piece, whyNot(game, cardName(card), target));
    sound(COLUMNS.includes(chosen) ? "move" : "home");
    game.play(notation(card, chosen));
  }

  /** @param {number} piece @param {string} reason */
  refuse(piece, reason) {
    sound("refuse");
    toast(reason);
    for (const each of wantsCalm() ? [] : this.table.runFrom(piece)) {
      this.table.cards[each].animate({ transform: [0, -4, 4, -2, 0].map((x) => `translateX(${x}px)`) }, 240);
    }
  }
}

/** @param {Playable} game @param {string} card its name @param {number} [target] */
function whyNot({ state, faces }, card, target) {
  // Translators: {card} is a name with no article, such as "queen of hearts".
  if (target === undefined) return t("The {card} has nowhere to go.", { card });
  if (!COLUMNS.includes(target))
    return t("The {card} cannot go up: a foundation takes its suit in order, one card at a time.", { card });
  const top = faces[state.piles[target].at(-1) ?? -1];
  if (!top) return t("Only a king can fill an empty column.");
  return t("The {card} cannot go on the {other}: build down, in the other colour.", {
    card,
    other: cardName(top),
  });
}
