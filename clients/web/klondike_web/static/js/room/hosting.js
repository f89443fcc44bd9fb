// What a host can do about who is in the room.

/** @import {Player} from "protocol" */
/** @import {Seat} from "./seat.js" */
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { draw } from "../core/draw.js";
import { nameOf } from "../core/people.js";
import { button, closeButton, confirmed, dialog, toggle } from "../core/widgets.js";
import { t } from "../core/words.js";

/** @param {Player} player @param {Seat} seat */
export function removeButton({ id, name }, seat) {
  const remove = async () => {
    const terms = t("They are kept out until you let them back. A game that they are playing ends.");
    if (id.includes("-") || (await confirmed(t("Remove {name}?", { name }), t("Remove"), terms)))
      await connection.ask("remove_player", { player: id });
  };
  return (
    seat.isHost &&
    ![seat.room?.host, seat.room?.owner].includes(id) &&
    button("✕", remove, { class: "quiet more", "aria-label": t("Remove {name}", { name }) })
  );
}

/** @param {Seat} seat */
export function hostButton(seat) {
  return (
    seat.isHost &&
    !seat.isSolo &&
    button(t("Host"), () => openHostMenu(seat), { "aria-label": t("Host options") })
  );
}

/** @param {Seat} seat */
function openHostMenu(seat) {
  const [options, closed] = [h("div", { class: "stack" }), new AbortController()];
  const show = () => draw(options, ...hostOptions(seat, () => menu.close()));
  const removed = seat.room?.removed;
  show();
  const menu = dialog(t("Host options"), options, closeButton(t("Close"), { class: "quiet" }));
  menu.addEventListener("close", () => closed.abort());
  connection.on(
    "room",
    (next) => (seat.isHost && next.room.removed === removed ? show() : menu.close()),
    closed.signal,
  );
}

/** @param {Seat} seat @param {() => void} close */
function hostOptions(seat, close) {
  const { room } = seat;
  if (!room) return [];
  const choice = (/** @type {string} */ label, /** @type {() => unknown} */ action) =>
    button(label, () => {
      close();
      return action();
    });
  const handOver = async (/** @type {Player} */ { id, name }) => {
    if (
      await confirmed(t("Make {name} the host?", { name }), t("Make host"), t("Only they can give it back."))
    )
      await connection.ask("make_host", { player: id });
  };
  const rows = (room.seats ?? seat.standings.filter((row) => row.status !== "resigned"))
    .map(({ player }) => player)
    .filter(({ id }) => id !== room.host && !id.includes("-"))
    .map((player) =>
      h(
        "li",
        { "data-key": player.id },
        nameOf(player),
        choice(t("Make host"), () => handOver(player)),
        removeButton(player, seat),
      ),
    );
  const since = connection.now() - 1000 * (connection.welcome?.limits.long_gone_s ?? 0);
  const gone = room.seats?.filter(({ away_since }) => away_since !== null && away_since <= since).length ?? 0;
  return [
    toggle(t("Lock the room"), Boolean(room.locked), (locked) => connection.ask("lock_room", { locked })),
    rows.length > 0 && h("ul", { class: "people wrapping" }, ...rows),
    gone > 0 &&
      choice(t("Free the seats of those long gone ({number})", { number: gone }), () =>
        connection.ask("free_seats"),
      ),
    Boolean(room.removed) &&
      choice(t("Let removed players back ({number})", { number: room.removed ?? 0 }), () =>
        connection.ask("readmit"),
      ),
    room.phase === "racing" && choice(t("End the race"), () => endRace(seat)),
  ];
}

/** @param {Seat} seat */
export async function endRace(seat) {
  const terms =
    seat.room?.ranked &&
    t("Wins so far stand. Unless you have won, you lose to anyone who is still well into their game.");
  if (await confirmed(t("End the race for everyone?"), t("End race"), terms))
    await connection.ask("end_race");
}
