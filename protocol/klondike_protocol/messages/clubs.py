"""Clubs."""

from typing import Literal

from klondike_protocol.messages.base import Reply
from klondike_protocol.shapes import Club, Member, PastRace, Player


class ClubPage(Reply):
    """A club."""

    type: Literal["club"]
    club: Club
    invite: str | None
    """For `join_club`, and for the link `/join/INVITE`. Only the owner and the admins are given it."""
    in_room: int
    """How many are in its race room."""


class Clubs(Reply):
    """Your clubs, and open ones."""

    type: Literal["clubs"]
    own: list[Club]
    open: list[Club]
    total: int
    """Of the open ones."""


class Members(Reply):
    """A page of a club's members."""

    type: Literal["members"]
    members: list[Member]
    total: int
    banned: list[Player]
    """For the owner and the admins."""


class ClubRaces(Reply):
    """A page of a club's history."""

    type: Literal["club_races"]
    races: list[PastRace]
    total: int
