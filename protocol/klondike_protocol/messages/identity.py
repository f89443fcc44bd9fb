"""Managing a player."""

from typing import Any, Literal

from klondike_protocol.messages.base import Reply
from klondike_protocol.shapes import (
    Player,
    Provider,
    WaysIn,
)


class Renamed(Reply):
    """The player, under the name as it was cleaned."""

    type: Literal["renamed"]
    player: Player


class LinkCode(Reply):
    """Give it to `hello` on the other device."""

    type: Literal["link_code"]
    link_code: str
    expires_at: int


class RecoveryKey(Reply):
    """Give it to `hello` on any device. The server keeps only its hash, so it cannot be shown again."""

    type: Literal["recovery_key"]
    key: str


class Devices(Reply, WaysIn):
    """Your devices, and your other ways in."""

    type: Literal["devices"]


class Providers(Reply):
    """Where this server's players can sign in. That is done in a browser."""

    type: Literal["providers"]
    providers: list[Provider]


class MyData(Reply):
    """A page of your data. Add its items to those of its section."""

    type: Literal["my_data"]
    section: str
    """Such as `player`, `games`, `chat` or `comments`. A revealed game has its `replay`."""
    items: list[dict[str, Any]]
    next: str | None
    """The `cursor` of the next page, if there is one."""
