"""Which addresses the server will post to. The library that posts reads them, so the two agree."""

import re
from collections.abc import Sequence
from typing import Literal, TypeAlias

from klondike_protocol.errors import ErrorCode
from klondike_server.runtime.refusal import BadFieldError, RefusedError
from klondike_words import Text, text_in

Kind: TypeAlias = Literal["discord", "slack", "json"]

SERVICES = ("discord.com", "discordapp.com", "ptb.discord.com", "canary.discord.com", "hooks.slack.com")
_USUAL_PORTS = {"http": 80, "https": 443}
_PATHS: dict[Kind, re.Pattern[str]] = {
    "discord": re.compile(r"/api(/v\d+)?/webhooks/\d+/[\w-]+/?", re.ASCII),
    "slack": re.compile(r"/services/\w+/\w+/\w+/?", re.ASCII),
}


def origin_of(entry: str) -> tuple[str, str, int]:
    """Read an address, or an operator's entry, in which a bare host means https."""
    import httpx2

    try:
        url = httpx2.URL(entry if "://" in entry else f"https://{entry}")
    except httpx2.InvalidURL:
        raise ValueError(Text("it is not an address")) from None
    if url.scheme not in ("http", "https") or not url.raw_host or url.userinfo:
        raise ValueError(Text("it must be http(s)://HOST, with no user or password"))
    return url.scheme, url.host, url.port or _USUAL_PORTS[url.scheme]


def kind_of(url: str, allowed: Sequence[str]) -> Kind:
    """Refuse an address that may not be posted to. A refusal never repeats its path, which is a secret."""
    import httpx2

    try:
        origin = origin_of(url)
    except ValueError as error:
        raise BadFieldError(
            "url", Text("That is no webhook's address: {reason}.", reason=text_in(error))
        ) from None
    if "://" not in url or origin not in map(origin_of, allowed):
        hosts = ", ".join(allowed) or Text("no host")
        raise RefusedError(
            ErrorCode.NOT_ALLOWED,
            Text("This server posts only to {hosts}. Give the whole address.", hosts=hosts),
            field="url",
        )
    kind = next((kind for kind, path in _PATHS.items() if path.fullmatch(httpx2.URL(url).path)), None)
    if kind is None and origin[1] == "hooks.slack.com":
        message = Text(
            "That is not the address of a Slack incoming webhook. A workflow's address cannot be used. "
            "Add the Incoming Webhooks feature to a Slack app, and give its address, "
            "which has /services/ in it."
        )
        raise BadFieldError("url", message)
    if kind is None and origin[1] in SERVICES:
        raise BadFieldError("url", Text("That is not the address of a webhook at {host}.", host=origin[1]))
    return kind or "json"
