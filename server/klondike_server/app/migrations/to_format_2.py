"""From format 1 to 2, in which a rename or a deletion can reach everything.

Games lose their copy of the name, and players gain an index of the rooms that show them.
"""

import asyncio
from functools import partial

import orjson

from klondike_server.games import keys as game_keys
from klondike_server.players import keys as player_keys
from klondike_server.runtime import jobs
from klondike_server.runtime.changes import change_key
from klondike_server.runtime.keys import kind_of, last_part
from klondike_server.store import Store, ops
from klondike_server.store.base import KeyInfo
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services


async def _convert(services: Services, found: list[KeyInfo]) -> None:
    async def convert(store: Store, key: str) -> None:
        if kind_of(key) == "chat":
            await _convert_chat(store, key)
        elif kind_of(key) == "room":
            await change_key(store, key, partial(_convert_room, store, key))
        else:
            await change_key(store, key, partial(_convert_game, key))

    await asyncio.gather(*(convert(services.store, info.key) for info in found))


def _convert_game(key: str, document: bytes | None) -> list[Op]:
    if document is None:
        return []
    game = orjson.loads(document)
    if game["player"].pop("name", None) is None:
        return []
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


STEPS = [(("game", "room", "chat"), _convert)]
