"""Leaderboards.

A player's own partition ranks all of their entries for a leaderboard, which holds a copy of the best.
Copying is safe to repeat, so adding, striking and deleting all end in the same step.
"""

import asyncio
import math
from bisect import bisect_left
from collections.abc import Collection
from copy import copy
from dataclasses import dataclass
from datetime import date
from functools import partial
from operator import itemgetter
from typing import Any

from klondike_protocol import dicts
from klondike_server.games.progress import Progress
from klondike_server.games.standings import places, standing
from klondike_server.games.stored import StoredGame
from klondike_server.players.player import Skill, StoredPlayer
from klondike_server.records import keys
from klondike_server.records.leaderboard_rows import Row, RowCache
from klondike_server.runtime import retention
from klondike_server.runtime.keys import is_id
from klondike_server.store import Store, ops
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services

#: The one entry that a player has for a rating leaderboard.
RATING_ENTRY = "rating"


@dataclass(frozen=True, slots=True)
class Leaderboard:
    """Lower scores lead."""

    kind: str
    draw: int
    bots: bool
    #: The day or the week, if it has one.
    period: str | None = None

    @staticmethod
    def of(kind: str, draw: int, bots: bool, day: date) -> "Leaderboard":
        return Leaderboard(kind, draw, bots, {"daily": f"{day}", "fastest_week": f"{day:%G-W%V}"}.get(kind))

    @staticmethod
    def named(name: str) -> "Leaderboard":
        kind, draw, players, *period = name.split("/")
        return Leaderboard(kind, int(draw), players == "bots", *period)

    @property
    def name(self) -> str:
        name = f"{self.kind}/{self.draw}/{'bots' if self.bots else 'people'}"
        return f"{name}/{self.period}" if self.period else name

    @property
    def key(self) -> str:
        return keys.leaderboard(self.name)

    @property
    def signed_in_key(self) -> str:
        """A second ranking, always kept, so that reserving the leaderboards rewrites nothing."""
        return keys.leaderboard.at(ops.partition_of(self.key), self.name, "signed_in")

    @property
    def ttl_ms(self) -> int | None:
        return retention.WEEKLY_LEADERBOARD_MS if self.kind == "fastest_week" else None

    def changed(self, player_id: str) -> Op:
        return ops.publish(self.key, player_id.encode())

    @staticmethod
    def who_changed(news: bytes) -> str | None:
        return news.decode() if is_id(news.decode()) else None

    def enter(self, player_id: str, entry: str, score: float) -> list[Op]:
        """Return what adds an entry in the player's partition. ``Leaderboards.copy_best`` must follow."""
        entries = keys.entries(player_id, self.name)
        return [
            ops.rank(entries, entry, score),
            ops.expire(entries, self.ttl_ms),
            ops.rank(keys.leaderboards_of(player_id), self.name, 0),
        ]

    def withdraw(self, player_id: str, entry: str) -> Op:
        return ops.unrank(keys.entries(player_id, self.name), entry)


class _Among:
    """Some members of one ranking, read as the store reads all of it."""

    def __init__(self, ranked: list[tuple[str, float]]) -> None:
        self._ranked = sorted(ranked, key=itemgetter(1, 0))
        self._scores = dict(ranked)

    async def page(self, _: str, offset: int, limit: int) -> list[tuple[str, float]]:
        return self._ranked[offset : offset + limit]

    async def score(self, _: str, member: str) -> float | None:
        return self._scores.get(member)

    async def count(self, _: str, below: float = math.inf) -> int:
        return bisect_left(self._ranked, below, key=itemgetter(1))


