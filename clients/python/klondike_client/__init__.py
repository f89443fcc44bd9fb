"""An async client for Klondike Race. The names in ``__all__`` are public."""

from klondike_client.client import Client, ConnectionChanged
from klondike_client.errors import DisconnectedError, KlondikeError, RefusedError
from klondike_protocol.messages import Message, Moved
from klondike_protocol.shapes import Game, Player, Room, Standing

__all__ = [
    "Client",
    "ConnectionChanged",
    "DisconnectedError",
    "Game",
    "KlondikeError",
    "Message",
    "Moved",
    "Player",
    "RefusedError",
    "Room",
    "Standing",
]
