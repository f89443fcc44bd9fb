"""A room's mirror on one node, and the events that its visitors hear.

Events come from the difference between the mirror and newer state, never from the news itself. So
news may be late, repeated or lost, and a reload says exactly what was missed.
"""

import asyncio
from dataclasses import dataclass
from functools import partial

from klondike_server import documents, jobs, keys
from klondike_server.background import Background
from klondike_server.clock import SECOND, Clock, Timer
from klondike_server.games.progress import Progress
from klondike_server.games.table import Table
from klondike_server.net.connection import text_frame
from klondike_server.races.news import News
from klondike_server.races.room import Phase, Room
from klondike_server.races.rooms import RoomNotFoundError, Rooms
from klondike_server.races.views import room_view, standings_view
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.visitor import Message, Venue, Visitor

STANDINGS_DELAY_S = 0.1
# The node that ends a game settles its race at once. The job is for when that node dies first.
_BACKSTOP_MS = 2 * SECOND

_REMOVALS = {
    "replaced": "You joined this room from somewhere else.",
    "host": "The host removed you from the room.",
    "expired": "The room has expired.",
}


@dataclass(frozen=True, slots=True)
class Surroundings:
    node_id: str
    clock: Clock
    background: Background
    rooms: Rooms


class LiveRoom(Venue):
    def __init__(self, room: Room, around: Surroundings) -> None:
        self.code = room.code
        self.room = room
        self.progress: dict[str, Progress] = {}
        self.visitors: dict[str, Visitor] = {}
        self._around = around
        self._phase: Phase | None = None
        self._gate = ops.expect(keys.gate(self.code), room.gate())
        self._alarm: Timer | None = None
        self._standings_timer: Timer | None = None
        self._add_fresh_games()

    # What a game needs of its venue

    def ops_for(self, table: Table, progress: Progress) -> list[Op]:
        parts = [self._gate]
        if self.room.shared:
            parts.append(News(progress={table.id: progress}).publish(self.code, self._around.node_id))
        if progress.status != "playing":
            due = self._around.clock.now() + _BACKSTOP_MS
            parts.append(jobs.schedule(table.id[:2], due, "settle", self.code, table.id))
        return parts

    def progressed(self, visitor: Visitor, table: Table) -> None:
        if table.progress.status == "playing":
            if not self._take_progress(table.id, table.progress):  # the race ended right behind the move
                table.learn(self.progress.get(table.id, table.progress))
        else:
            self.apply_soon(News(progress={table.id: table.progress}))
            visitor.afterwards = partial(self._around.rooms.settle, self.code)

    async def refresh(self) -> None:
        try:
            room = await self._around.rooms.read(self.code)
        except RoomNotFoundError:
            for visitor in list(self.visitors.values()):
                self._put_out(visitor, "expired")
        else:
            self.apply(News(room, await self._around.rooms.progress_in(room.race)))

    def depart(self, visitor: Visitor) -> None:
        self.mark_away(visitor.player.id, visitor.visit)
        self.release(visitor)

    # Visitors

    def admit(self, visitor: Visitor, visit: str, table: Table | None) -> None:
        if older := self.visitors.get(visitor.player.id):
            self._put_out(older, "replaced")
        visitor.venue, visitor.visit, visitor.table = self, visit, table
        self.visitors[visitor.player.id] = visitor
        # A still newer connection may have claimed the seat while this one was loading.
        asyncio.get_running_loop().call_soon(self._put_out_the_unseated)

    def release(self, visitor: Visitor) -> None:
        if self.visitors.get(visitor.player.id) is visitor:
            del self.visitors[visitor.player.id]
            visitor.venue = visitor.table = None

    def mark_away(self, player_id: str, visit: str) -> None:
        now = self._around.clock.now()
        change = partial(
            self._around.rooms.tend, self.code, lambda room: room.set_away(player_id, visit, now)
        )
        self._around.background.insist(change)

    def _put_out(self, visitor: Visitor, reason: str) -> None:
        visitor.send(self.event("removed", reason=reason, message=_REMOVALS[reason]))
        self.release(visitor)

    def _put_out_the_unseated(self) -> None:
        for player_id, visitor in list(self.visitors.items()):
            seat = self.room.seats.get(player_id)
            if seat is None or seat.visit != visitor.visit:
                self._put_out(visitor, "replaced" if seat else "host")

    # News

    def hear(self, news: bytes) -> None:
        own = self._around.node_id.encode()
        if not news.startswith(own):
            self.apply(documents.decode(News, news[len(own) :]))

    def missed_news(self) -> None:
        self._around.background.insist(self.refresh)

    def apply_soon(self, news: News) -> None:
        """Apply news after the reply to the request that made it."""
        asyncio.get_running_loop().call_soon(self.apply, news)

    def apply(self, news: News) -> None:
        before = self.room
        if news.room and news.room.version > before.version:
            self.room = news.room
            self._gate = ops.expect(keys.gate(self.code), self.room.gate())
            self._add_fresh_games()
            self._put_out_the_unseated()
        winners = [
            game_id
            for game_id, progress in news.progress.items()
            if self._take_progress(game_id, progress) and progress.status == "won"
        ]
        if winners:
            self._announce_winners(winners)
        if self.room is not before or self._phase != self.room.phase(self._around.clock.now()):
            self._announce_room(before)

    def _add_fresh_games(self) -> None:
        race = self.room.race
        if race:
            fresh = Progress.at_deal(race.deal.rules)
            self.progress = {
                entry.game: self.progress.get(entry.game, fresh) for entry in race.entries.values()
            }

    def _take_progress(self, game_id: str, progress: Progress) -> bool:
        known = self.progress.get(game_id)
        if known is None or not progress.is_newer_than(known):
            return False
        self.progress[game_id] = progress
        if self._standings_timer is None:
            self._standings_timer = asyncio.get_running_loop().call_later(
                STANDINGS_DELAY_S, self._send_standings
            )
        return True

    # Events

    def event(self, kind: str, **fields: object) -> Message:
        return {"type": kind, "code": self.code, "race": self.room.number, **fields}

    def broadcast(self, message: Message) -> None:
        frame = text_frame(message)
        for visitor in self.visitors.values():
            visitor.connection.send(frame)

    def standings(self) -> list[Message]:
        return standings_view(self.room, self.progress, self._around.clock.now())

    def snapshot(self) -> Message:
        """Return a ``room`` message, all but its ``game``."""
        return self.event(
            "room", room=room_view(self.room, self._around.clock.now()), standings=self.standings()
        )

    def _send_standings(self) -> None:
        self._standings_timer = None
        standings = self.standings()
        self.broadcast(self.event("standings", standings=standings, total=len(standings)))

    def _announce_winners(self, game_ids: list[str]) -> None:
        for row in self.standings():
            if row["game"] in game_ids:
                result = {"player": row["player"], "time_ms": row["time_ms"]}
                if cards := self.progress[row["game"]].auto_cards:
                    self.broadcast(self.event("auto_finish", **result, cards=cards))
                self.broadcast(
                    self.event("player_finished", **result, place=row["place"], moves=row["moves"])
                )

    def _announce_room(self, before: Room) -> None:
        race = self.room.race
        self._phase = self.room.phase(self._around.clock.now())
        snapshot = self.snapshot()
        for visitor in self.visitors.values():
            is_dealt = self._update_table(visitor)
            visitor.send(snapshot | {"game": visitor.game_view()})
            if is_dealt:
                visitor.send(self.event("dealt", game=visitor.game_view()))
        if race and race.ended and (before.running or before.number != self.room.number or not before.race):
            self.broadcast(self.event("race_ended", standings=snapshot["standings"], seed=race.deal.seed))
        self._set_alarm()

    def table_for(self, player_id: str) -> Table | None:
        """Return a player's game as it was dealt, if the time for that has come."""
        race, entry = self.room.race, self.room.entry_of(player_id)
        if race is None or entry is None or self._phase == "countdown":
            return None
        return Table(entry.game, race.deal, race.starts_at, race.ends_at)

    def _update_table(self, visitor: Visitor) -> bool:
        """Bring a visitor's table in line with the room; return whether it is a new deal."""
        race, entry = self.room.race, self.room.entry_of(visitor.player.id)
        is_new = not (visitor.table and entry and visitor.table.id == entry.game)
        if is_new:
            visitor.table = self.table_for(visitor.player.id)
        if race and visitor.table:
            visitor.table.ends_at = race.ends_at
            visitor.table.learn(self.progress[visitor.table.id])
        return is_new and visitor.table is not None and self._phase == "racing"

    # Time

    def _set_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        race = self.room.running
        instants = [self.room.host_passes_at()]
        if race:
            instants += race.ends_at, race.starts_at if self._phase == "countdown" else None
        due = min((instant for instant in instants if instant is not None), default=None)
        self._alarm = None if due is None else self._around.clock.call_at(due, partial(self._ring, due))

    def _ring(self, due: int) -> None:
        now = self._around.clock.now()
        if now < due:
            self._set_alarm()
        elif self._phase != self.room.phase(now):
            self._announce_room(self.room)
        else:
            self._around.background.insist(partial(self._around.rooms.settle, self.code))

    def close(self) -> None:
        self.visitors.clear()
        for timer in (self._alarm, self._standings_timer):
            if timer:
                timer.cancel()
