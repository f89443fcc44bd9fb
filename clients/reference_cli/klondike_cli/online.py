"""Commands that play on a server."""

from typing import Annotated, Any

import typer

from klondike_cli.options import Difficulty, Draw, Name, Passes, Scoring, Server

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
    difficulty: Annotated[Difficulty | None, typer.Option(help="Pick deals of this grade.")] = None,
    winnable: Annotated[bool, typer.Option("--winnable/--any-deal", help="Pick only winnable deals.")] = True,
    hints: Annotated[bool | None, typer.Option(help="Allow hints.  [default: only when solo]")] = None,
    countdown: Annotated[int, typer.Option(min=0, metavar="SECONDS", help="From start to deal.")] = 3,
    time_limit: Annotated[int, typer.Option(min=0, metavar="SECONDS", help="0 is no limit.")] = 1800,
) -> None:
    """Host a race, join one, or play alone."""
    from klondike_cli import connecting, entering
    from klondike_cli.line_mode import LineMode

    settings: dict[str, Any] = {
        "rules": {"draw": draw, "passes": passes, "undo": undo, "scoring": scoring.value},
        "seed": seed,
        "difficulty": difficulty and difficulty.value,
        "winnable": winnable,
        "hints": hints,
        "countdown_s": countdown,
        "time_limit_s": time_limit or None,
    }
    if solo:
        settings |= {"max_players": 1, "countdown_s": 0, "time_limit_s": None}
    address, code = connecting.locate(server, room)

    async def session() -> None:
        async with connecting.signed_in(address, name) as client:
            await entering.enter(client, code, settings, resume=not new)
            await LineMode(client).run()

    connecting.run(session())
