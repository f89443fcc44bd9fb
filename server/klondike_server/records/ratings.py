"""Ratings. A race's changes are worked out and stored once, then applied to each player with a marker."""

from dataclasses import dataclass
from functools import partial

from openskill.models import PlackettLuce

from klondike_server.players.players import Players, Skill, StoredPlayer
from klondike_server.records.leaderboards import RATING_ENTRY, Leaderboard, Leaderboards
from klondike_server.runtime import documents, jobs, keys
from klondike_server.store import Store, ops
from klondike_server.store.ops import Op


@dataclass(slots=True)
class Contest:
    """A race among people, or among bots."""

    draw: int
    bots: bool
    #: By player.
    places: dict[str, int]
    #: By player: what to add to mu, and what to multiply sigma by. Changes like these can overlap.
    changes: dict[str, tuple[float, float]] | None = None

    def submit(self, game_id: str, now: int) -> list[Op]:
        """Return what stores the contest, under the id of one of its games."""
        return [
            ops.put(keys.contest(game_id), documents.encode(self)),
            jobs.schedule(game_id[:2], now, "rate", game_id),
        ]


class Ratings:
    def __init__(self, store: Store, players: Players, boards: Leaderboards) -> None:
        self._store = store
        self._players = players
        self._boards = boards

    async def rate(self, game_id: str) -> None:
        """The "rate" job."""
        key = keys.contest(game_id)
        while stored := await self._store.get(key):
            contest = documents.decode(Contest, stored)
            if contest.changes is None:
                contest.changes = await self._changes(contest)
                await self._store.commit([ops.expect(key, stored), ops.put(key, documents.encode(contest))])
                continue
            board = Leaderboard.of("rating", contest.draw, contest.bots)
            for player_id, change in contest.changes.items():
                await self._players.change(
                    player_id, partial(_apply, board, contest.draw, change), once=f"rate:{game_id}"
                )
                await self._boards.copy_best(board, player_id)
            await self._store.commit([ops.delete(key)])

    async def _changes(self, contest: Contest) -> dict[str, tuple[float, float]]:
        model = PlackettLuce()
        skills = []
        for player_id in contest.places:
            account = await self._players.read(player_id)
            skills.append(account.skills.get(str(contest.draw), Skill()) if account else Skill())
        rated = model.rate(
            [[model.rating(skill.mu, skill.sigma)] for skill in skills], ranks=list(contest.places.values())
        )
        return {
            player_id: (after.mu - before.mu, after.sigma / before.sigma)
            for player_id, before, (after,) in zip(contest.places, skills, rated, strict=True)
        }


def _apply(board: Leaderboard, draw: int, change: tuple[float, float], account: StoredPlayer) -> list[Op]:
    skill = account.skills.setdefault(str(draw), Skill())
    skill.mu += change[0]
    skill.sigma *= change[1]
    skill.races += 1
    account.kept = True
    return board.enter(account.player.id, RATING_ENTRY, -skill.rating)
