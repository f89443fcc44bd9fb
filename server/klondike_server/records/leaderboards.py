"""Reading leaderboards."""

from array import array
from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import sqlalchemy as sa

from klondike_protocol import dicts
from klondike_server.database.tables import boards, entries, ratings
from klondike_server.games.progress import Progress
from klondike_server.games.result import Result, results_of
from klondike_server.games.standings import places, standing
from klondike_server.players.player import Player
from klondike_server.records.boards import Leaderboard
from klondike_server.records.rating_model import Skill
from klondike_server.runtime.uptime import Uptime
from klondike_server.wiring.services import Services

Row = dicts.Standing | dicts.Rating

_NO_WIN = Progress(foundation=52).sort_key
_TIMES_KEPT = 8

_PLAYERS = sa.bindparam("players", expanding=True, type_=sa.Text)
_SIZE = sa.select(boards.c.size).where(boards.c.name == sa.bindparam("board"))
_SKILLS = sa.select(ratings.c.player, ratings.c.skill).where(
    ratings.c.player.in_(_PLAYERS), ratings.c.draw == sa.bindparam("draw")
)


@dataclass(slots=True)
class Page:
    rows: list[Row]
    total: int
    #: By player: the rows of those who look at it, wherever on the leaderboard they are.
    own: dict[str, Row] = field(default_factory=dict)


class _Statements:
    """Building a statement costs more than running it, so each is built once."""

    def __init__(self, signed_in_only: bool) -> None:
        on_board = [
            entries.c.board == sa.bindparam("board"),
            *([entries.c.signed_in] if signed_in_only else []),
        ]
        self.size = sa.select(sa.func.count()).where(*on_board) if signed_in_only else _SIZE
        self.ahead = sa.select(sa.func.count()).where(
            *on_board, entries.c.sort_key < sa.bindparam("sort_key")
        )
        self.tied_before = sa.select(sa.func.count()).where(
            *on_board,
            entries.c.sort_key == sa.bindparam("sort_key"),
            entries.c.player < sa.bindparam("player"),
        )
        # The page is found in the index alone, however deep it lies.
        in_order = sa.select(entries.c.player).where(*on_board).order_by(entries.c.sort_key, entries.c.player)
        self.page = in_order.limit(sa.bindparam("limit")).offset(sa.bindparam("offset"))
        self.among = sa.select(entries.c.sort_key, entries.c.player, entries.c.game).where(
            entries.c.player.in_(_PLAYERS), *on_board
        )


_statements = cache(_Statements)


class _Ranking:
    """One leaderboard, or with ``members`` a club's part of it, inside one transaction."""

    def __init__(
        self, db: sa.Connection, board: Leaderboard, signed_in_only: bool, members: Collection[str] | None
    ):
        self._db, self._name, self._sql = db, board.name, _statements(signed_in_only)
        self._members = None if members is None else self._among(members)

    def _run(self, statement: sa.Select[Any], **values: object) -> sa.CursorResult[Any]:
        return self._db.execute(statement, {"board": self._name, **values})

    def _among(self, player_ids: Collection[str]) -> list[tuple[int, str, str]]:
        found = self._run(self._sql.among, players=list(player_ids)).all() if player_ids else []
        return sorted(map(tuple, found))

    def size(self) -> int:
        return len(self._members) if self._members is not None else self._run(self._sql.size).scalar() or 0

    def place_of(self, sort_key: int) -> int:
        if self._members is not None:
            return bisect_left(self._members, (sort_key,)) + 1
        return int(self._run(self._sql.ahead, sort_key=sort_key).scalar_one()) + 1

    def page(self, offset: int, limit: int) -> list[tuple[int, str, str]]:
        """Return each entry's place, player and game."""
        if self._members is not None:
            listed = self._members[offset : offset + limit]
        else:
            listed = self._among(self._run(self._sql.page, offset=offset, limit=limit).scalars().all())
        # Those at the top of a page may be tied with some on the page before.
        top = self._place_at(offset, *listed[0][:2]) if listed and offset else 1
        placed = zip(listed, places([entry[0] for entry in listed]), strict=True)
        return [(top if place == 1 else offset + place, player, game) for (_, player, game), place in placed]

    def _place_at(self, offset: int, sort_key: int, player_id: str) -> int:
        if self._members is not None:
            return self.place_of(sort_key)
        return (
            offset
            + 1
            - int(self._run(self._sql.tied_before, sort_key=sort_key, player=player_id).scalar_one())
        )

    def entries_of(self, player_ids: set[str]) -> list[tuple[int, str, str]]:
        found = self._among(player_ids) if self._members is None else self._members
        return [
            (self.place_of(sort_key), player, game)
            for sort_key, player, game in found
            if player in player_ids
        ]


