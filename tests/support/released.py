"""Stores that releases really wrote, with games of each kind in play."""

import json
import shutil
import sqlite3
import time
from base64 import b64decode
from contextlib import closing

import redis

from klondike_server.app.settings import Settings
from klondike_server.games import keys as game_keys
from klondike_server.players import keys as player_keys
from klondike_server.runtime.keys import KeyKind, by_id
from klondike_server.store import ops
from tests.support.deals import DATA


def lay_out(store_settings, data_format=1):
    """Fill an empty store as the release left it a moment ago, and return what its players knew."""
    folder = DATA / f"format-{data_format}"
    if "redis" in store_settings:
        with redis.from_url(store_settings["redis"]) as client:
            for entry in map(json.loads, (folder / "redis-keys.jsonl").read_text().splitlines()):
                client.restore(entry["key"], entry["ttl_ms"], b64decode(entry["dump"]))
        return json.loads((folder / "redis.json").read_text())
    known = json.loads((folder / "sqlite.json").read_text())
    file = shutil.copy(folder / "klondike.sqlite3", store_settings["data_dir"])
    with closing(sqlite3.connect(file)) as db, db:  # expiries are instants on the real clock
        db.execute("UPDATE expiries SET at = at + ?", [int(time.time() * 1000) - known["written_at"]])
    return known


async def delete_as_it_did(store_settings, player_id):
    """Remove a player, and their kept and recent games. The release left all else."""
    kept, recent = KeyKind("kept", by_id), KeyKind("recent", by_id)
    store = Settings(**store_settings).store()
    await store.open()
    games = [game_id for game_id, _ in await store.whole(kept(player_id))]
    games += [game_id.decode() for game_id in await store.read_log(recent(player_id))]
    own = [player_keys.player, player_keys.rooms_of, kept, recent]
    for key in [*map(game_keys.game, games), *(kind(player_id) for kind in own)]:
        await store.commit([ops.delete(key)])
    await store.close()
