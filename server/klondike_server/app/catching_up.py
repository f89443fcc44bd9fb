"""Bringing a database up to a live store that is newer, as after a restore.

The live store keeps a game for a day after the database has it, and that is what makes this possible.
"""

import asyncio

import sqlalchemy as sa

from klondike_server.database.tables import players
from klondike_server.games.result import results_of
from klondike_server.races.ended_race import RECORD_RACE, EndedRace
from klondike_server.races.race import RACE
from klondike_server.runtime import documents, jobs
from klondike_server.runtime.keys import kind_of, last_part
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services

_BATCH = 200


async def queue_missing_results(services: Services) -> int:
    """Return how many races and attempts the database lacks. Deletions that it missed are queued too."""
    listed = [info.key async for info in services.store.scan() if kind_of(info.key) in ("ended_race", "game")]
    count = 0
    for first in range(0, len(listed), _BATCH):
        found = await asyncio.gather(*(_job_for(services, key) for key in listed[first : first + _BATCH]))
        by_game = dict(filter(None, found))
        known = await services.database.read(results_of, list(by_game))
        due = [
            job for game_id, job in by_game.items() if game_id not in known or known[game_id].ended_at is None
        ]
        await asyncio.gather(*(services.store.commit([job]) for job in due))
        count += len(due)
    await _queue_missed_deletions(services)
    return count


async def _job_for(services: Services, key: str) -> tuple[str, Op] | None:
    """Return a game's id, and the job that would record it."""
    if kind_of(key) == "ended_race":
        race = await documents.read(services.store, EndedRace, key)
        if race is None:
            return None
        return race.games[0], jobs.schedule(race.games[0][:2], 0, RECORD_RACE, race.code, race.number)
    found = await services.games.live(game_id := last_part(key))
    if found and found[0].origin != RACE and found[1].status != "playing":
        return game_id, jobs.schedule(game_id[:2], 0, "attempt", game_id)
    return None


async def _queue_missed_deletions(services: Services) -> None:
    living = sa.select(players.c.id).where(~players.c.is_deleted)
    player_ids = await services.database.read(lambda db: db.scalars(living).all())
    for first in range(0, len(player_ids), _BATCH):
        few = player_ids[first : first + _BATCH]
        for player_id in set(few) - (await services.players.shown(few)).keys():
            await services.store.commit([jobs.schedule(player_id[:2], 0, "forget", player_id)])