class Leaderboards:
    def __init__(self, services: Services) -> None:
        self._database = services.database
        self._players = services.players
        self._uptime = services.uptime
        self._need_sign_in = services.boards_need_sign_in
        self._times: dict[tuple[Leaderboard, int | None], Sequence[int]] = {}

    def is_reserved(self, board: Leaderboard) -> bool:
        return self._need_sign_in and not board.bots

    async def page(
        self,
        board: Leaderboard,
        offset: int,
        limit: int,
        *,
        members: Collection[str] | None = None,
        viewers: Collection[str] = (),
    ) -> Page:
        def read(db: sa.Connection) -> tuple[list[Any], list[Any], dict[str, Any], int]:
            ranking = _Ranking(db, board, self.is_reserved(board), members)
            listed = ranking.page(offset, limit)
            others = ranking.entries_of(set(viewers) - {player_id for _, player_id, _ in listed})
            return listed, others, _subjects(db, board, listed + others), ranking.size()

        listed, others, subjects, total = await self._database.read(read)
        players = await self._players.shown(subjects)
        rows = {
            player_id: _row(players[player_id], place, subjects[player_id], self._uptime)
            for place, player_id, _ in listed + others
            if player_id in players
        }
        shown = [rows[player_id] for _, player_id, _ in listed if player_id in rows]
        return Page(shown, total, {player_id: rows[player_id] for player_id in viewers if player_id in rows})

    async def place_of(self, board: Leaderboard, result: Result) -> int:
        """A result that is held or struck comes after all that count."""

        def read(db: sa.Connection) -> int:
            ranking = _Ranking(db, board, self.is_reserved(board), None)
            return ranking.place_of(result.progress.sort_key) if result.is_ranked else ranking.size() + 1

        return await self._database.read(read)

    async def winning_times(self, board: Leaderboard, player_id: str) -> tuple[Sequence[int], int | None]:
        """Return all of a daily's, in order, and the player's own."""

        def read(db: sa.Connection) -> tuple[Sequence[int], int | None]:
            wins = sa.select(entries.c.sort_key).where(
                entries.c.board == board.name, entries.c.sort_key < _NO_WIN
            )
            wins = wins.where(entries.c.signed_in) if self.is_reserved(board) else wins
            version = board, db.scalar(sa.select(boards.c.version).where(boards.c.name == board.name))
            if (times := self._times.get(version)) is None:
                times = array("q", db.scalars(wins.order_by(entries.c.sort_key)))
                self._times = {
                    **dict(list(self._times.items())[-_TIMES_KEPT:]),
                    version: times,
                }  # threads share it
            return times, db.scalar(wins.where(entries.c.player == player_id))

        return await self._database.read(read)

    async def versions(self, names: Collection[str]) -> dict[str, int]:
        query = sa.select(boards.c.name, boards.c.version).where(boards.c.name.in_(names))
        return await self._database.read(lambda db: {row.name: row.version for row in db.execute(query)})


def _subjects(
    db: sa.Connection, board: Leaderboard, listed: Sequence[tuple[int, str, str]]
) -> dict[str, Any]:
    """By player: the rating or the result that their entry stands for."""
    if not listed:
        return {}
    if board.kind == "rating":
        found = db.execute(_SKILLS, {"players": [entry[1] for entry in listed], "draw": board.draw})
        return {player_id: Skill(**skill) for player_id, skill in found}
    return {each.game.player.id: each for each in results_of(db, [entry[2] for entry in listed]).values()}


def _row(player: Player, place: int, subject: Skill | Result, uptime: Uptime) -> Row:
    if isinstance(subject, Skill):
        return dicts.Rating(
            player=player.view(),
            place=place,
            rating=subject.rating,
            races=subject.races,
            provisional=subject.is_provisional,
        )
    row = standing(player, subject.game.id, place, subject.progress)
    if not subject.game.deal.is_revealed(uptime):
        row["secret"] = True
    return row
