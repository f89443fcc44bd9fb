"""Showing play to the world: streams and webhooks."""

from typing import Annotated, Literal

from pydantic import Field

from klondike_protocol.fields import Code, Identifier, LanguageTag, LinkedCode, Site
from klondike_protocol.requests.base import Read, Request
from klondike_protocol.requests.clubs import AboutClub


class AskStreamLink(Request):
    """Get the key of the page `/stream/KEY`, which shows standings and lets nobody join."""

    reply = "stream_link"
    type: Literal["stream_link"]
    tournament: LinkedCode | None = None
    """By default, it is for the room where you are seated."""


class AskStreamLinks(Read):
    """List who has made a stream link: everyone for an organiser or a host, and else yourself."""

    reply = "stream_links"
    type: Literal["stream_links"]
    tournament: LinkedCode | None = None
    """By default, it is for the room where you are seated."""


class RevokeStream(Request):
    """Stop stream links from working. An organiser or a host may revoke anyone's, and others their own."""

    type: Literal["revoke_stream"]
    tournament: LinkedCode | None = None
    """By default, it is for the room where you are seated."""
    player: Identifier | None = None
    """Whose link. By default, all that you may revoke."""


class AskStream(Request):
    """Read what that page shows."""

    reply = "stream"
    type: Literal["stream"]
    stream: Code
    """Its key."""


class AboutWebhooks(AboutClub):
    reply = "webhooks"


class AskWebhooks(AboutWebhooks, Read):
    """List a club's webhooks."""

    type: Literal["webhooks"]


class AddWebhook(AboutWebhooks):
    """Have the club's tournaments and daily results posted to an address, which is never shown again."""

    type: Literal["add_webhook"]
    url: Annotated[str, Field(max_length=500)]
    """Of a Discord or Slack webhook, or any other for signed JSON, on a host that the operator allows."""
    site: Site | None = None
    """Where you reach this server, for links, unless the operator has said."""
    language: LanguageTag | None = None
    """Of its posts. By default, that of this connection."""


class TryWebhook(AboutWebhooks):
    """Queue a trial post."""

    type: Literal["try_webhook"]
    webhook: Identifier


class RemoveWebhook(AboutWebhooks):
    """Forget a webhook."""

    type: Literal["remove_webhook"]
    webhook: Identifier
