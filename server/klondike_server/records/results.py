"""Handing results over from the live store to the database, and changing them there."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from klondike_server.database.tables import replays, results
from klondike_server.games.games import let_expire
from klondike_server.games.result import Result, results_of
from klondike_server.players.player import Player
from klondike_server.records import facts
from klondike_server.records.boards import week_of
from klondike_server.records.facts import NewResult
from klondike_server.records.limits import KEPT_MOVES
from klondike_server.records.rating_model import Racer
from klondike_server.runtime import retention
from klondike_server.runtime.calendar import Calendar
from klondike_server.runtime.clock import DAY, MINUTE
from klondike_server.wiring.services import Services

_AT_ONCE = 500
_FACE_DOWN_WHEN_PLAYED_THROUGH = 14


def new_result(
    result: Result,
    player: Player | None,
    log: list[str] | None,
    calendar: Calendar,
    *,
    is_rated: bool = False,
) -> NewResult:
    game, progress = result.game, result.progress
    is_daily, was_played = game.deal.date is not None, progress.seq > 0
    counts = is_rated or (was_played and (game.deal.ranked or game.heat is not None))
    week = None if progress.time_ms is None else week_of(calendar.date_at(game.starts_at + progress.time_ms))
    lasts = is_daily or (counts and progress.moves <= KEPT_MOVES)
    return NewResult(result, player, log, week, is_daily or is_rated or was_played, lasts)


class Results:
    def __init__(self, services: Services, replay_days: int | None) -> None:
        self._store = services.store
        self._database = services.database
        self._clock = services.clock
        self._calendar = services.calendar
        self._players = services.players
        self._games = services.games
        self._features = services.features
        self._replay_ms = replay_days and replay_days * DAY
        self._next_sweep_at = 0

    async def record(self, ended: Sequence[Result], ttl_ms: int) -> None:
        """Store results of a heat. Their live games then expire, after so long."""
        given = await asyncio.gather(*map(self._whole, ended))
        await self._database.write(facts.add_results, given)
        await self._erase_orphans(given)
        await asyncio.gather(*(self._store.commit(let_expire(each.game.id, ttl_ms)) for each in ended))

    async def record_race(
        self, race: Mapping[str, Any] | None, ended: Sequence[Result], rated: Sequence[Sequence[Racer]]
    ) -> None:
        """With no ``race``, the one result is of a solo deal that was passed over."""
        rated_ids = {racer.game for racers in rated for racer in racers}
        given = await asyncio.gather(
            *(self._whole(each, is_rated=each.game.id in rated_ids) for each in ended)
        )
        if race:
            await self._database.write(facts.add_race, race, given, rated)
        else:
            await self._database.write(facts.add_results, given)
        await self._erase_orphans(given)

    async def _erase_orphans(self, given: Sequence[NewResult]) -> None:
        """Their player was deleted before the database knew of them."""
        await self._games.erase([each.result.game.id for each in given if each.player is None])

    async def _whole(self, result: Result, *, is_rated: bool = False) -> NewResult:
        game = result.game
        new = new_result(result, None, await self._games.live_log(game.id), self._calendar, is_rated=is_rated)
        if new.is_counted:
            # A loss counts if it got somewhere, and a retry does not, since it can begin at the last move.
            is_through = (
                game.deal.opening is None and result.progress.face_down <= _FACE_DOWN_WHEN_PLAYED_THROUGH
            )
            stored = await self._players.note_result(game.player.id, was_played_through=is_through)
        else:
            stored = await self._players.read(game.player.id)
        new.player = stored.player if stored else None
        return new

    async def rule_on(self, player: Player, game_ids: Sequence[str], **ruling: object) -> None:
        """Set ``struck`` or ``held`` on a player's games, and have every room that shows them follow."""
        for first in range(0, len(game_ids), _AT_ONCE):
            few = game_ids[first : first + _AT_ONCE]
            found = [each for each in await asyncio.gather(*map(self._games.find, few)) if each]
            await self._database.write(facts.rule_on, found, player, ruling)
            for result in (await self._database.read(results_of, few)).values():
                await self._games.show_hold(result)
                await self._features.follow_revision(result)

    async def show_anew(self, player: Player) -> None:
        await self._database.write(facts.show_anew, player)

    async def forget(self, player_id: str) -> None:
        """The live store keeps a game a while after the database has it, and only its row names it."""
        own = sa.select(results.c.game).where(results.c.player == player_id)
        game_ids = await self._database.read(lambda db: db.scalars(own).all())
        for first in range(0, len(game_ids), _AT_ONCE):
            await self._games.erase(game_ids[first : first + _AT_ONCE])
        await self._database.write(facts.forget, player_id)

    async def drop_old_replays(self) -> None:
        if (now := self._clock.now()) < self._next_sweep_at:
            return
        kept_ms = {False: min(retention.UNRANKED_REPLAY_MS, self._replay_ms or retention.UNRANKED_REPLAY_MS)}
        if self._replay_ms:
            kept_ms[True] = self._replay_ms
        for lasts, ms in kept_ms.items():
            while old := await self._database.read(_replays_before, lasts, now - ms):
                await self._database.write(facts.drop_replays, old)
        self._next_sweep_at = now + MINUTE


def _replays_before(db: sa.Connection, lasts: bool, instant: int) -> Sequence[str]:
    old = sa.select(replays.c.game).where(replays.c.lasts == lasts, replays.c.ended_at < instant)
    return db.scalars(old.limit(_AT_ONCE)).all()
