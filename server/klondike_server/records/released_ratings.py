"""The "rate" job, for a race that the first release had ended but not finished rating when it was stopped."""

from dataclasses import dataclass
from functools import partial

from klondike_server.players.player import Skill, StoredPlayer
from klondike_server.records import keys
from klondike_server.records.leaderboards import RATING_ENTRY, Leaderboard, Leaderboards
from klondike_server.records.rating_model import Racer
from klondike_server.records.ratings import RatedRace
from klondike_server.runtime import documents
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services


@dataclass
class _Contest:
    draw: int
    bots: bool
    places: dict[str, int]
    #: By player: what to add to mu, and what to multiply sigma by. Some may have been applied.
    changes: dict[str, tuple[float, float]] | None = None


async def finish_rating(services: Services, leaderboards: Leaderboards, race_id: str) -> None:
    key = keys.released_contest(race_id)
    if (document := await services.store.get(key)) is None:
        return
    contest, parts = documents.decode(_Contest, document), [ops.expect(key, document), ops.delete(key)]
    leaderboard = Leaderboard("rating", contest.draw, contest.bots)
    for player_id, change in (contest.changes or {}).items():
        await services.players.change(player_id, partial(_apply, leaderboard, change), once=f"rate:{race_id}")
        await leaderboards.copy_best(leaderboard, player_id)
    if contest.changes is None:
        racers = [
            Racer(player_id, "", place, None, has_raced=True) for player_id, place in contest.places.items()
        ]
        parts += RatedRace("", contest.draw, contest.bots, services.clock.now(), racers).submit(race_id)
    await services.store.commit(parts)


def _apply(leaderboard: Leaderboard, change: tuple[float, float], stored: StoredPlayer) -> list[Op]:
    skill = stored.skills.setdefault(str(leaderboard.draw), Skill())
    skill.mu += change[0]
    skill.sigma *= change[1]
    skill.races += 1
    stored.kept = True
    return leaderboard.enter(stored.player.id, RATING_ENTRY, -skill.rating)
