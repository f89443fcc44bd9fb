"""The room of a quick race."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from klondike_engine import Rules
from klondike_server.matchmaking import keys
from klondike_server.matchmaking.computers import Computers
from klondike_server.matchmaking.limits import SEATS
from klondike_server.matchmaking.tickets import Tickets
from klondike_server.players.player import Player
from klondike_server.players.players import UnknownPlayerError
from klondike_server.races.parts import Races
from klondike_server.races.room import Room, Seat
from klondike_server.races.rooms import new_game_id
from klondike_server.races.settings import RoomSettings
from klondike_server.store import ops
from klondike_server.wiring.services import Services

_TIME_LIMIT_S, _GRACE_S = 900, 180


class Matches:
    def __init__(self, services: Services, races: Races, tickets: Tickets, computers: Computers) -> None:
        self._services = services
        self._store = services.store
        self._rooms = races.rooms
        self._seats = races.seats
        self._tickets = tickets
        self._computers = computers

    async def make(self, code: str, draw: str, *player_ids: str) -> None:
        """The "match" job. The players are seated as away, and their own nodes then bring them in."""
        if await self._rooms.find(code) is None:
            await self._create(code, Rules(int(draw)), player_ids)
        # A cancel that came while the room was being made found none to leave.
        for player_id in set(player_ids) - set(await self._holders(code, player_ids)):
            await self.withdraw(player_id, code)
        await self._store.commit([ops.publish(keys.matched(), " ".join(player_ids).encode())])

    async def _holders(self, code: str, player_ids: Sequence[str]) -> list[str]:
        tickets = await self._tickets.read(player_ids)
        return [ticket.waiter.player_id for ticket in tickets if ticket and ticket.code == code]

    async def _create(self, code: str, rules: Rules, player_ids: Sequence[str]) -> None:
        seed = await self._services.dealer.pick(code, rules, None)
        noted = await asyncio.gather(
            *(self._note(each, code) for each in await self._holders(code, player_ids))
        )
        if not (players := [player for player in noted if player]):
            return
        pacers = await self._computers.for_player(players[0].id, seed, rules) if len(players) == 1 else {}
        settings = RoomSettings(
            rules, time_limit_s=_TIME_LIMIT_S, finish_grace_s=_GRACE_S, max_players=int(SEATS)
        )
        room = Room(code, settings, self._services.node_id, is_quick=True, pacers=pacers)
        now = self._services.clock.now()
        for player in players:
            room.seats[player.id] = Seat(room.told_apart(player), "", room.node, away_since=now)
        room.start(seed, now, [new_game_id(code) for _ in players], pacers)
        await self._rooms.create_running(room)

    async def fill(self, code: str, _game_id: str) -> None:
        """The "fill_race" job."""

        def left_alone(room: Room) -> str | None:
            race = room.running
            if race is None or race.pacers:
                return None
            may_come = self._services.clock.now() < race.starts_at
            here = [
                each for each in race.entries.values() if (may_come and not each.withdrawn) or not each.absent
            ]
            return here[0].player.id if len(here) == 1 else None

        room = await self._rooms.find(code)
        if room and room.running and (player_id := left_alone(room)):
            pacers = await self._computers.for_player(
                player_id, room.running.deal.seed, room.running.deal.rules
            )

            def seat_computers(room: Room) -> None:
                if room.running and left_alone(room):
                    room.pacers = room.running.pacers = pacers

            await self._rooms.tend(code, seat_computers)

    async def _note(self, player_id: str, code: str) -> Player | None:
        with suppress(UnknownPlayerError):
            return await self._seats.add(player_id, code)
        return None

    async def withdraw(self, player_id: str, code: str) -> None:
        def unseat(room: Room) -> None:
            if room.is_quick:  # else another room took the code first
                room.unseat(player_id)

        await self._rooms.tend(code, unseat, settle=True)

    async def is_in_play(self, player_id: str, code: str) -> bool:
        if (room := await self._rooms.find(code)) is None:
            return True  # it is being made
        entry = room.entry_of(player_id)
        return bool(entry and not entry.withdrawn and await self._seats.open_game(room, player_id))
