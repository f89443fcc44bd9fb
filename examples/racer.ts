// A typed bot on the JavaScript kit. See docs/outside.md. Usage: node racer.js SERVER ROOM

import { Client, Refusal } from "klondike-client";
import type { Game } from "klondike-client/protocol";

declare const process: { argv: string[] };

const MOST_MOVES = 60;

/** Send up whatever can go, and otherwise draw. */
function choose(game: Game): string | undefined {
  if (game.can_finish) return "finish";
  return game.legal?.find((move) => move.endsWith(" f")) ?? game.legal?.find((move) => move === "draw");
}

const [server, room] = process.argv.slice(2);
const client = await Client.connect(server, { name: "Racer", bot: true, legal_moves: true });
client.on("player_finished", ({ player, place }) => console.log(`${player.name} came ${place}.`));
await client.join(room);
console.log("Seated.");

let game = await client.dealt();
try {
  while (game.status === "playing" && game.seq < MOST_MOVES) {
    const move = choose(game);
    if (move === undefined) break;
    game = (await client.move(move)).game;
    console.log(`Move ${game.seq}: ${move}`);
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  if (game.status === "playing") await client.resign();
} catch (error) {
  if (!(error instanceof Refusal && error.code === "wrong_phase")) throw error; // else time ran out
}
for (const row of await client.raceOver()) console.log(`${row.place}. ${row.player.name}, ${row.moves} moves`);
client.close();
