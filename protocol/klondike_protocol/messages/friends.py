"""Friends, challenges and the inbox."""

from typing import Literal

from klondike_protocol.messages.base import Message, Reply
from klondike_protocol.shapes import Challenge, Friend, InboxItem, Player


class Friends(Reply):
    """Only you can read this."""

    type: Literal["friends"]
    friends: list[Friend]
    """Those who are online come first."""
    requests: list[Player]
    """They have added you, and you have not answered."""
    asked: list[Player]
    """You have added them, and they have not added you."""
    blocked: list[Player]
    appear_offline: bool
    take_requests: bool


class ChallengePage(Reply):
    """A challenge."""

    type: Literal["challenge"]
    challenge: Challenge


class Challenges(Reply):
    """Your challenges."""

    type: Literal["challenges"]
    challenges: list[Challenge]


class Inbox(Reply):
    """Your latest fifty items."""

    type: Literal["inbox"]
    items: list[InboxItem]
    unread: int


class InboxChanged(Message):
    """Your inbox has a new item, or some were read. Ask for `inbox`."""

    type: Literal["inbox_changed"]
