"""Ratings. A race's changes are worked out and stored once, then applied to each player with a marker."""

from dataclasses import dataclass
from functools import partial

from openskill.models import PlackettLuce

from klondike_server.play.services import Services
from klondike_server.players.player import Skill, StoredPlayer
from klondike_server.records import keys
from klondike_server.records.leaderboards import RATING_ENTRY, Leaderboard, Leaderboards
from klondike_server.runtime import documents, jobs
from klondike_server.store import ops
from klondike_server.store.ops import Op


@dataclass
class RatedRace:
    """A race among people, or among bots."""

    draw: int
    bots: bool
    #: By player.
    places: dict[str, int]
    #: By player: what to add to mu, and what to multiply sigma by. Changes like these can overlap.
    changes: dict[str, tuple[float, float]] | None = None

    def submit(self, game_id: str, now: int) -> list[Op]:
        """Return what stores the race, under the id of one of its games."""
        return [
            ops.put(keys.rated_race(game_id), documents.encode(self)),
            jobs.schedule(game_id[:2], now, "rate", game_id),
        ]


class Ratings:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._players = services.players
        self._leaderboards = Leaderboards(services)

    async def rate(self, game_id: str) -> None:
        """The "rate" job."""
        key = keys.rated_race(game_id)
        while document := await self._store.get(key):
            race = documents.decode(RatedRace, document)
            if race.changes is None:
                race.changes = await self._changes(race)
                await self._store.commit([ops.expect(key, document), ops.put(key, documents.encode(race))])
                continue
            leaderboard = Leaderboard("rating", race.draw, race.bots)
            for player_id, change in race.changes.items():
                await self._players.change(
                    player_id, partial(_apply, leaderboard, race.draw, change), once=f"rate:{game_id}"
                )
                await self._leaderboards.copy_best(leaderboard, player_id)
            await self._store.commit([ops.delete(key)])

    async def _changes(self, race: RatedRace) -> dict[str, tuple[float, float]]:
        model = PlackettLuce()
        skills = []
        for player_id in race.places:
            stored = await self._players.read(player_id)
            skills.append(stored.skills.get(str(race.draw), Skill()) if stored else Skill())
        rated = model.rate(
            [[model.rating(skill.mu, skill.sigma)] for skill in skills], ranks=list(race.places.values())
        )
        return {
            player_id: (after.mu - before.mu, after.sigma / before.sigma)
            for player_id, before, (after,) in zip(race.places, skills, rated, strict=True)
        }


def _apply(
    leaderboard: Leaderboard, draw: int, change: tuple[float, float], stored: StoredPlayer
) -> list[Op]:
    skill = stored.skills.setdefault(str(draw), Skill())
    skill.mu += change[0]
    skill.sigma *= change[1]
    skill.races += 1
    stored.kept = True
    return leaderboard.enter(stored.player.id, RATING_ENTRY, -skill.rating)
