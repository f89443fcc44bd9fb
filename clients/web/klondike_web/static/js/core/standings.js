// Making whole lists of the changes that travel in their place.

/** @import {ServerMessage, Standing} from "protocol" */

/** One for each socket. Every message must pass through it, in order. */
export class StandingsReader {
  /** @type {Standing[]} */
  #rows = [];

  /** @param {ServerMessage} message @returns {ServerMessage} */
  whole(message) {
    if (message.type !== "standings_changed") {
      if ("standings" in message && "race" in message) this.#rows = message.standings;
      return message;
    }
    const { code, race, rows, places, progress, total, room, game = null } = message;
    const standings = (rows ?? this.#rows).map((row, index) => {
      const old = typeof row === "number" ? this.#rows[row] : row;
      return { ...old, place: places?.[index] ?? old.place };
    });
    for (const { row, ...fields } of progress) Object.assign(standings[row], fields);
    this.#rows = standings;
    return room
      ? { type: "room", code, race, standings, room, game }
      : { type: "standings", code, race, standings, total };
  }
}
