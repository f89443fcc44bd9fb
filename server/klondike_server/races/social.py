"""Game night: chat, watching, and computer opponents."""

import secrets

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.play.presence import Visitor, ok
from klondike_server.races.chat import Chats
from klondike_server.races.host import as_host
from klondike_server.races.mirror import race_mirror
from klondike_server.races.news import RaceNews
from klondike_server.races.rooms import Rooms
from klondike_server.runtime.refusal import RefusedError
from klondike_server.wiring.services import Services
from klondike_words import Text


class SocialHandlers:
    def __init__(self, services: Services, rooms: Rooms, chats: Chats) -> None:
        self._clock = services.clock
        self._chats = chats
        self._rooms = rooms

    async def chat(self, visitor: Visitor, request: requests.Say) -> dicts.Ok:
        mirror = race_mirror(visitor)
        line = await self._chats.add(
            mirror.code, visitor, mirror.room.seats[visitor.player.id].player, request.text
        )
        mirror.apply_soon(RaceNews(chat=[line]))
        return ok()

    async def watch(self, visitor: Visitor, request: requests.Watch) -> dicts.Ok:
        await race_mirror(visitor).refresh()
        mirror = race_mirror(visitor)  # the refresh may have put the visitor out
        if mirror.room.phase(self._clock.now()) in ("lobby", "countdown"):
            raise RefusedError(ErrorCode.WRONG_PHASE, Text("Nothing is dealt yet."))
        mirror.watch(visitor, request.player)
        visitor.afterwards = mirror.show_boards
        return ok()

    async def pacer_runs(self, visitor: Visitor, _: requests.AskPacerRuns) -> dicts.PacerRuns:
        race = race_mirror(visitor).room.race
        if race is None or race.ended_at is None:
            raise RefusedError(ErrorCode.WRONG_PHASE, Text("The race has not ended."))
        runs = {
            key: [[at, step.foundation, step.face_down] for at, step in frames]
            for key, frames in race.pacer_runs().items()
        }
        return {"type": "pacer_runs", "runs": dict(runs)}

    async def add_computer(self, visitor: Visitor, request: requests.AddComputer) -> dicts.Ok:
        pacer_id = f"computer-{secrets.token_hex(4)}"
        await as_host(self._rooms, visitor, lambda room: room.add_computer(pacer_id, request.level))
        return ok()
