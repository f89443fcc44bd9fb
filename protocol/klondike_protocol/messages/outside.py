"""Streams and webhooks."""

from typing import Literal

from klondike_protocol.messages.base import Reply
from klondike_protocol.shapes import Player, StreamRow, Webhook


class StreamLink(Reply):
    """The key is your own. It is the same each time, until it is revoked or has been unused for 30 days."""

    type: Literal["stream_link"]
    stream: str


class StreamLinks(Reply):
    """Those who have a stream link."""

    type: Literal["stream_links"]
    players: list[Player]


class Stream(Reply):
    """The first ten of the present race or deal; between a tournament's deals, of its table."""

    type: Literal["stream"]
    title: str
    name: str
    """The first part of the title."""
    state: str | None
    """The rest of it, for a tournament: the deal that it is at."""
    phase: Literal["lobby", "countdown", "racing", "finished"]
    starts_at: int | None
    now: int
    rows: list[StreamRow]
    total: int


class Webhooks(Reply):
    """A club's webhooks."""

    type: Literal["webhooks"]
    webhooks: list[Webhook]
    hosts: list[str]
    """Those that the operator allows."""
    secret: str | None = None
    """What signs the posts of a JSON webhook that was just added. It is shown only now."""
