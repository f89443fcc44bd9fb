// Saying what happens at a table: the player's own moves to a screen reader, and the others' finishes and words.

/** @import {Events} from "protocol" */
/** @import {LiveGame} from "../game/live-game.js" */
/** @import {Seat} from "./seat.js" */
import { connection } from "../core/connection.js";
import { cardName, moveName, ordinal, raceTime } from "../core/format.js";
import { announce, toast } from "../core/notices.js";
import { isOwn } from "../core/people.js";
import { plural, sentences, t } from "../core/words.js";
import { WASTE } from "../game/piles.js";

export class Narrator {
  #seq = -1;
  #known;

  /** @param {LiveGame} live */
  constructor(live) {
    this.live = live;
    this.#known = new Set(live.faces);
  }

  /** Say what was stored, and which cards it brought to light. */
  catchUp() {
    const { game, state, faces, pending, lastPlayed } = this.live;
    if (game.seq === this.#seq || pending.length > 0) return;
    const top = faces[state.piles[WASTE].at(-1) ?? -1];
    const turned = game.board.tableau.flatMap((column) => column.up).filter((card) => !this.#known.has(card));
    announce(
      sentences(
        lastPlayed
          ? lastPlayed !== "draw" && t("{move}.", { move: moveName(lastPlayed) })
          : t("The cards are dealt."),
        ...turned.map((card) => t("Turned over the {card}.", { card: cardName(card) })),
        top ? t("Waste: {card}.", { card: cardName(top) }) : t("Waste: empty."),
      ),
    );
    [this.#seq, this.#known] = [game.seq, new Set(faces)];
  }
}

/** @param {Seat} seat @param {() => boolean} isChatInSight @param {AbortSignal} signal */
export function tellOfOthers(seat, isChatInSight, signal) {
  /**
   * @template {"auto_finish" | "player_finished" | "chat"} Type
   * @param {Type} type @param {(message: Events[Type]) => unknown} listener
   */
  const hear = (type, listener) =>
    connection.on(
      type,
      (message) => message.code === seat.code && !isOwn(message) && listener(message),
      signal,
    );
  let cardsLeft = 0;
  hear("auto_finish", ({ cards }) => {
    cardsLeft = cards;
  });
  hear("player_finished", ({ player: { name }, place, time_ms, held }) => {
    const result = held
      ? t("awaiting review")
      : t("{place} in {time}", { place: ordinal(place), time: raceTime(time_ms) });
    toast(
      cardsLeft
        ? plural(
            "{name} pressed Finish with {count} card to go: {result}",
            "{name} pressed Finish with {count} cards to go: {result}",
            cardsLeft,
            { name, result },
          )
        : t("{name} finished: {result}", { name, result }),
    );
    cardsLeft = 0;
  });
  hear("chat", ({ player: { name }, text }) =>
    (isChatInSight() ? announce : toast)(t("{name}: {text}", { name, text })),
  );
}
