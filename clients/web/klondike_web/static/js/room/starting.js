// The ways into a game that several screens offer.

/** @import {Fields} from "../../kit/connection.js" */
import { connection } from "../core/connection.js";
import { go } from "../core/router.js";
import { allowChime } from "../core/sound.js";

/** Make a room of one and deal at once. @param {Fields<"create_room">} settings @param {{replace?: boolean}} options */
export async function playSolo(settings, options = {}) {
  const alone = { max_players: 1, countdown_s: 0, time_limit_s: null };
  const { code } = await connection.ask("create_room", { ...alone, ...settings });
  await connection.ask("start");
  go(`/r/${code}?solo`, options);
}

/** @param {number} draw */
export function raceNow(draw) {
  allowChime();
  go(`/quick?draw=${draw}`);
}
