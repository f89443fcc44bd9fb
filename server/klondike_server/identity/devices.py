"""A player's devices: one for each token."""

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.play.presence import Visitor, ok
from klondike_server.players.notices import notify
from klondike_server.players.player import StoredPlayer, device_id
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services
from klondike_words import Text


class DeviceHandlers:
    def __init__(self, services: Services) -> None:
        self._players = services.players
        self._directory = services.directory

    async def devices(self, visitor: Visitor, _: requests.AskDevices) -> dicts.Devices:
        stored = await self._players.existing(visitor.player.id)
        return {"type": "devices", **stored.ways_in_view()}  # type: ignore[typeddict-item]  # id is optional

    async def name(self, visitor: Visitor, request: requests.NameDevice) -> dicts.Ok:
        def name(stored: StoredPlayer) -> None:
            stored.device(_token_hash_of(request.device, stored, visitor)).name = request.name

        await self._players.change_existing(visitor.player.id, name)
        return ok()

    async def sign_out(self, visitor: Visitor, request: requests.SignOut) -> dicts.Ok:
        def revoke(stored: StoredPlayer) -> list[Op]:
            stored.revoke(_token_hash_of(request.device, stored, visitor))
            stored.require_a_way_in()
            return notify(stored.player.id)

        stored = await self._players.change_existing(visitor.player.id, revoke)
        if visitor.token_hash not in stored.token_hashes:
            self._directory.remove(visitor)
        return ok()


def _token_hash_of(device: str | None, stored: StoredPlayer, visitor: Visitor) -> str:
    wanted = device_id(visitor.token_hash) if device is None else device
    for token_hash in stored.token_hashes:
        if device_id(token_hash) == wanted:
            return token_hash
    raise RefusedError(
        ErrorCode.NOT_FOUND, Text("You have no device with that id. It may be signed out already.")
    )
