"""Managing a player."""

from typing import Literal

from klondike_protocol.fields import (
    Code,
    Identifier,
    Name,
)
from klondike_protocol.requests.base import Read, Request


class Rename(Request):
    """Change your name."""

    reply = "renamed"
    type: Literal["rename"]
    name: Name


class AskLinkCode(Request):
    """Get a code that makes another device this player. It works once, within ten minutes."""

    reply = "link_code"
    type: Literal["link_code"]


class AskRecoveryKey(Request):
    """Get a key that makes any device this player, as often as need be. It replaces the last."""

    reply = "recovery_key"
    type: Literal["recovery_key"]


class Identify(Request):
    """Read the profile of the player whom `hello` would make you, and spend nothing. Give one field."""

    reply = "profile"
    type: Literal["identify"]
    recovery_key: Code | None = None
    link_code: Code | None = None
    token: Identifier | None = None


class AskDevices(Read):
    """List your devices. Each token is one."""

    reply = "devices"
    type: Literal["devices"]


class NameDevice(Request):
    """Name a device, so that its player can tell it from the others."""

    type: Literal["name_device"]
    name: Name
    device: Identifier | None = None
    """Its id; by default, this one."""


class SignOut(Request):
    """Void a device's token, and close its sockets on every node. The last way in to a player is refused."""

    type: Literal["sign_out"]
    device: Identifier | None = None
    """Its id. By default it is this one, and the connection must then say `hello` anew."""


class AskProviders(Read):
    """List the sign-in providers."""

    reply = "providers"
    type: Literal["providers"]


class RemoveLogin(Request):
    """Stop signing in with a provider, which frees the account there for another player."""

    type: Literal["remove_login"]
    provider: Identifier


class AskMyData(Request):
    """Read all that the server keeps about you, a page at a time."""

    reply = "my_data"
    type: Literal["my_data"]
    cursor: Identifier | None = None
    """The last reply's `next`."""


class DeletePlayer(Request):
    """Delete yourself, with your results, replays and chat. The connection must then say `hello` anew."""

    type: Literal["delete_player"]
