"""Running the site. Only a command on the server makes someone its operator."""

from typing import Annotated, Literal

from pydantic import Field

from klondike_protocol.fields import ChatText, Identifier, LinkedCode, Name, Offset, PageSize
from klondike_protocol.requests.base import Read, Request


class AskStatus(Read):
    """Read who is online, today's figures and the site's health."""

    reply = "status"
    type: Literal["status"]


class AskActivity(Read):
    """Read the players and games of each of the last 90 days."""

    reply = "activity"
    type: Literal["activity"]


class FindPlayers(Read):
    """Find players by part of a name, whatever its case and accents, or by the end of an id."""

    reply = "players"
    type: Literal["players"]
    text: Name | None = None
    """Without it, the moderators and operators are listed."""


class AskPlayerFile(Read):
    """Read a player's devices, reports and sanctions."""

    reply = "player_file"
    type: Literal["player_file"]
    player: Identifier


class Appoint(Request):
    """Make a player a moderator, or end that."""

    type: Literal["appoint"]
    player: Identifier
    moderator: bool = True


class Announce(Request):
    """Tell everyone who is connected, and show a banner to those who come."""

    type: Literal["announce"]
    message: ChatText | None
    """Null takes the banner down."""
    for_s: Annotated[int, Field(ge=1, le=366 * 86_400)] = 86_400


class SetMaintenance(Request):
    """In maintenance no new game starts, and those in play finish."""

    type: Literal["maintenance"]
    on: bool


class AskInvitations(Read):
    """List the invitations, newest first."""

    reply = "invitations"
    type: Literal["invitations"]
    offset: Offset = 0
    limit: PageSize = 20


class Invite(Request):
    """Make an invitation. The reply holds only that one."""

    reply = "invitations"
    type: Literal["invite"]
    uses: Annotated[int, Field(ge=1, le=100_000)] = 50
    for_s: Annotated[int, Field(ge=1, le=3650 * 86_400)] = 14 * 86_400
    label: Name | None = None


class RevokeInvite(Request):
    """Stop an invitation from working. Those who have used it stay."""

    type: Literal["revoke_invite"]
    invite: LinkedCode
