// What a host can do about who is in the room.

/** @import {Player} from "protocol" */
/** @import {Seat} from "./seat.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { button, confirmed, dialog, toggle } from "../core/widgets.js";

/** @param {Player} player @param {Seat} seat */
export function removeButton(player, seat) {
  const isPacer = player.id.includes("-");
  const remove = async () => {
    const terms = h("p", {}, "They are kept out until you let them back. A game that they are playing ends.");
    if (isPacer || (await confirmed(`Remove ${player.name}?`, "Remove", terms)))
      await connection.ask("remove_player", { player: player.id });
  };
  return (
    seat.isHost &&
    ![seat.room?.host, seat.room?.owner].includes(player.id) &&
    button("✕", remove, { class: "quiet", "aria-label": `Remove ${player.name}`, "data-key": player.id })
  );
}

/** @param {Seat} seat */
export function hostButton(seat) {
  return (
    seat.isHost && !seat.isSolo && button("Host", () => openHostMenu(seat), { "aria-label": "Host options" })
  );
}

/** @param {Seat} seat */
export function openHostMenu(seat) {
  const { room } = seat;
  if (!room) return;
  const choice = (/** @type {string} */ label, /** @type {() => unknown} */ action) =>
    button(label, () => {
      menu.close();
      return action();
    });
  const handOver = async (/** @type {Player} */ player) => {
    if (
      await confirmed(`Make ${player.name} the host?`, "Make host", h("p", {}, "Only they can give it back."))
    )
      await connection.ask("make_host", { player: player.id });
  };
  const people = (room.seats ?? seat.standings.filter((row) => row.status !== "resigned"))
    .map(({ player }) => player)
    .filter(({ id }) => id !== room.host && !id.includes("-"));
  const rows = people.map((player) =>
    h(
      "li",
      {},
      h("bdi", { class: "name" }, player.name),
      choice("Make host", () => handOver(player)),
      removeButton(player, seat),
    ),
  );
  const since = connection.now() - 1000 * (connection.welcome?.limits.long_gone_s ?? 0);
  const gone = room.seats?.filter(({ away_since }) => away_since !== null && away_since <= since).length;
  const menu = dialog(
    "Host options",
    toggle("Lock the room", Boolean(room.locked), (locked) => connection.ask("lock_room", { locked })),
    rows.length > 0 && h("ul", { class: "people" }, ...rows),
    Boolean(gone) &&
      choice(`Free the seats of those long gone (${gone})`, () => connection.ask("free_seats")),
    Boolean(room.removed) &&
      choice(`Let removed players back (${room.removed})`, () => connection.ask("readmit")),
    room.phase === "racing" && choice("End the race", () => endRace(seat)),
    button("Close", () => menu.close(), { class: "quiet" }),
  );
  const stale = new AbortController();
  menu.addEventListener("close", () => stale.abort());
  connection.on("room", (next) => next.room.removed !== room.removed && menu.close(), stale.signal);
}

/** @param {Seat} seat */
export async function endRace(seat) {
  const terms =
    seat.room?.ranked &&
    h(
      "p",
      {},
      "Wins so far stand. Unless you have won, you lose to anyone who is still well into their game.",
    );
  if (await confirmed("End the race for everyone?", "End race", terms)) await connection.ask("end_race");
}
