"""Players, and their ways in."""

from klondike_protocol.shapes.base import Shape


class Player(Shape):
    """Who someone is."""

    id: str
    name: str
    """In a room, a second player of the same name gets a number: `Ada (2)`."""
    bot: bool
    signed_in: bool = False
    """The player has an account at one of the server's sign-in providers."""
    unnamed: bool = False
    """The name is one that the server made up. Only the player themselves is told."""


class Device(Shape):
    """The holder of one token."""

    id: str
    name: str | None
    added_at: int | None
    seen_at: int | None
    """When it last said `hello`, to within an hour."""


class WaysIn(Shape):
    """What can be this player."""

    devices: list[Device]
    """Oldest first."""
    recovery_key_at: int | None
    """When the recovery key was made, if there is one."""
    logins: list[str]
    """The ids of the providers that the player signs in with."""


class Provider(Shape):
    """Somewhere to sign in."""

    id: str
    name: str


class Silence(Shape):
    """A time in which nothing that you write for others is taken."""

    until: int
    message: str


class Rights(Shape):
    """What you may do, and what you may not."""

    moderator: bool = False
    operator: bool = False
    silence: Silence | None = None
    no_chat: str | None = None
    """Why the site takes no chat, comment or other free text from you, if that is so."""
    newcomer: bool = False
    """Until you have played a game through, strangers are not shown what you write."""
