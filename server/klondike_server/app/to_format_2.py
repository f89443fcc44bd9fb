"""From format 1 to 2, in which a rename or a deletion can reach everything.

Games lose their copy of the name, and players gain indexes of their games and of the rooms that show them.
Documents are read as plain JSON, since the classes move on.
"""

from functools import partial

import orjson

from klondike_server.games import keys as game_keys
from klondike_server.players import keys as player_keys
from klondike_server.races import keys as race_keys
from klondike_server.records import keys as record_keys
from klondike_server.records.history import PASSING_INDEX_MS
from klondike_server.runtime import jobs
from klondike_server.runtime.changes import change_key
from klondike_server.runtime.keys import kind_of, last_part
from klondike_server.store import Store, ops
from klondike_server.store.ops import Op

KINDS = game_keys.game, race_keys.room, race_keys.chat


async def convert(store: Store, key: str) -> None:
    if kind_of(key) == "chat":
        await _convert_chat(store, key)
    else:
        await change_key(
            store, key, partial(_convert_game if kind_of(key) == "game" else _convert_room, store, key)
        )


async def _convert_game(store: Store, key: str, document: bytes | None) -> list[Op]:
    if document is None:
        return []
    game = orjson.loads(document)
    if game["player"].pop("name", None) is None:
        return []
    player_id = game["player"]["id"]
    if await store.score(record_keys.kept_games(player_id), game["id"]) is None:
        index = record_keys.passing_games(player_id)
        parts = [ops.rank(index, game["id"], game["starts_at"]), ops.expire(index, PASSING_INDEX_MS)]
        if not await store.get(player_keys.player(player_id)):  # format 1 left some of their games
            parts.append(jobs.schedule(player_id[:2], 0, "forget", player_id))
        await store.commit(parts)
    return [ops.amend(key, orjson.dumps(game))]


async def _convert_room(store: Store, key: str, document: bytes | None) -> list[Op]:
    if document is None:
        return []
    room = orjson.loads(document)
    race = room["race"] or {"entries": {}, "pacers": {}}
    named = {*room["seats"], *race["entries"]}
    for pacer in (*room["pacers"].values(), *race["pacers"].values()):
        if not pacer["level"] and "owner" not in pacer:
            game = await store.get(game_keys.game(pacer["player"]["id"].removeprefix("ghost-")))
            if game:
                pacer["owner"] = orjson.loads(game)["player"]["id"]
                named.add(pacer["owner"])
            else:
                pacer["owner"], pacer["player"]["name"] = None, "Former player (ghost)"
    await _note(store, named, room["code"])
    return [ops.amend(key, orjson.dumps(room))]


async def _convert_chat(store: Store, key: str) -> None:
    await _note(
        store, {orjson.loads(line)["player"]["id"] for line in await store.read_log(key)}, last_part(key)
    )


async def _note(store: Store, player_ids: set[str], code: str) -> None:
    """Index a room, and have a job mend what earlier renames and deletions left in it."""
    for player_id in player_ids:
        job = "rename" if await store.get(player_keys.player(player_id)) else "forget"
        await store.commit(
            [
                ops.rank(player_keys.named_in(player_id), code, 0),
                jobs.schedule(player_id[:2], 0, job, player_id),
            ]
        )
