"""Learning from a race that is over: its par, and another try."""

from typing import Any

from klondike_cli import wording
from klondike_client import Client


async def par_lines(client: Client, *, with_win: bool = False) -> list[str]:
    room, game = client.room, client.game
    if room is None or room.seed is None or room.phase != "finished":
        raise ValueError("A deal's par is shown once its race is over, and a daily's once it is revealed.")
    deal = {"deck": room.deck} if room.deck else {"seed": room.seed}
    par = await client.par(**deal, draw=room.rules.draw, passes=room.rules.passes)
    told = wording.printable(par.message)
    if par.line is None:
        return [told]
    told += f" You took {game.moves}." if game and game.status == "won" else ""
    return [told, wording.printable(wording.line_of(par.line))] if with_win else [f"{told} Type par for it."]


async def daily_par(client: Client, draw: int, date: str) -> list[str]:
    """A daily has one only once it is revealed."""
    day: Any = await client.request("daily", draw=draw, date=date)
    if day.seed is None or day.date != date:
        return []
    par, attempt = await client.par(seed=day.seed, draw=draw), day.attempt
    took = f" You took {attempt.moves}." if par.line and attempt and attempt.status == "won" else ""
    return [wording.printable(par.message) + took]


async def par_and_win(client: Client, *, waits: bool) -> str:
    room, game = client.room, client.game
    if waits and room and room.kind == "race" and game and game.status != "playing":
        await client.race_over()
    return " ".join(await par_lines(client, with_win=True))


async def try_again(client: Client, moves: str) -> None:
    """Start a game alone from the position after so many moves of the last one."""
    if client.game is None or not moves.isdecimal():
        raise ValueError("After a game, write retry and how many of its moves to keep, such as: retry 40")
    retry = {"game": client.game.id, "index": int(moves)}
    await client.create_room(retry=retry, max_players=1, countdown_s=0, time_limit_s=None)
    await client.start()
