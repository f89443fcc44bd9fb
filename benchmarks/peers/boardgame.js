// Usage: node boardgame.js PORT. Its default store, in memory.

import core from "boardgame.io/dist/cjs/core.js";
import server from "boardgame.io/dist/cjs/server.js";
import { deal, play, progress, view } from "./klondike.js";

const race = {
  name: "race",
  disableUndo: true,
  setup: ({ ctx }, { seed, draw }) => ({ games: ctx.playOrder.map(() => deal(seed, draw)) }),
  turn: { activePlayers: core.ActivePlayers.ALL },
  moves: {
    move: {
      move: ({ G, playerID }, request) => (play(G.games[playerID], request) ? undefined : core.INVALID_MOVE),
      client: false,
      redact: true,
      ignoreStaleStateID: true,
    },
  },
  playerView: ({ G, playerID }) => ({ game: view(G.games[playerID]), standings: G.games.map(progress) }),
};

const { app, run } = server.Server({ games: [race], origins: [] });
const listen = app.listen.bind(app);
app.listen = (port, ready) => listen(port, "127.0.0.1", ready); // it offers no other way to stay on loopback
await run(Number(process.argv[2]));
console.log("listening");