class Leaderboards:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._rankings: Store | _Among = services.store
        self._players = services.players
        self._games = services.games
        self._clock = services.clock
        self._need_sign_in = services.boards_need_sign_in

    def is_reserved(self, leaderboard: Leaderboard) -> bool:
        return self._need_sign_in and not leaderboard.bots

    def _shown(self, leaderboard: Leaderboard) -> str:
        return leaderboard.signed_in_key if self.is_reserved(leaderboard) else leaderboard.key

    async def among(self, leaderboard: Leaderboard, members: Collection[str]) -> "Leaderboards":
        """Return a reader of one leaderboard that sees only some players. Nothing is stored for them."""
        scoped = copy(self)
        scoped._rankings = _Among(await self._store.scores(self._shown(leaderboard), list(members)))
        return scoped

    async def entered_by(self, player_id: str) -> list[Leaderboard]:
        return [
            Leaderboard.named(name) for name, _ in await self._store.whole(keys.leaderboards_of(player_id))
        ]

    async def best(
        self, leaderboard: Leaderboard, player_id: str, *, besides: str | None = None
    ) -> tuple[str, float] | None:
        entries = await self._store.page(keys.entries(player_id, leaderboard.name), 0, 2)
        return next((entry for entry in entries if entry[0] != besides), None)

    async def copy_best(self, leaderboard: Leaderboard, player_id: str) -> None:
        copied = None
        # Another node may have copied newer scores just before these older ones, so look again.
        while (scores := await self._scores(leaderboard, player_id)) != copied:
            parts = [leaderboard.changed(player_id)]
            for key, score in scores.items():
                change = ops.unrank(key, player_id) if score is None else ops.rank(key, player_id, score)
                parts += change, ops.expire(key, leaderboard.ttl_ms)
            await self._store.commit(parts)
            copied = scores

    async def _scores(self, leaderboard: Leaderboard, player_id: str) -> dict[str, float | None]:
        best, stored = await asyncio.gather(self.best(leaderboard, player_id), self._players.read(player_id))
        score, is_signed_in = best[1] if best else None, stored and stored.player.signed_in
        return {leaderboard.key: score, leaderboard.signed_in_key: score if is_signed_in else None}

    async def size(self, leaderboard: Leaderboard) -> int:
        return await self._rankings.count(self._shown(leaderboard))

    async def page(
        self, leaderboard: Leaderboard, offset: int, limit: int, cache: RowCache | None = None
    ) -> list[dicts.Standing | dicts.Rating]:
        ranked = await self._rankings.page(self._shown(leaderboard), offset, limit)
        # Those at the top of a page may be tied with some on the page before.
        top = await self.place_of(leaderboard, ranked[0][1]) if ranked and offset else 1
        rows = await (cache or RowCache()).rows(ranked, partial(self._rows, leaderboard))
        now = self._clock.now()
        return [
            _placed(row, top if place == 1 else offset + place, now)
            for row, place in zip(rows, places([score for _, score in ranked]), strict=True)
            if row
        ]

    async def row_of(
        self, leaderboard: Leaderboard, player_id: str, cache: RowCache | None = None
    ) -> dicts.Standing | dicts.Rating | None:
        score = await self._rankings.score(self._shown(leaderboard), player_id)
        if score is None:
            return None
        (row,) = await (cache or RowCache()).rows([(player_id, score)], partial(self._rows, leaderboard))
        return _placed(row, await self.place_of(leaderboard, score), self._clock.now()) if row else None

    async def place_of(self, leaderboard: Leaderboard, score: float) -> int:
        return await self._rankings.count(self._shown(leaderboard), below=score) + 1

    async def _rows(self, leaderboard: Leaderboard, player_ids: list[str]) -> list[Row | None]:
        players = await self._players.read_many(player_ids)
        bests = await asyncio.gather(*(self.best(leaderboard, each) for each in player_ids))
        entries = [best[0] if best else "" for best in bests]
        games = await self._games.summaries([each for each in entries if each not in ("", RATING_ENTRY)])

        def row(stored: StoredPlayer, entry: str) -> Row | None:
            if entry == RATING_ENTRY:
                return _rating_row(stored, leaderboard.draw)
            return _game_row(stored, *games[entry]) if entry in games else None

        return [
            row(stored, entry) if stored else None for stored, entry in zip(players, entries, strict=True)
        ]


def _rating_row(stored: StoredPlayer, draw: int) -> Row:
    skill = stored.skills.get(str(draw), Skill())
    rating = dicts.Rating(
        player=stored.player.view(),
        place=0,
        rating=skill.rating,
        races=skill.races,
        provisional=skill.is_provisional,
    )
    return Row(dict(rating))


def _game_row(stored: StoredPlayer, game: StoredGame, progress: Progress) -> Row:
    revealed_at = game.deal.revealed_at
    return Row(
        dict(standing(stored.player, game.id, 0, progress)), math.inf if revealed_at is None else revealed_at
    )


def _placed(row: Row, place: int, now: int) -> dicts.Standing | dicts.Rating:
    placed: Any = row.fields.copy()
    placed["place"] = place
    if now < row.secret_until:
        placed["secret"] = True
    return placed  # type: ignore[no-any-return]  # a cast would cost a call for each row
