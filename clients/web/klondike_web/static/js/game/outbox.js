// Moves that the server has not yet stored, kept so that a reload or a closed page loses none.

import { SITE_PATH } from "../core/site.js";

/** @param {string} gameId */
const keyOf = (gameId) => `klondike${SITE_PATH} outbox ${gameId}`;

/** @param {string} gameId @param {number} seq that the first was made on @param {string[]} moves */
export function keepUnsent(gameId, seq, moves) {
  try {
    if (moves.length > 0) localStorage.setItem(keyOf(gameId), JSON.stringify({ seq, moves }));
    else localStorage.removeItem(keyOf(gameId));
  } catch {} // with storage blocked, they last as long as the page
}

/** Return those that follow a game's stored moves. @param {string} gameId @param {number} seq @returns {string[]} */
export function unsent(gameId, seq) {
  try {
    const kept = JSON.parse(localStorage.getItem(keyOf(gameId)) ?? "null");
    return kept && kept.seq <= seq ? kept.moves.slice(seq - kept.seq) : [];
  } catch {
    return [];
  }
}
