"""Clubs. To an outsider, one that is by invitation is `not_found`."""

from typing import Annotated, Literal

from pydantic import Field

from klondike_protocol.fields import CommentText, Identifier, LinkedCode, Name, Offset, PageSize
from klondike_protocol.requests.base import Read, Request


class AboutClub(Request):
    club: LinkedCode
    """Its id, or its address."""


class CreateClub(Request):
    """Found a club, as its owner."""

    reply = "club"
    type: Literal["create_club"]
    name: Name
    description: CommentText | None = None
    open: bool = False
    """List it, and let anyone see it and join. Otherwise it is by invitation."""


class ToClub(Request):
    reply = "club"
    invite: LinkedCode | None = None
    """An invitation, or its link."""
    club: LinkedCode | None = None
    """Or the id of a club that you can see."""


class JoinClub(ToClub):
    """Become a member. Joining again changes nothing."""

    type: Literal["join_club"]


class AskClub(ToClub, Read):
    """Read a club, without joining it."""

    type: Literal["club"]


class AskClubs(Read):
    """List your own clubs, and a page of the open ones, largest first."""

    reply = "clubs"
    type: Literal["clubs"]
    offset: Offset = 0
    limit: PageSize = 20


class AskMembers(AboutClub, Read):
    """List a club's members, the longest standing first."""

    reply = "members"
    type: Literal["members"]
    offset: Offset = 0
    limit: PageSize = 50


class EditClub(AboutClub):
    """Change a club. What is not named stays as it is."""

    reply = "club"
    type: Literal["edit_club"]
    name: Name | None = None
    description: CommentText | None = None
    """Null removes it."""
    open: bool | None = None
    new_invite: bool = False
    """Replace the invitation. The old one stops working."""


class SetRole(AboutClub):
    """Change someone's role. Only the owner can make or act on an admin, or hand the club on."""

    type: Literal["set_role"]
    player: Identifier
    role: Literal["owner", "admin", "member", "removed", "banned"]
    """`removed` also lifts a ban. Such a player may join again."""


class LeaveClub(AboutClub):
    """Stop being a member. An owner first hands the club on, or deletes it."""

    type: Literal["leave_club"]


class DeleteClub(AboutClub):
    """Delete a club, with its history and its tournaments."""

    type: Literal["delete_club"]


class EnterClubRoom(AboutClub):
    """Take a seat in the club's race room, which is made if need be."""

    reply = "room"
    type: Literal["club_room"]


class AskClubRaces(AboutClub, Read):
    """List the races that were run in the club's room, newest first."""

    reply = "club_races"
    type: Literal["club_races"]
    offset: Offset = 0
    limit: Annotated[int, Field(ge=0, le=10)] = 10
