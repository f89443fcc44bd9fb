"""Commands that play on a server."""

import re
from typing import TYPE_CHECKING, Annotated, Any

import typer

from klondike_cli.options import Ascii, Deck, Difficulty, Draw, Line, Name, Passes, Scoring, Server
from klondike_cli.viewing import watch

if TYPE_CHECKING:
    from klondike_client import Client

app = typer.Typer()


@app.command()
def play(
    room: Annotated[str | None, typer.Argument(help="A room's code or link. Without one, you host.")] = None,
    server: Server = None,
    name: Name = None,
    solo: Annotated[bool, typer.Option("--solo", help="Play alone, with no time limit.")] = False,
    new: Annotated[bool, typer.Option("--new", help="Do not resume a game that you left.")] = False,
    draw: Draw = 1,
    passes: Passes = None,
    undo: Annotated[bool, typer.Option(help="Allow undo and restart.")] = True,
    scoring: Scoring = Scoring.STANDARD,
    seed: Annotated[str | None, typer.Option(help="Deal this seed.")] = None,
    deck: Deck = None,
    difficulty: Annotated[Difficulty | None, typer.Option(help="Pick deals of this grade.")] = None,
    winnable: Annotated[bool, typer.Option("--winnable/--any-deal", help="Pick only winnable deals.")] = True,
    hints: Annotated[bool | None, typer.Option(help="Allow hints.  [default: only when solo]")] = None,
    countdown: Annotated[int, typer.Option(min=0, max=60, metavar="SECONDS", help="From start to deal.")] = 3,
    time_limit: Annotated[int, typer.Option(min=0, metavar="SECONDS", help="0 is no limit.")] = 1800,
    line: Line = False,
    ascii_only: Ascii = False,
) -> None:
    """Host a race, join one, or play alone."""
    from klondike_cli import connecting, deals, entering

    if room and re.search(r"[?&]watch\b", room):
        return watch(room, server, name, line=line, ascii_only=ascii_only)
    settings: dict[str, Any] = {
        "rules": {"draw": draw, "passes": passes, "undo": undo, "scoring": scoring.value},
        "seed": seed,
        "difficulty": difficulty and difficulty.value,
        "winnable": winnable,
        "hints": hints,
        "countdown_s": countdown,
        "time_limit_s": time_limit or None,
    }
    if seed:
        deals.seed_from(seed)
    if deck is not None:
        settings["deck"] = str(deals.deck_from(deck))
    if solo:
        settings |= {"max_players": 1, "countdown_s": 0, "time_limit_s": None}
    address, code = connecting.locate(server, room)

    async def session() -> None:
        async with entering.at_a_server(address, name, may_bring_own=solo and not (server or room)) as client:
            await entering.enter(client, code, settings, resume=not new)
            await sit_down(client, line=line, ascii_only=ascii_only)

    return connecting.run(session())


@app.command()
def race(
    server: Server = None, name: Name = None, draw: Draw = 1, line: Line = False, ascii_only: Ascii = False
) -> None:
    """Race now, against whoever is waiting or else computers."""
    from klondike_cli import connecting
    from klondike_cli.wording import LOOKING_FOR_RIVALS

    async def session() -> None:
        async with connecting.signed_in(connecting.locate(server)[0], name) as client:
            print(LOOKING_FOR_RIVALS, flush=True)
            await client.quick_match(draw)
            await sit_down(client, line=line, ascii_only=ascii_only)

    connecting.run(session())


async def sit_down(client: "Client", *, line: bool, ascii_only: bool) -> None:
    from klondike_cli import connecting

    if line or not connecting.has_screen():
        from klondike_cli.line_mode import LineMode

        await LineMode(client).run()
        return
    from klondike_cli.tui.look import Look
    from klondike_cli.tui.play import PlayApp

    await PlayApp(client, Look.detect(ascii_only=ascii_only)).show()


@app.command()
def daily(
    server: Server = None,
    name: Name = None,
    draw: Draw = 1,
    date: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="Show an earlier day, with its par.")
    ] = None,
    line: Line = False,
    ascii_only: Ascii = False,
) -> None:
    """Play today's daily challenge."""
    from klondike_cli import connecting
    from klondike_cli.tables import daily_result, earlier_daily

    async def session() -> None:
        async with connecting.signed_in(connecting.locate(server)[0], name) as client:
            if date:
                print(*await earlier_daily(client, draw, date, rows=10), sep="\n")
                return
            room = await client.join_daily(draw)
            if client.game is None or client.game.status == "playing":
                await sit_down(client, line=line, ascii_only=ascii_only)
            if client.connected:
                print(*await daily_result(client, draw, (client.room or room).date, rows=10), sep="\n")

    connecting.run(session())


@app.command()
def bot(
    room: Annotated[
        str, typer.Argument(help="A room or a tournament; daily; or quick, to race bots.")
    ] = "quick",
    server: Server = None,
    name: Annotated[str, typer.Option(help="The bot's name. It is never the person of that name.")] = "Bot",
    pace: Annotated[float, typer.Option(min=0, metavar="SECONDS", help="The wait before each move.")] = 1.0,
    games: Annotated[int | None, typer.Option(min=1, help="Leave after this many races.")] = None,
    draw: Draw = 1,
) -> None:
    """Seat a bot that plays by the hints."""
    from klondike_cli import bot as robot
    from klondike_cli import connecting

    address, code = connecting.locate(server, room)

    async def session() -> None:
        async with connecting.signed_in(address, name, bot=True) as client:
            if room == "quick":
                await robot.race_now(client, draw, pace, games)
            elif room == "daily":
                await client.join_daily(draw)
                if not (client.game and client.game.status == "playing"):
                    await client.start()
                await robot.play_game(client, pace)
            else:
                await robot.race(client, code or room, pace, games)

    connecting.run(session())
