"""A tournament's room on one node: a heat's room that goes from deal to deal by the clock."""

import asyncio
from collections.abc import Sequence
from typing import Any, cast

from klondike_engine import commitment
from klondike_protocol import dicts
from klondike_server.games.cached import CachedGame
from klondike_server.games.views import rules_view
from klondike_server.heats.leaders import Leaders
from klondike_server.heats.mirror import HeatMirror, in_batches
from klondike_server.play.presence import Visitor
from klondike_server.play.standings_feed import send_room
from klondike_server.players.player import Player
from klondike_server.runtime import documents
from klondike_server.runtime.clock import Timer
from klondike_server.store import ops
from klondike_server.tournaments import keys
from klondike_server.tournaments.eligibility import bar_to
from klondike_server.tournaments.parts import TournamentParts
from klondike_server.tournaments.rulings import told
from klondike_server.tournaments.talk import Talk
from klondike_server.tournaments.tournament import COUNTDOWN_MS, TOURNAMENT, Stage, Tournament
from klondike_server.wiring.services import Services
from klondike_words import Text


def tournament_mirror(visitor: Visitor) -> "TournamentMirror":
    """For the handler of a route that holds only in a tournament's room."""
    return cast(TournamentMirror, visitor.require_mirror())


class TournamentMirror(HeatMirror):
    origin = TOURNAMENT

    def __init__(self, tournament: Tournament, services: Services, parts: TournamentParts) -> None:
        number, stage = tournament.stage(services.clock.now())
        super().__init__(tournament.heat(number), services, parts.attempts)
        self._roster = parts.roster
        self._talk = Talk(self, services, parts)
        self.tournament = tournament
        self.stage: Stage = stage
        self._stored: bytes | None = None
        self._rulings_told = len(tournament.rulings)
        self._alarm: Timer | None = None
        self._advancing = asyncio.Lock()
        self._announced = self.room_view()

    @property
    def club(self) -> str | None:
        return self.tournament.club

    def room_view(self) -> dicts.Room:
        tournament, number = self.tournament, self.race_number
        number = min(number, len(tournament.rounds))  # it may just have been ended early
        current, later = tournament.rounds[number - 1], tournament.rounds[number:]
        return {
            "code": self.code,
            "kind": "tournament",
            "race": number,
            "phase": self.stage,
            "host": None,
            "name": tournament.terms.name,
            "club": tournament.club,
            "public": tournament.terms.listed,
            "deals": len(tournament.rounds),
            "own_time": tournament.terms.open_s is not None,
            "rules": rules_view(tournament.terms.rules),
            "starts_at": current.opens_at,
            "ends_at": current.ends_at,
            "commitment": commitment(current.seed) if current.seed else None,
            "seed": current.seed if self.stage == "finished" else None,
            "hints": False,
            "ranked": False,
            "ranked_note": Text("It counts for this tournament."),
            "settings": None,
            "next_at": later[0].opens_at if later else None,
        }

    def snapshot_for(self, visitor: Visitor, room: dicts.Room | None = None) -> dicts.RoomSnapshot:
        """The chat is left out of the news that a crowd gets at once."""
        snapshot = super().snapshot_for(visitor, room)
        return snapshot if room else {**snapshot, "chat": self._talk.lines_for(visitor)}

    def hear(self, news: bytes) -> None:
        if news.startswith(b"{"):
            super().hear(news)
        else:  # a chat's news begins with its sender
            self._services.background.insist(self.catch_up_with_chat)

    async def catch_up_with_chat(self) -> None:
        async with self._advancing:
            await self._talk.catch_up(self.tournament)

    async def advance(self) -> None:
        """Catch up with the store and the clock, and tell the listeners."""
        async with self._advancing:
            await self._reload()
            await self._talk.catch_up(self.tournament)
            rulings, self._rulings_told = (
                self.tournament.rulings[self._rulings_told :],
                len(self.tournament.rulings),
            )
            for ruling in rulings:
                self.broadcast(dicts.Notice(type="notice", message=told(ruling)))
            tournament, was = self.tournament, (self.race_number, self.stage)
            number, stage = tournament.stage(self._clock.now())
            if number < self.race_number and not rulings:  # a slow store can look like an outage
                return
            if number != self.race_number:
                self.leaders = Leaders(tournament.heat(number), self._services)
                for visitor in self.visitors.values():
                    visitor.game = None
            elif tournament.heat(number) != self.heat:  # it was edited, or has ended early
                self.leaders.heat = tournament.heat(number)
            has_ended = stage == "finished" and was != (number, stage)
            if has_ended:
                self.leaders.is_stale = True
                await self.leaders.update()
                await self.check_overdue(is_over=True)
            self.stage = stage
            self._set_alarm()
            await self._announce(has_ended=has_ended)

    async def _reload(self) -> None:
        stored = await self._store.get(keys.tournament(self.code))
        has_changed = stored != self._stored
        if stored:
            self.tournament = documents.decode(Tournament, stored).allowing_for(self._services.uptime)
            self._stored = stored
        if stored is None or self.tournament.is_cancelled:
            for visitor in self.listeners():
                self.put_out(visitor, "cancelled")
        for visitor in list(self.visitors.values()) if has_changed else ():
            # Whether they are still in their club is asked whenever they are dealt.
            self._put_out_if(visitor, bar_to(self.tournament, visitor.player, self.tournament.clubs))

    def _put_out_if(self, visitor: Visitor, bar: Text | None) -> None:
        if bar and visitor.mirror is self:
            is_disqualified = visitor.player.id in self.tournament.disqualified
            self.put_out(visitor, "disqualified" if is_disqualified else "ineligible", bar)

    async def _announce(self, *, has_ended: bool) -> None:
        """Dealing comes with it, so that each hears of the start and has their cards in one go."""
        room, changes = self.room_view(), cast(dict[int, Any], {})
        is_news, listeners = room != self._announced, self.listeners()
        undealt = (
            {each for each in listeners if each.visit and each.game is None} if self._deals_now() else set()
        )
        async for few in in_batches(listeners if is_news else list(undealt)):
            dealt = await self.deal_to([each for each in few if each in undealt])
            for visitor in few:
                if visitor.mirror is self and (is_news or visitor in dealt):
                    send_room(visitor, self.snapshot_for(visitor, room), changes)
                if visitor.mirror is self and visitor in dealt and visitor.game:
                    visitor.send(self.dealt_event(visitor, visitor.game))
        self._announced = room
        if has_ended and room["seed"]:
            self.broadcast(
                dicts.RaceEnded(
                    type="race_ended",
                    code=self.code,
                    race=self.race_number,
                    standings=self.leaders.rows,
                    seed=room["seed"],
                )
            )

    def _deals_now(self) -> bool:
        return self.tournament.terms.open_s is None and self.is_open

    @property
    def is_open(self) -> bool:
        return self.stage == "racing" and self.tournament.takes_entries(self.race_number, self._clock.now())

    async def deal_on_request(self, visitor: Visitor, *, only_together: bool) -> bool:
        """Return whether the visitor has a game that they did not have."""
        await self.advance_if_behind(self.tournament)
        async with self._advancing:
            is_due = self._deals_now() if only_together else self.is_open
            return bool(is_due and visitor.game is None and await self.deal_to([visitor]))

    async def advance_if_behind(self, latest: Tournament) -> None:
        is_on_time = self.tournament.stage(self._clock.now()) == (self.race_number, self.stage)
        if self._stored is None or latest != self.tournament or not is_on_time:
            await self.advance()

    async def deal_to(self, visitors: Sequence[Visitor]) -> list[Visitor]:
        """Return those who were dealt. Entries expect the tournament, so none slips into a closed deal."""
        bars = await asyncio.gather(*(self._roster.bar_to(self.tournament, each.player) for each in visitors))
        for visitor, bar in zip(visitors, bars, strict=True):
            self._put_out_if(visitor, bar)
        players = {each: each.player for each in visitors if each.mirror is self}
        if not players:
            return []
        number, parts = str(self.race_number), [ops.expect(keys.tournament(self.code), self._stored)]
        for kind in (keys.dealt, keys.playing):
            parts += [ops.rank(kind(self.code, number), player.id, 0) for player in players.values()]
        if not await self._store.commit(parts):
            await self._reload()
            return (
                await self.deal_to(visitors)
                if self.is_open and self.tournament.heat(int(number)) == self.heat
                else []
            )
        games, dealt = await asyncio.gather(*map(self._begin, players.values())), []
        for (visitor, player), game in zip(players.items(), games, strict=True):
            if game and visitor.mirror is self and self.visitors.get(player.id) is visitor:
                visitor.game = game
                self.leaders.note(game)
                dealt.append(visitor)
        return dealt

    async def _begin(self, player: Player) -> CachedGame | None:
        terms, current = self.tournament.terms, self.tournament.rounds[self.race_number - 1]
        starts_at = self._clock.now() if terms.open_s else current.opens_at
        ends_at = min(starts_at + terms.game_ms, current.ends_at)
        game = await self._attempts.begin(player, self.heat, TOURNAMENT, starts_at, ends_at)
        return game or await self._attempts.load(player.id, self.heat.name)  # only its answer was lost

    def _set_alarm(self) -> None:
        self.close()
        now = self._clock.now()
        moments = (each.opens_at - lead for each in self.tournament.rounds for lead in (COUNTDOWN_MS, 0))
        if due := min((at for at in moments if at > now), default=None):
            self._alarm = self._clock.call_at(due, lambda: self._services.background.insist(self.advance))

    def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()
