"""The requests that make, enter and steer a race room."""

from functools import partial
from typing import cast

from klondike_engine.deal import Deck
from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.games.given import given_deal
from klondike_server.play.presence import Visitor, ok
from klondike_server.races.host import as_host
from klondike_server.races.limits import ROOMS_AND_RACES
from klondike_server.races.mirror import race_mirror
from klondike_server.races.pacers import Pacers
from klondike_server.races.parts import Races
from klondike_server.races.race import Pacer
from klondike_server.races.retries import Retries
from klondike_server.races.room import Room
from klondike_server.races.rooms import new_game_id
from klondike_server.races.settings import RoomSettings
from klondike_server.runtime.documents import replace
from klondike_server.runtime.refusal import BadFieldError, RefusedError
from klondike_server.runtime.waiting import reminding
from klondike_server.solving.searches import secret_seed
from klondike_server.wiring.services import Services
from klondike_words import Text


class RaceHandlers:
    def __init__(self, services: Services, parts: Races, retries: Retries) -> None:
        self._throttle = services.shared_throttle
        self._storage = services.storage
        self._players = services.players
        self._clock = services.clock
        self._dealer = services.dealer
        self._referee = services.referee
        self._pacers = Pacers(services.games, services.workers.deals)
        self._retries = retries
        self._rooms = parts.rooms
        self._mirrors = parts.mirrors
        self._seats = parts.seats
        self._name_copies = parts.name_copies

    async def create_room(self, visitor: Visitor, request: requests.CreateRoom) -> dicts.RoomSnapshot:
        settings, pacers = await self._first_race(visitor.player.id, request)
        await self._throttle.spend(ROOMS_AND_RACES, visitor.player.id)
        await self._storage.admit(visitor.connection.address)
        await self._seats.make_room(visitor.player.id)
        self._prepare_deals(settings)
        code = await self._rooms.create(settings, pacers)
        for pacer in pacers.values():
            if pacer.owner and (owner := await self._name_copies.note(pacer.owner, code)):
                await self._name_copies.show(owner, code)
        await self._seats.add(visitor.player.id, code)
        return await self._mirrors.enter(visitor, code)

    async def _first_race(
        self, who: str, request: requests.CreateRoom
    ) -> tuple[RoomSettings, dict[str, Pacer]]:
        settings, pacers = _chosen(RoomSettings(), request), {}
        if request.ghost is not None:
            if request.seed or request.deck or request.rules or request.retry:
                raise BadFieldError("ghost", Text("A ghost brings its own seed and rules."))
            ghost, deal = await self._pacers.ghost_of(who, request.ghost)
            pacers = {ghost.player.id: ghost}
        elif request.retry:
            if request.seed or request.deck or request.rules:
                raise BadFieldError("retry", Text("A retry brings its own seed and rules."))
            deal = await self._retries.deal_for(who, request.retry)
        else:
            return settings, pacers
        return replace(settings, seed=deal.seed, rules=deal.rules, opening=deal.opening), pacers

    async def join(self, visitor: Visitor, request: requests.Join) -> dicts.RoomSnapshot:
        if not await self._seats.has(visitor.player.id, request.code):
            async with self._throttle.guessing(visitor.connection.address):
                room = await self._rooms.read(request.code)
            if not request.spectate:
                if room.running and not room.entry_of(visitor.player.id):
                    await self._storage.admit(visitor.connection.address)
                await self._seats.make_room(visitor.player.id)
                await self._seats.add(visitor.player.id, request.code)
        return await self._mirrors.enter(visitor, request.code, spectate=request.spectate)

    async def configure(self, visitor: Visitor, request: requests.Configure) -> dicts.RoomSnapshot:
        mirror = race_mirror(visitor)
        await as_host(self._rooms, visitor, lambda room: room.configure(_chosen(room.settings, request)))
        await mirror.refresh()
        self._prepare_deals(mirror.room.settings)
        return {**mirror.snapshot(), "game": visitor.game_view()}

    def _prepare_deals(self, settings: RoomSettings) -> None:
        if settings.winnable and not settings.seed:
            self._dealer.prepare(settings.rules, settings.difficulty)

    async def _next_seed(self, who: str, settings: RoomSettings) -> str:
        if settings.seed or not settings.winnable:
            return settings.seed or secret_seed()
        return await self._dealer.pick(who, settings.rules, settings.difficulty)

    async def ready(self, visitor: Visitor, request: requests.Ready) -> dicts.Ok:
        def mark(room: Room) -> None:
            room.require_idle()
            if seat := room.seats.get(visitor.player.id):
                seat.ready = request.ready

        await self._rooms.change(race_mirror(visitor).code, mark)
        return ok()

    async def start(self, visitor: Visitor, _: requests.Start | requests.NewDeal) -> dicts.Ok:
        # Settling first lets a start that follows the last move closely find the race over.
        room = await self._rooms.change(race_mirror(visitor).code, lambda room: None, settle=True)
        room.require_host(visitor.player.id)
        room.require_idle()
        settings, seated = room.settings, room.pacers
        who, mirror = visitor.player.id, race_mirror(visitor)
        await self._throttle.spend(ROOMS_AND_RACES, who)
        await self._storage.admit(visitor.connection.address, len(room.seats))
        with reminding(lambda: mirror.tell_of_wait(self._dealer.others_waiting(who))):
            seed = await self._next_seed(who, settings)
            pacers = await self._pacers.for_deal(who, seated, seed, settings)
        if room.is_solo:
            await self._players.keep(visitor.player.id)

        def begin(room: Room) -> None:
            if (room.settings, room.pacers) != (settings, seated):
                raise RefusedError(ErrorCode.WRONG_PHASE, Text("The room changed meanwhile. Start again."))
            room.start(seed, self._clock.now(), [new_game_id(room.code) for _ in room.seats], pacers)

        await as_host(self._rooms, visitor, begin)
        return ok()

    async def new_deal(self, visitor: Visitor, request: requests.NewDeal) -> dicts.Ok:
        def give_up(room: Room) -> None:
            if len(room.seats) > 1:
                raise RefusedError(
                    ErrorCode.NOT_ALLOWED, Text("Others are seated here. End the race, then start.")
                )
            room.withdraw(visitor.player.id)

        await self._storage.admit(visitor.connection.address, 0)  # before the game in play is given up
        await as_host(self._rooms, visitor, give_up)
        return await self.start(visitor, request)

    async def pause(self, visitor: Visitor, request: requests.Pause) -> dicts.Paused:
        await race_mirror(visitor).refresh()  # a hint may just have made it unranked
        if not race_mirror(visitor).room.may_pause:
            message = Text("Only an unranked game that you play alone, with no time limit, can be paused.")
            raise RefusedError(ErrorCode.NOT_ALLOWED, message)
        await self._referee.pause(visitor, request.game, is_paused=request.paused)
        return {"type": "paused", "game": cast(dicts.Game, visitor.game_view())}

    async def leave(self, visitor: Visitor, _: requests.Leave) -> dicts.Ok:
        mirror, player_id = race_mirror(visitor), visitor.player.id
        if not visitor.visit:
            mirror.release(visitor)
            return ok()
        await self._rooms.change(
            mirror.code, lambda room: room.leave(player_id, visitor.visit, self._clock.now())
        )
        mirror.release(visitor)

        async def tidy_up() -> None:
            await self._rooms.settle(mirror.code)
            await self._seats.drop(player_id, mirror.code)

        visitor.afterwards = tidy_up
        return ok()

    async def remove_player(self, visitor: Visitor, request: requests.RemovePlayer) -> dicts.Ok:
        room = await as_host(self._rooms, visitor, lambda room: room.remove(request.player))
        visitor.afterwards = partial(self._rooms.settle, room.code)
        return ok()

    async def end_race(self, visitor: Visitor, _: requests.EndRace) -> dicts.Ok:
        room = await as_host(self._rooms, visitor, lambda room: room.cut_short(self._clock.now()))
        visitor.afterwards = partial(self._rooms.settle, room.code)
        return ok()


def _chosen(settings: RoomSettings, request: requests.SettingsChoice) -> RoomSettings:
    """Return settings with the fields that a request names changed."""
    changes = request.model_dump(exclude_unset=True, exclude={"type", "id", "ghost", "retry"})
    changes["rules"] = replace(settings.rules, **changes.get("rules") or {})
    if changes.get("seed"):
        changes["seed"] = given_deal(request.seed, None)
    if changes.pop("deck", None) is not None:
        changes["seed"] = given_deal(request.seed, request.deck)
    elif "deck" in request.model_fields_set and isinstance(settings.seed, Deck):
        changes.setdefault("seed", None)
    is_solo = changes.get("max_players", settings.max_players) == 1
    if changes.get("hints") is None and ("hints" in changes or is_solo != (settings.max_players == 1)):
        changes["hints"] = is_solo
    settings = replace(settings, **changes)
    if settings.difficulty and not settings.winnable:
        raise BadFieldError("difficulty", Text("A difficulty can be chosen only for winnable deals."))
    return settings
