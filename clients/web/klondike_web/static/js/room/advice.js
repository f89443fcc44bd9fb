// What a player should know that the cards do not show.

/** @import {LiveGame} from "../game/live-game.js" */
/** @import {Seat} from "./seat.js" */
import { connection } from "../core/connection.js";
import { ordinal, raceTime } from "../core/format.js";
import { sentences, t } from "../core/words.js";

/** @param {Seat} seat @param {boolean} mayWatch */
export function advice(seat, mayWatch) {
  const { room, game: live } = seat;
  if (seat.isDealing) return "";
  if (live) return live.game.status === "playing" ? inPlay(seat, live) : afterwards(seat, live, mayWatch);
  if (room?.phase !== "racing") return seat.isSpectator ? t("You are watching.") : "";
  return sentences(
    t("You are watching."),
    mayWatch ? t("Choose a player to see their cards.") : t("The cards stay hidden until the race ends."),
  );
}

/** @param {Seat} seat @param {LiveGame} live */
function inPlay(seat, { game, rules }) {
  if (connection.status === "offline") return t("If the server is down, you get this time back.");
  const [withUndo, without] =
    seat.isSolo && seat.isHost
      ? [t("Undo, restart or take a new deal."), t("You can take a new deal.")]
      : [t("Undo, restart or resign."), t("You can resign.")];
  const ways = rules.undo ? withUndo : without;
  if (game.endgame === "unwinnable")
    return sentences(t("Every card is up, but this position cannot be won, so there is no Finish."), ways);
  if (game.stuck) return sentences(t("No useful move is left."), ways);
  return game.endgame === "unknown"
    ? t("Every card is up, but no win is proven yet, so there is no Finish. Play on.")
    : "";
}

/** @param {Seat} seat @param {LiveGame} live @param {boolean} mayWatch */
function afterwards({ room, own }, { game }, mayWatch) {
  const waits = room?.kind === "tournament" && !room.own_time && room.phase === "racing";
  const meanwhile = mayWatch
    ? t("Watch the others while they finish.")
    : waits && t("The deal ends when the others are done.");
  if (game.time_ms === null) return sentences(t("Your game is over."), meanwhile);
  const [place, time] = [(room?.kind === "race" && own?.place) || 1, raceTime(game.time_ms)];
  const result =
    place === 1
      ? t("You won in {time}!", { time })
      : t("You finished {place} in {time}!", { place: ordinal(place), time });
  return sentences(result, game.held_reason, meanwhile);
}

/** @param {Seat} seat @param {number} elapsedMs */
export function firstMoveWarning({ room, game: live }, elapsedMs) {
  const allowed = connection.welcome?.limits.first_move_s ?? 0;
  const isUntouched = live?.game.status === "playing" && live.game.seq + live.pending.length === 0;
  // In steps of five, since a screen reader speaks each change.
  const seconds = Math.min(Math.max(Math.floor((allowed - elapsedMs / 1000) / 5) * 5, 1), allowed);
  return room?.quick && isUntouched
    ? t("Make a move within {seconds} s, or your game ends.", { seconds })
    : "";
}
