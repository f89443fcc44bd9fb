"""Reaching a server as the player whom this computer remembers."""

import asyncio
import os
import platform
import sys
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any, TypeVar

from klondike_cli.failure import CommandError
from klondike_cli.identities import Identities
from klondike_cli.wording import printable, refusal
from klondike_client import Client, KlondikeError, Message, RefusedError
from klondike_client.address import DEFAULT_SERVER, Address, bare_link
from klondike_protocol.text import normalize_code

_T = TypeVar("_T")


def has_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def ask(address: Address, name: str | None, kind: str, /, **fields: Any) -> Message:
    async def one_request() -> Message:
        async with signed_in(address, name) as client:
            return await client.request(kind, **fields)

    return run(one_request())


def run(work: Coroutine[Any, Any, _T]) -> _T:
    try:
        return asyncio.run(work)
    except KeyboardInterrupt:
        raise SystemExit(0) from None
    except (KlondikeError, ValueError) as error:
        is_at_door = isinstance(error, RefusedError) and error.code == "members_only"
        advice = ["With one, run: klondike join LINK --name NAME"] if is_at_door else []
        raise CommandError(refusal(error), *advice) from None


def locate(server: str | None, room: str | None = None) -> tuple[Address, str | None]:
    """Return the server and the room's code. ``room`` is a code or a link, and a link names its server."""
    if room and any(mark in normalize_code(room) for mark in "/:."):
        server, room = room, None
    try:
        address = Address.parse(server or DEFAULT_SERVER)
    except ValueError as error:
        raise CommandError(str(error)) from None
    return address, room or address.code


def link_and_id(text: str) -> tuple[str, str]:
    """Split an id, or a link that ends in one, however it was pasted."""
    link, _, last = bare_link(text).partition("?")[0].partition("#")[0].rstrip("/").rpartition("/")
    return link, last


def confirm(question: str) -> None:
    try:
        answer = input(f"{question} [y/N] ")
    except EOFError:
        raise CommandError("Nothing was changed. Give --yes to go on without the question.") from None
    if answer.strip().lower() not in ("y", "yes"):
        raise CommandError("Nothing was changed.")


def identities_at(address: Address, known_as: str | None = None) -> Identities:
    return Identities(known_as or address.http_url.replace("//localhost", "//127.0.0.1"))


def known_server(server: str | None, name: str | None) -> Address:
    """For a command about one's player, which must not make one out of a mistyped name."""
    address = locate(server)[0]
    if identities_at(address).find(name)[1] is None:
        who = f"player called {name}" if name else "player"
        raise CommandError(
            f"This computer has no {who} at {address.http_url}. Play, or use klondike me link."
        )
    return address


@asynccontextmanager
async def signed_in(
    address: Address,
    name: str | None,
    *,
    bot: bool = False,
    known_as: str | None = None,
    invite: str | None = None,
) -> AsyncIterator[Client]:
    identities = identities_at(address, known_as)
    name, token = identities.find(name, bot=bot)
    invite = invite or os.environ.get("KLONDIKE_INVITE") or None
    async with AsyncExitStack() as stack:
        try:
            client = await stack.enter_async_context(
                Client(address.http_url, name=name, token=token, bot=bot, invite=invite)
            )
        except RefusedError as error:
            if error.code != "bad_token":
                raise
            print(
                "This server no longer knows you, so you start afresh. See klondike me link.",
                file=sys.stderr,
            )
            client = await stack.enter_async_context(
                Client(address.http_url, name=name, bot=bot, invite=invite)
            )
        identities.remember(name or client.player.name, client.welcome.token, bot=bot)
        if client.welcome.announcement:
            print(printable(client.welcome.announcement), file=sys.stderr)
        if client.welcome.device and client.welcome.device.name is None:
            with suppress(RefusedError):  # it is only a label
                await client.request("name_device", name=f"Terminal on {platform.system()}")
        try:
            yield client
        finally:
            # After a rename, on any device, the new name must not make a new player.
            if identities.find(client.player.name, bot=bot)[1] is None:
                identities.remember(client.player.name, client.welcome.token, bot=bot)
