"""From format 2 to 3, in which results are rows in a database.

The copies that the live store held are deleted last, when nothing needs them any more.
"""

import asyncio
from functools import partial
from typing import Any

import orjson

from klondike_server.app.migrations import old_games, old_ratings
from klondike_server.runtime.changes import change_key
from klondike_server.runtime.clock import DAY
from klondike_server.runtime.keys import KeyKind, by_name, kind_of, last_part
from klondike_server.store import ops
from klondike_server.store.base import KeyInfo
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services

_DROPPED_KINDS = (
    *("board", "entries", "boards", "kept", "passing", "recent", "won", "struck", "held", "results"),
    *("duels", "booked", "ratings", "balances", "contest", "outcome", "rivalries", "past_race", "club_races"),
    "next_seed",
)
_DROPPED_JOBS = "result", "revise", "rating", "rate", "club_race"


def _without_format_1(key: str, stored: bytes | None) -> list[Op]:
    """Format 2 left these as they were, and allowed for them whenever it read one."""
    if stored is None:
        return []
    old = orjson.loads(stored)
    if kind_of(key) == "progress":  # a commit expects its very bytes, and it has more fields now
        old = list(old_games.progress_of(old))
    elif kind_of(key) == "room":
        old["was_listed"] = bool(old.get("listed_as"))
        old["owner"] = old.get("owner") or old["host"]
        if race := old["race"]:
            old_games.explain(race["deal"])
            until = min(filter(None, (race["ended_at"], race["ends_at"])), default=None)
            race["pacers_until_ms"] = until and until - race["starts_at"]
    elif old.get("progress"):
        old["progress"] = list(old_games.progress_of(old["progress"]))
    elif old.get("hold") is True:
        old["hold"] = "pace"
    return [ops.amend(key, orjson.dumps(old))]


async def _convert_documents(services: Services, found: list[KeyInfo]) -> None:
    await asyncio.gather(
        *(change_key(services.store, info.key, partial(_without_format_1, info.key)) for info in found)
    )


async def _convert_stream_links(services: Services, found: list[KeyInfo]) -> None:
    """Format 2 did not record who made a link. One that works for a private club becomes its owner's."""
    store = services.store

    async def document(kind: str, name: str) -> dict[str, Any]:
        return dict(orjson.loads(await store.get(KeyKind(kind, by_name)(name)) or b"{}"))

    for info in found:
        code = last_part(info.key)
        subject = await document("tournament", code) or await document("room", code)
        club = await document("club", subject.get("club") or "")
        if key := await store.get(info.key):
            links = {"makers": {key.decode(): club["owner"] if club and not club["is_open"] else ""}}
            saved = ops.put(KeyKind("stream_links", by_name)(code), orjson.dumps(links), 30 * DAY)
            await store.commit([saved, ops.delete(info.key)])


async def _drop(services: Services, found: list[KeyInfo]) -> None:
    async def drop(key: str) -> None:
        if kind_of(key) != "jobs":
            await services.store.commit([ops.delete(key)])
        elif done := [job for job, _ in await services.store.whole(key) if job.split()[0] in _DROPPED_JOBS]:
            await services.store.commit([ops.unrank(key, job) for job in done])

    await asyncio.gather(*(drop(info.key) for info in found))


STEPS = [
    (("room", "report", "action", "progress"), _convert_documents),
    (("contest",), old_ratings.convert_contests),
    (("game",), old_games.convert_games),
    (("past_race",), old_games.convert_races),
    (("results",), old_games.convert_tournament_results),
    (("duels",), old_ratings.convert_duels),
    (("player",), old_ratings.convert_players),
    (("stream_of",), _convert_stream_links),
    (("jobs", *_DROPPED_KINDS), _drop),
]
