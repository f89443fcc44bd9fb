"""The requests that make, enter and steer a race room."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from klondike_engine import normalize_seed
from klondike_protocol import requests
from klondike_protocol.errors import ErrorCode
from klondike_server.play.visitor import Message, Routes, Visitor, ok
from klondike_server.players.players import Players
from klondike_server.races.mirror import RaceMirror
from klondike_server.races.mirrors import RaceMirrors
from klondike_server.races.news import RaceNews
from klondike_server.races.pacers import Pacers
from klondike_server.races.room import Room, RoomSettings
from klondike_server.races.rooms import Rooms, new_game_id
from klondike_server.races.seats import SeatIndex
from klondike_server.runtime.clock import Clock
from klondike_server.runtime.refusal import RefusedError
from klondike_server.runtime.throttle import Throttle
from klondike_server.solving.dealer import Dealer
from klondike_server.solving.searches import secret_seed


class RaceHandlers:
    def __init__(
        self,
        clock: Clock,
        rooms: Rooms,
        hub: RaceMirrors,
        seats: SeatIndex,
        dealer: Dealer,
        pacers: Pacers,
        players: Players,
        throttle: Throttle,
    ) -> None:
        self._throttle = throttle
        self._pacers = pacers
        self._players = players
        self._clock = clock
        self._rooms = rooms
        self._mirrors = hub
        self._seats = seats
        self._dealer = dealer

    def routes(self) -> Routes:
        return {
            requests.CreateRoom: self.create_room,
            requests.Configure: self.configure,
            requests.Ready: self.ready,
            requests.NewDeal: self.new_deal,
            requests.RemovePlayer: self.remove_player,
            requests.EndRace: self.end_race,
        }

    async def create_room(self, visitor: Visitor, request: requests.CreateRoom) -> Message:
        settings = _chosen(RoomSettings(), request)
        pacers = {}
        if request.ghost is not None:
            if request.seed or request.rules:
                raise RefusedError(ErrorCode.BAD_REQUEST, "The field 'ghost' brings its own seed and rules.")
            ghost, deal = await self._pacers.ghost_of(request.ghost)
            settings, pacers = replace(settings, seed=deal.seed, rules=deal.rules), {ghost.player.id: ghost}
        await self._seats.make_room(visitor.player.id)
        self._prepare_deals(settings)
        code = await self._rooms.create(settings, pacers)
        await self._seats.add(visitor.player.id, code)
        return await self._mirrors.enter(visitor, code)

    async def join(self, visitor: Visitor, request: requests.Join) -> Message:
        if not await self._seats.has(visitor.player.id, request.code):
            with self._throttle.guessing(visitor.connection.address):
                await self._rooms.read(request.code)
            if not request.spectate:
                await self._seats.make_room(visitor.player.id)
                await self._seats.add(visitor.player.id, request.code)
        return await self._mirrors.enter(visitor, request.code, spectate=request.spectate)

    async def configure(self, visitor: Visitor, request: requests.Configure) -> Message:
        live = live_room(visitor)
        live.apply(
            RaceNews(
                await as_host(
                    self._rooms, visitor, lambda room: room.configure(_chosen(room.settings, request))
                )
            )
        )
        self._prepare_deals(live.room.settings)
        return live.snapshot() | {"game": visitor.game_view()}

    def _prepare_deals(self, settings: RoomSettings) -> None:
        if settings.winnable and not settings.seed:
            self._dealer.prepare(settings.rules, settings.difficulty)

    async def _next_seed(self, settings: RoomSettings) -> str:
        if settings.seed or not settings.winnable:
            return settings.seed or secret_seed()
        return await self._dealer.pick(settings.rules, settings.difficulty)

    async def ready(self, visitor: Visitor, request: requests.Ready) -> Message:
        def mark(room: Room) -> None:
            room.require_idle()
            if seat := room.seats.get(visitor.player.id):
                seat.ready = request.ready

        await self._rooms.change(seated_room(visitor).code, mark)
        return ok()

    async def start(self, visitor: Visitor, _: requests.Start | requests.NewDeal) -> Message:
        # Settling first lets a start that follows the last move closely find the race over.
        room = await self._rooms.change(live_room(visitor).code, lambda room: None, settle=True)
        room.require_host(visitor.player.id)
        room.require_idle()
        settings, seated = room.settings, room.pacers
        seed = await self._next_seed(settings)
        pacers = await self._pacers.for_deal(seated, seed, settings.rules)
        if room.is_solo:
            await self._players.keep(visitor.player.id)

        def begin(room: Room) -> None:
            if (room.settings, room.pacers) != (settings, seated):
                raise RefusedError(ErrorCode.WRONG_PHASE, "The room changed meanwhile. Start again.")
            room.start(seed, self._clock.now(), [new_game_id(room.code) for _ in room.seats], pacers)

        await as_host(self._rooms, visitor, begin)
        return ok()

    async def new_deal(self, visitor: Visitor, request: requests.NewDeal) -> Message:
        def give_up(room: Room) -> None:
            if len(room.seats) > 1:
                raise RefusedError(ErrorCode.NOT_ALLOWED, "Others are seated here. End the race, then start.")
            room.withdraw(visitor.player.id)

        await as_host(self._rooms, visitor, give_up)
        return await self.start(visitor, request)

    async def leave(self, visitor: Visitor, _: requests.Leave) -> Message:
        live, player_id = live_room(visitor), visitor.player.id
        if not visitor.visit:
            live.release(visitor)
            return ok()
        await self._rooms.change(live.code, lambda room: room.leave(player_id, visitor.visit))
        live.release(visitor)

        async def tidy_up() -> None:
            await self._rooms.settle(live.code)
            await self._seats.drop(player_id, live.code)

        visitor.afterwards = tidy_up
        return ok()

    async def remove_player(self, visitor: Visitor, request: requests.RemovePlayer) -> Message:
        room = await as_host(self._rooms, visitor, lambda room: room.remove(request.player))
        visitor.afterwards = partial(self._rooms.settle, room.code)
        return ok()

    async def end_race(self, visitor: Visitor, _: requests.EndRace) -> Message:
        room = await as_host(self._rooms, visitor, lambda room: room.cut_short(self._clock.now()))
        visitor.afterwards = partial(self._rooms.settle, room.code)
        return ok()


async def as_host(rooms: Rooms, visitor: Visitor, edit: Callable[[Room], None]) -> Room:
    def checked(room: Room) -> None:
        room.require_host(visitor.player.id)
        edit(room)

    return await rooms.change(live_room(visitor).code, checked)


def live_room(visitor: Visitor) -> RaceMirror:
    mirror = visitor.require_mirror()
    if not isinstance(mirror, RaceMirror):
        raise RefusedError(ErrorCode.NOT_ALLOWED, "That is not possible in a daily room.")
    return mirror


def seated_room(visitor: Visitor) -> RaceMirror:
    live = live_room(visitor)
    if not visitor.visit or visitor.player.id not in live.room.seats:
        raise RefusedError(
            ErrorCode.NOT_IN_ROOM, "You are only watching. Join without spectate to take a seat."
        )
    return live


def _chosen(settings: RoomSettings, request: requests.SettingsChoice) -> RoomSettings:
    """Return settings with the fields that a request names changed."""
    changes = request.model_dump(exclude_unset=True, exclude={"type", "id", "ghost"})
    changes["rules"] = replace(settings.rules, **changes.get("rules") or {})
    if changes.get("seed"):
        changes["seed"] = normalize_seed(changes["seed"])
    is_solo = changes.get("max_players", settings.max_players) == 1
    if changes.get("hints") is None and ("hints" in changes or is_solo != (settings.max_players == 1)):
        changes["hints"] = is_solo
    settings = replace(settings, **changes)
    if settings.difficulty and not settings.winnable:
        raise RefusedError(ErrorCode.BAD_REQUEST, "The field 'difficulty' needs 'winnable' to be true.")
    return settings
