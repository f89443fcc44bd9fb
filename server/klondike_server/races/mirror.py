"""A room's mirror on one node, and the events that its visitors hear.

Events come from the difference between the mirror and newer state, never from the news itself. So
news may be late, repeated or lost, and a reload says exactly what was missed.
"""

import asyncio
from functools import partial
from typing import Any, cast

from klondike_protocol import dicts
from klondike_protocol.limits import CHAT_HISTORY
from klondike_server.games.cached import CachedGame
from klondike_server.games.progress import Progress
from klondike_server.games.views import seed_view
from klondike_server.net.frames import Frames
from klondike_server.play.presence import Mirror, RoomNotFoundError, Visitor
from klondike_server.play.standings_feed import Delivery, StandingsFeed, send_room
from klondike_server.races import keys
from klondike_server.races.beat import StandingsBeat
from klondike_server.races.chat import Chats
from klondike_server.races.moments import moments_of, settling_moments
from klondike_server.races.news import ChatLine, RaceNews
from klondike_server.races.race import RACE, Race
from klondike_server.races.room import Phase, Room
from klondike_server.races.rooms import Rooms
from klondike_server.races.scoreboard import Scoreboard
from klondike_server.races.views import room_view
from klondike_server.races.watchers import BoardWatchers
from klondike_server.runtime import documents, jobs, retention
from klondike_server.runtime.clock import Timer
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services

_NOBODY: list[Visitor] = []


def race_mirror(visitor: Visitor) -> "RaceMirror":
    """For the handler of a route that holds only in a race room."""
    return cast(RaceMirror, visitor.require_mirror())


