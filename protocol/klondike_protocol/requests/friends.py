"""Friends, challenges and the inbox."""

from typing import Annotated, Literal

from pydantic import Field

from klondike_protocol.fields import Draw, Identifier, LinkedCode
from klondike_protocol.requests.base import Read, Request


class AddFriend(Request):
    """Ask to be friends, or agree to. Two who have added each other are friends."""

    type: Literal["add_friend"]
    player: Identifier


class RemoveFriend(Request):
    """End a friendship, take back your request, or decline theirs. They are not told and cannot ask again."""

    type: Literal["remove_friend"]
    player: Identifier


class Block(Request):
    """Remove a player as a friend, and hear nothing more of them in your inbox. They are not told."""

    type: Literal["block"]
    player: Identifier
    blocked: bool = True


class FriendSettings(Request):
    """Change what is named."""

    type: Literal["friend_settings"]
    appear_offline: bool | None = None
    take_requests: bool | None = None
    """False: only those whom you add can become your friends, and nobody else's request is shown."""


class AskFriends(Read):
    """List your friends, and the requests to and from you."""

    reply = "friends"
    type: Literal["friends"]


class InviteFriend(Request):
    """Invite a friend into the room where you are seated."""

    type: Literal["invite_friend"]
    player: Identifier


class MakeChallenge(Request):
    """Challenge friends to one secret deal, which each of you plays once within a week."""

    reply = "challenge"
    type: Literal["challenge"]
    players: Annotated[list[Identifier], Field(min_length=1, max_length=8)]
    draw: Draw = 1


class AboutChallenge(Request):
    challenge: LinkedCode
    """Its id, or its address. The id is also its room's code."""


class JoinChallenge(AboutChallenge):
    """Enter a challenge's room. Then send `start`, as in a daily."""

    reply = "room"
    type: Literal["join_challenge"]


class DeclineChallenge(AboutChallenge):
    """Say that you will not play it, so that nobody waits for you."""

    type: Literal["decline_challenge"]


class AskChallenge(AboutChallenge, Read):
    """Read a challenge."""

    reply = "challenge"
    type: Literal["read_challenge"]


class AskChallenges(Read):
    """List your challenges: those that wait for you, and then the latest."""

    reply = "challenges"
    type: Literal["challenges"]
    limit: Annotated[int, Field(ge=0, le=30)] = 10


class AskInbox(Read):
    """Read what has happened, newest first."""

    reply = "inbox"
    type: Literal["inbox"]


class ReadInbox(Request):
    """Mark items as read, on all your devices."""

    type: Literal["mark_read"]
    items: Annotated[list[Identifier], Field(max_length=100)] | None = None
    """Their ids. By default, all."""
