"""Finding the rooms in which a player has a seat."""

from klondike_protocol import dicts
from klondike_protocol.errors import ErrorCode
from klondike_server.games import keys as game_keys
from klondike_server.games.progress import Progress
from klondike_server.games.stored import Owner, StoredGame, deadline_of
from klondike_server.games.views import open_game_view
from klondike_server.players import keys as player_keys
from klondike_server.players.player import Player
from klondike_server.players.players import UnknownPlayerError
from klondike_server.races import keys
from klondike_server.races.limits import ROOMS_PER_PLAYER
from klondike_server.races.name_copies import NameCopies
from klondike_server.races.race import RACE
from klondike_server.races.room import Room
from klondike_server.races.rooms import Rooms
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import ops
from klondike_server.wiring.services import Services
from klondike_words import Plural


class SeatIndex:
    """An entry is written before its seat is taken and checked when read, so no seat is missed."""

    def __init__(self, services: Services, rooms: Rooms, name_copies: NameCopies) -> None:
        self._rooms = rooms
        self._name_copies = name_copies
        self._store = services.store
        self._clock = services.clock

    async def has(self, player_id: str, code: str) -> bool:
        return await self._store.score(player_keys.rooms_of(player_id), code) is not None

    async def make_room(self, player_id: str) -> None:
        """At the limit, give up the oldest seat that has no game in play."""
        if await self._store.count(player_keys.rooms_of(player_id)) < ROOMS_PER_PLAYER:
            return
        in_play = {game["code"] for game in await self.open_games(player_id)}
        idle = [code for code in await self._codes(player_id) if code not in in_play]
        if not idle:
            message = Plural(
                "You have a game in play in {count} room. Finish one, or give one up.",
                "You have games in play in {count} rooms. Finish one, or give one up.",
                ROOMS_PER_PLAYER,
            )
            raise RefusedError(ErrorCode.LIMIT_REACHED, message)
        await self._rooms.tend(idle[-1], lambda room: room.unseat(player_id))
        await self.drop(player_id, idle[-1])

    async def _codes(self, player_id: str) -> list[str]:
        return [
            code
            for code, _ in await self._store.page(player_keys.rooms_of(player_id), 0, 2 * ROOMS_PER_PLAYER)
        ]

    async def add(self, player_id: str, code: str) -> Player:
        entry = ops.rank(player_keys.rooms_of(player_id), code, -self._clock.now())
        if player := await self._name_copies.note(player_id, code, also=[entry]):
            return player
        raise UnknownPlayerError

    async def drop(self, player_id: str, code: str) -> None:
        await self._store.commit([ops.unrank(player_keys.rooms_of(player_id), code)])

    async def rooms_of(self, player_id: str) -> list[Room]:
        stored = await self._store.get_many(map(keys.room, await self._codes(player_id)))
        rooms = (self._rooms.decode(document) for document in stored if document)
        return [room for room in rooms if player_id in room.seats]

    async def open_games(self, player_id: str) -> list[dicts.OpenGame]:
        return [
            game for room in await self.rooms_of(player_id) if (game := await self.open_game(room, player_id))
        ]

    async def open_game(self, room: Room, player_id: str) -> dicts.OpenGame | None:
        race, entry = room.running, room.entry_of(player_id)
        if race is None or entry is None or race.ended_by:
            return None
        stored = await self._store.get(game_keys.progress(entry.game))
        if stored is None or (progress := Progress.decode(stored)).status != "playing":
            return None
        ends_at = race.ends_at and deadline_of(
            race.deal, race.starts_at, race.ends_at, progress, self._rooms.uptime_of(room)
        )
        if ends_at and ends_at <= self._clock.now():
            return None
        game = StoredGame(
            entry.game, Owner.of(entry.player), room.code, race.deal, race.starts_at, origin=RACE
        )
        return open_game_view(game, progress, ends_at, solo=room.is_solo)
