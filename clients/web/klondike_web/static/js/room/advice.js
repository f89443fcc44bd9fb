// What a player should know that the cards do not show.

/** @import {Seat} from "./seat.js" */
import { connection } from "../core/connection.js";
import { ordinal, raceTime } from "../core/format.js";

/** @param {Seat} seat @param {boolean} mayWatch */
export function advice(seat, mayWatch) {
  const { room, game: live } = seat;
  if (!live) {
    const why = mayWatch
      ? "Choose a player to see their cards."
      : "The cards stay hidden until the race ends.";
    return room?.phase === "racing"
      ? `You are watching. ${why}`
      : seat.isSpectator
        ? "You are watching."
        : "";
  }
  const { game } = live;
  const place = (room?.kind === "race" && seat.own?.place) || 1;
  const waits = room?.kind === "tournament" && !room.own_time && room.phase === "racing";
  const meanwhile = mayWatch
    ? " Watch the others while they finish."
    : waits
      ? " The deal ends when the others are done."
      : "";
  if (game.time_ms !== null)
    return `You ${place > 1 ? `finished ${ordinal(place)}` : "won"} in ${raceTime(game.time_ms)}! ${game.held_reason ?? ""}${meanwhile}`.trim();
  if (game.status !== "playing") return `Your game is over.${meanwhile}`;
  const last = seat.isSolo && seat.isHost ? "take a new deal" : "resign";
  const ways = live.rules.undo ? `Undo, restart or ${last}.` : `You can ${last}.`;
  if (game.endgame === "unwinnable")
    return `Every card is up, but this position cannot be won, so there is no Finish. ${ways}`;
  if (game.endgame === "unknown")
    return "Every card is up, but no win is proven yet, so there is no Finish. Play on.";
  return game.stuck ? `No useful move is left. ${ways}` : "";
}

/** @param {Seat} seat @param {number} elapsedMs */
export function firstMoveWarning({ room, game: live }, elapsedMs) {
  const allowed = connection.welcome?.limits.first_move_s ?? 0;
  const isUntouched = live?.game.status === "playing" && live.game.seq + live.pending.length === 0;
  // In steps of five, since a screen reader speaks each change.
  const left = Math.min(Math.max(Math.floor((allowed - elapsedMs / 1000) / 5) * 5, 1), allowed);
  return room?.quick && isUntouched ? `Make a move within ${left} s, or your game ends.` : "";
}
