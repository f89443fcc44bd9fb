"""Choosing the server and the room that a player means."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from klondike_cli.connecting import signed_in
from klondike_cli.operator import private_server
from klondike_client import Client, DisconnectedError
from klondike_client.address import Address


@asynccontextmanager
async def at_a_server(address: Address, name: str | None, *, may_bring_own: bool) -> AsyncIterator[Client]:
    async with AsyncExitStack() as stack:
        try:
            client = await stack.enter_async_context(signed_in(address, name))
        except DisconnectedError:
            if not may_bring_own:
                raise
            own = Address.parse(f"127.0.0.1:{await stack.enter_async_context(private_server())}")
            client = await stack.enter_async_context(signed_in(own, name, known_as="this computer"))
        yield client


async def enter(client: Client, code: str | None, settings: dict[str, Any], *, resume: bool) -> None:
    """Join the room named; else resume a game of the kind asked for; else make a room."""
    solo = settings.get("max_players") == 1
    if code is None and resume and not (settings.get("seed") or settings.get("deck")):
        alike = (
            game.code
            for game in client.welcome.games
            if game.solo == solo
            and not game.tournament
            and settings["rules"].items() <= game.rules.model_dump().items()
        )
        code = next(alike, None)
    if code:
        await client.join(code)
    else:
        await client.create_room(**settings)
        if solo:
            await client.start()
