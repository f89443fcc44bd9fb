"""Stores that the first release wrote, with a race, a solo game and a daily attempt in play."""

import json
import shutil
import sqlite3
import time
from base64 import b64decode
from contextlib import closing

import redis

from tests.support.deals import DATA

FOLDER = DATA / "released"


def lay_out(store_settings):
    """Fill an empty store as the release left it a moment ago, and return what its players knew."""
    if "redis" in store_settings:
        with redis.from_url(store_settings["redis"]) as client:
            for entry in map(json.loads, (FOLDER / "redis-keys.jsonl").read_text().splitlines()):
                client.restore(entry["key"], entry["ttl_ms"], b64decode(entry["dump"]))
        return json.loads((FOLDER / "redis.json").read_text())
    known = json.loads((FOLDER / "sqlite.json").read_text())
    file = shutil.copy(FOLDER / "klondike.sqlite3", store_settings["data_dir"])
    with closing(sqlite3.connect(file)) as db, db:  # expiries are instants on the real clock
        db.execute("UPDATE expiries SET at = at + ?", [int(time.time() * 1000) - known["written_at"]])
    return known
