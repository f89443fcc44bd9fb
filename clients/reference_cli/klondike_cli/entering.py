"""Choosing the room that a player means."""

from typing import Any

from klondike_client import Client


async def enter(client: Client, code: str | None, settings: dict[str, Any], *, resume: bool) -> None:
    """Join the room named; else resume a game of the kind asked for; else make a room."""
    solo = settings.get("max_players") == 1
    if code is None and resume and not settings.get("seed"):
        alike = (
            game.code
            for game in client.welcome.games
            if game.solo == solo and settings["rules"].items() <= game.rules.model_dump().items()
        )
        code = next(alike, None)
    if code:
        await client.join(code)
    else:
        await client.create_room(**settings)
        if solo:
            await client.start()
