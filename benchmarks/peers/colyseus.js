// Usage: node colyseus.js PORT [REDIS_URL]. With Redis, a move is stored before it is acknowledged.

import { Room, Server } from "@colyseus/core";
import * as schemas from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import Redis from "ioredis";
import { deal, play, progress, view } from "./klondike.js";

const [port, redisUrl] = process.argv.slice(2);
const redis = redisUrl && new Redis(redisUrl, { enableAutoPipelining: true });
const STORE_MOVE = `
  if redis.call('GET', KEYS[1]) or (redis.call('GET', KEYS[2]) or '') ~= ARGV[1] then return 0 end
  redis.call('SET', KEYS[2], ARGV[2])
  redis.call('RPUSH', KEYS[3], ARGV[3])
  return 1`;
if (redis) redis.defineCommand("storeMove", { numberOfKeys: 3, lua: STORE_MOVE });

// Colyseus 0.16 names a field's type, and later versions build it.
const { schema, t } = schemas;
const field = (type) => (t ? t[type]() : type);
const Standing = schema({
  status: field("string"),
  foundation: field("uint8"),
  faceDown: field("uint8"),
  moves: field("uint16"),
  score: field("int16"),
});
const RaceState = schema({ standings: t ? t.map(Standing) : { map: Standing } });

class Race extends Room {
  maxClients = 4;
  patchRate = 120; // the same delay as the Python server's standings, in place of the default 50 ms
  state = new RaceState();

  onCreate({ seed, draw }) {
    Object.assign(this, { seed, draw, startsAt: Date.now() });
    this.onMessage("move", (client, request) => {
      // A client may send ahead, and its moves must be stored in order.
      if (redis) client.userData.turn = client.userData.turn.then(() => this.move(client, request));
      else this.move(client, request);
    });
  }

  onJoin(client) {
    const game = deal(this.seed, this.draw);
    client.userData = { game, stored: "", log: [], turn: Promise.resolve() };
    this.state.standings.set(client.sessionId, Object.assign(new Standing(), progress(game)));
  }

  async move(client, request) {
    const seat = client.userData;
    if (!play(seat.game, request)) return client.send("error", "illegal move");
    const [now, record] = [progress(seat.game), `${Date.now() - this.startsAt},${request.move}`];
    if (redis) {
      const [id, stored] = [client.sessionId, JSON.stringify(Object.values(now))];
      const keys = [`closed:${this.roomId}`, `progress:${id}`, `moves:${id}`];
      if (!(await redis.storeMove(...keys, seat.stored, stored, record)))
        return client.send("error", "conflict");
      seat.stored = stored;
    } else seat.log.push(record);
    Object.assign(this.state.standings.get(client.sessionId), now);
    client.send("moved", { played: [request.move], game: view(seat.game) });
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("race", Race);
await server.listen(Number(port), "127.0.0.1");
console.log("listening");