class RaceMirror(Mirror):
    origin = RACE

    def __init__(
        self, room: Room, services: Services, rooms: Rooms, chats: Chats, beat: StandingsBeat
    ) -> None:
        super().__init__(room.code)
        self.room = room
        self.progress: dict[str, Progress] = {}
        self.chat: list[ChatLine] = []
        self._watchers: BoardWatchers | None = None
        self._pacers_shown_at = 0
        self._services, self.rooms, self._beat = services, rooms, beat
        self._chats = chats
        self._uptime = rooms.uptime_of(room)
        self._phase: Phase | None = None
        self._gate = ops.expect(keys.gate(self.code), room.gate())
        self._alarm: Timer | None = None
        self._scoreboard = Scoreboard(room, has_started=False)
        self._feed = StandingsFeed()
        #: Who is sent standings at the next beat, if one is due. None is everyone.
        self._owed: list[Visitor] | None = _NOBODY
        self._add_fresh_games()

    @property
    def race_number(self) -> int:
        return self.room.number

    @property
    def club(self) -> str | None:
        return self.room.club

    # What a game needs of its mirror

    def ops_for(self, game: CachedGame, progress: Progress) -> list[Op]:
        parts = [self._gate]
        if self.room.shared:
            parts.append(RaceNews(progress={game.id: progress}).publish(self.code, self._services.node_id))
        if progress.status != "playing":
            due = self._services.clock.now() + jobs.BACKSTOP_MS
            parts.append(jobs.schedule(game.id[:2], due, "settle", self.code, game.id))
        return parts

    def progressed(self, visitor: Visitor, game: CachedGame) -> None:
        if game.progress.status == "playing":
            if not self._take_progress(game.id, game.progress):  # the race ended right behind the move
                game.learn(self.progress.get(game.id, game.progress))
        else:
            self.apply_soon(RaceNews(progress={game.id: game.progress}))
            visitor.afterwards = partial(self._settle_after, visitor, game)

    async def before_hint(self, game: CachedGame) -> None:
        await self.rooms.change(self.code, lambda room: room.take_hint(game.id))

    async def _settle_after(self, visitor: Visitor, game: CachedGame) -> None:
        room = await self.rooms.change(self.code, lambda room: None, settle=True)
        # The reply to a resignation has no game, and only the end of the race would bring one.
        if room.running and game.progress.status == "resigned" and visitor.game is game:
            self.show_anew(visitor)
        await self._services.store.commit([jobs.cancel(game.id[:2], "settle", self.code, game.id)])

    async def refresh(self) -> None:
        known_room, known_progress, known_chat = self.room, dict(self.progress), self.chat
        try:
            room = await self.rooms.read(self.code)
        except RoomNotFoundError:
            for visitor in self.listeners():
                self.put_out(visitor, "expired")
        else:
            progress = await self.rooms.progress_in(room.race)
            lines = await self._chats.read(self.code)
            self._forget_lost_writes(known_room, known_progress, RaceNews(room, progress))
            self.apply(RaceNews(room, progress, lines))
            self._revise_chat(known_chat, lines)

    def _forget_lost_writes(self, room: Room, progress: dict[str, Progress], stored: RaceNews) -> None:
        """What was known before a read began can be newer than its result only if a failover lost writes."""
        if stored.room and self.room is room and stored.room.version <= room.version and stored.room != room:
            self.room = documents.replace(room, version=-1)
        for key, found in stored.progress.items():
            if key in progress and self.progress.get(key) is progress[key]:
                self._correct_progress(key, found)

    def _correct_progress(self, game_id: str, true: Progress) -> None:
        """A lost write can leave what is known ahead of the store, or level with it and different."""
        known = self.progress.get(game_id)
        if known and known != true and not true.is_newer_than(known):
            self._show_progress(game_id, true)

    def depart(self, visitor: Visitor) -> None:
        if visitor.visit:
            self.mark_away(visitor.player.id, visitor.visit)
        self.release(visitor)

    # Visitors

    def has_seat(self, visitor: Visitor) -> bool:
        return bool(visitor.visit) and visitor.player.id in self.room.seats

    def admit(self, visitor: Visitor, visit: str, game: CachedGame | None) -> None:
        super().admit(visitor, visit, game)
        # A still newer connection may have claimed the seat while this one was loading.
        asyncio.get_running_loop().call_soon(self._put_out_the_unseated)

    def release(self, visitor: Visitor) -> None:
        super().release(visitor)
        self.watch(visitor, None)

    def watch(self, visitor: Visitor, player_id: str | None) -> None:
        if player_id and (race := self.room.race):
            self._watchers = self._watchers or BoardWatchers(self._services.store, self)
            self._watchers.admit(visitor, race, self.progress, player_id)
        elif self._watchers:
            self._watchers.watchers.pop(visitor, None)

    async def show_boards(self) -> None:
        if self._watchers and self.room.race:
            await self._watchers.show(self.room.race, self.progress)

    def mark_away(self, player_id: str, visit: str) -> None:
        now = self._services.clock.now()
        change = partial(self.rooms.tend, self.code, lambda room: room.set_away(player_id, visit, now))
        self._services.background.insist(change)

    def _put_out_the_unseated(self) -> None:
        for player_id, visitor in list(self.visitors.items()):
            seat = self.room.seats.get(player_id)
            if seat is None or seat.visit != visitor.visit:
                self.put_out(visitor, "replaced" if seat else "host")

    # News

    def hear(self, news: bytes) -> None:
        own = self._services.node_id.encode()
        if news.startswith(own):
            return
        heard = documents.decode(RaceNews, news[len(own) :])
        # News leaves before the replicas have its cause, so a result is read again, which waits for them.
        if self._services.store.waits_for_replicas and heard.has_results:
            self.missed_news()
        else:
            self.apply(heard)

    def missed_news(self) -> None:
        self._services.background.insist(self.refresh)

    def tell_of_wait(self, others: int) -> None:
        news = RaceNews(waiting_with=others)
        self.apply(news)
        if self.room.shared:
            self._services.store.committer()(
                [news.publish(self.code, self._services.node_id)], lambda _: None
            )

    def apply_soon(self, news: RaceNews) -> None:
        """Apply news after the reply to the request that made it."""
        asyncio.get_running_loop().call_soon(self.apply, news)

    def apply(self, news: RaceNews) -> None:
        before = self.room
        if news.room and news.room.version > before.version:
            self.room = news.room
            self._gate = ops.expect(keys.gate(self.code), self.room.gate())
            if self.room.number != before.number:
                self._watchers = None
                self.progress = {}
            self._add_fresh_games()
            self._put_out_the_unseated()
        # News of an earlier race could not be told from this one's by a computer's key.
        is_current = news.room is None or news.room.number == self.room.number
        if news.room and not news.room.running and news.room.version == self.room.version:
            for game_id, result in news.progress.items():
                self._correct_progress(game_id, result)
        winners = [
            game_id
            for game_id, progress in (news.progress.items() if is_current else ())
            if self._take_progress(game_id, progress) and progress.status == "won"
        ]
        if winners and self.room.race:
            self._announce_winners(self.room.race, winners)
        if news.chat:
            self._take_chat(news.chat)
        if news.waiting_with is not None:
            self.broadcast(
                dicts.Waiting(type="waiting", what="deal", code=self.code, others=news.waiting_with)
            )
        if news.chat_was_revised:
            self.missed_news()
        if self.room is not before or self._phase != self.room.phase(self._services.clock.now()):
            self._announce_room(before)

    def _add_fresh_games(self) -> None:
        if race := self.room.race:
            fresh = race.deal.first_progress
            self.progress = {key: self.progress.get(key, fresh) for _, key in race.runners()}

    def _take_progress(self, game_id: str, progress: Progress) -> bool:
        known = self.progress.get(game_id)
        if known is None or not progress.is_newer_than(known):
            return False
        self._show_progress(game_id, progress)
        return True

    def _show_progress(self, game_id: str, progress: Progress) -> None:
        self.progress[game_id] = progress
        if self._owed is _NOBODY:
            self._beat.call_later(self._send_standings)
        self._owed = None

    # Events

    def standings(self) -> list[dicts.Standing]:
        room, scoreboard = self.room, self._scoreboard
        if scoreboard.room is not room or not scoreboard.has_started:
            has_started = room.phase(self._services.clock.now()) in ("racing", "finished")
            self._scoreboard = scoreboard = Scoreboard(room, has_started=has_started)
        return scoreboard.standings(self.progress)

    def snapshot(self) -> dicts.RoomSnapshot:
        """Return the room as one who has no game in it sees it."""
        room = room_view(self.room, self._services.clock.now(), self._uptime)
        return {
            "type": "room",
            "code": self.code,
            "race": self.race_number,
            "room": room,
            "standings": self.standings(),
            "game": None,
        }

    def show_anew(self, visitor: Visitor) -> None:
        send_room(visitor, {**self.snapshot(), "game": visitor.game_view()}, {})

    def _send_standings(self) -> None:
        listeners, standings = self.listeners(), self.standings()
        event = dicts.Standings(
            type="standings", code=self.code, race=self.race_number, standings=standings, total=len(standings)
        )
        offer = Delivery(self._feed, event, len(listeners)).offer
        owed = [each for each in self._owed or listeners if each.mirror is self and not offer(each)]
        self._owed = owed or _NOBODY
        if owed:
            self._beat.call_later(self._send_standings)
        if self._watchers and self._watchers.watchers:
            self._services.background.insist(self.show_boards)

    def _announce_winners(self, race: Race, winners: list[str]) -> None:
        places = race.places(self.progress)
        for player, key in sorted(race.runners(), key=lambda runner: places[runner[0].id]):
            for event in (
                self.finish_events(player, places[player.id], self.progress[key]) if key in winners else ()
            ):
                self.broadcast(event)

    def _take_chat(self, lines: list[ChatLine]) -> None:
        known = {line.id for line in self.chat}
        for line in lines:
            if line.id not in known:
                self.chat = [*self.chat, line][-2 * CHAT_HISTORY :]
                frames = Frames(dicts.Chat(type="chat", code=self.code, race=self.race_number, **line.view()))
                for visitor in self.listeners():
                    if self._is_for(line, visitor):
                        visitor.connection.send(frames[visitor.language])

    def _revise_chat(self, known: list[ChatLine], stored: list[ChatLine]) -> None:
        """A line that was known before a read began, and is not in its result, has been removed."""
        shown, accounted_for = self.chat[-CHAT_HISTORY:], {line.id for line in known + stored}
        self.chat = stored + [line for line in self.chat if line.id not in accounted_for]
        if self.chat[-CHAT_HISTORY:] != shown:
            snapshot = self.snapshot()
            for visitor in self.listeners():
                visitor.send(
                    dicts.RoomSnapshot(
                        {**snapshot, "game": visitor.game_view(), "chat": self.chat_for(visitor)}
                    )
                )

    def chat_for(self, visitor: Visitor) -> list[dicts.ChatLine]:
        return [line.view() for line in self.chat[-CHAT_HISTORY:] if self._is_for(line, visitor)]

    def _is_for(self, line: ChatLine, visitor: Visitor) -> bool:
        return line.is_for(visitor, self._services.policy, among_strangers=self.room.is_among_strangers)

    def _announce_room(self, before: Room) -> None:
        race = self.room.race
        self._phase = self.room.phase(self._services.clock.now())
        snapshot = self.snapshot()
        changes: dict[int, Any] = {}
        for spectator in self.spectators:
            send_room(spectator, snapshot, changes)
        for visitor in self.visitors.values():
            is_dealt = self._update_game(visitor)
            send_room(visitor, {**snapshot, "game": visitor.game_view()}, changes)
            if is_dealt and visitor.game:
                visitor.send(self.dealt_event(visitor, visitor.game))
        if race and race.ended and (before.running or before.number != self.room.number or not before.race):
            self.broadcast(
                dicts.RaceEnded(
                    type="race_ended",
                    code=self.code,
                    race=self.race_number,
                    standings=snapshot["standings"],
                    seed=seed_view(race.deal.seed),
                )
            )
        self._set_alarm()

    def game_for(self, player_id: str) -> CachedGame | None:
        """Return a player's game as it was dealt, if the time for that has come."""
        race, entry = self.room.race, self.room.entry_of(player_id)
        if race is None or entry is None or self._phase == "countdown" or self._has_lapsed(race):
            return None
        return CachedGame(entry.game, race.deal, race.starts_at, race.ends_at, self._uptime)

    def _has_lapsed(self, race: Race) -> bool:
        """A room in use can outlive its last race's games."""
        return (
            race.ended_at is not None
            and self._services.clock.now() > race.ended_at + retention.RECORDED_GAME_MS
        )

    def _update_game(self, visitor: Visitor) -> bool:
        """Bring a visitor's game in line with the room; return whether it is a new deal."""
        race, entry = self.room.race, self.room.entry_of(visitor.player.id)
        is_new = not (visitor.game and entry and visitor.game.id == entry.game)
        if is_new:
            visitor.game = self.game_for(visitor.player.id)
        if race and visitor.game:
            visitor.game.ends_at = race.ends_at
            visitor.game.learn(self.progress[visitor.game.id])
        return is_new and visitor.game is not None and self._phase == "racing"

    def _set_alarm(self, after: int = 0) -> None:
        self.close()
        moments = (
            each
            for each in moments_of(self.room, self._phase, self._pacers_shown_at, self._uptime)
            if each > after
        )
        due = min(moments, default=None)
        self._alarm = None if due is None else self._services.clock.call_at(due, self._ring)

    def _ring(self) -> None:
        race, now = self.room.running, self._services.clock.now()
        self._pacers_shown_at = now
        self.apply(
            RaceNews(
                progress=race.pacer_progress(self._uptime.served_ms(race.starts_at, now)) if race else {}
            )
        )
        if any(each <= now for each in settling_moments(self.room, self._uptime)):
            self._services.background.insist(partial(self.rooms.settle, self.code))
        self._set_alarm(after=now)

    def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()
