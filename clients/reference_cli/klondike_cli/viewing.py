"""Commands that look on: at leaderboards, profiles, replays and rooms."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from klondike_cli import wording
from klondike_cli.failure import CommandError
from klondike_cli.options import Ascii, Draw, Json, Line, Name, Server
from klondike_cli.tables import json_of, leaderboard_lines

app = typer.Typer()


class BoardName(StrEnum):
    DAILY = "daily"
    FASTEST = "fastest"
    FASTEST_WEEK = "fastest_week"
    RATING = "rating"


@app.command()
def leaderboard(
    board: Annotated[BoardName, typer.Argument()] = BoardName.DAILY,
    server: Server = None,
    name: Name = None,
    draw: Draw = 1,
    date: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="[default: today]")] = None,
    bots: Annotated[bool, typer.Option("--bots", help="Show the bots' board.")] = False,
    club: Annotated[
        str | None, typer.Option(help="Only the members of the club with this id or link.")
    ] = None,
    offset: Annotated[int, typer.Option(min=0)] = 0,
    limit: Annotated[int, typer.Option(min=1, max=100)] = 20,
    as_json: Json = False,
) -> None:
    """Show a leaderboard."""
    from klondike_cli import connecting

    fields = {
        "board": board.value,
        "draw": draw,
        "date": date,
        "bots": bots,
        "offset": offset,
        "limit": limit,
        "club": club or None,
    }

    async def read() -> tuple[Any, list[str]]:
        from klondike_cli.learning import daily_par

        async with connecting.signed_in(connecting.locate(server)[0], name) as client:
            page: Any = await client.request("leaderboard", **fields)
            has_par = board is BoardName.DAILY and date and not as_json
            return page, await daily_par(client, draw, page.date) if has_par else []

    page, par = connecting.run(read())
    if as_json:
        print(json_of(page))
        return
    day = f", {page.date}" if page.date else ""
    print(f"{board}, draw {draw}{day}: {page.total} {'bots ranked' if page.bots else 'ranked'}")
    for text in [*par, *leaderboard_lines(page)]:
        print(text)


@app.command()
def profile(
    player: Annotated[str | None, typer.Argument(help="A player's id or link.  [default: you]")] = None,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    """Show a player's record."""
    from klondike_cli import connecting

    link, player_id = connecting.link_and_id(player or "")
    address = connecting.locate(link or server)[0] if player else connecting.known_server(server, name)
    found = connecting.ask(address, name, "profile", player=player_id or None)
    print(json_of(found) if as_json else "\n".join(wording.profile_lines(found)))


@app.command()
def replay(
    game: Annotated[str, typer.Argument(help="A game's id, its replay's link, or a saved replay.")],
    server: Server = None,
    name: Name = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save it, for klondike verify.")] = None,
    speed: Annotated[float, typer.Option(min=0.25, max=16, help="1 is as played, less long pauses.")] = 2,
    as_json: Json = False,
    line: Line = False,
    ascii_only: Ascii = False,
) -> None:
    """Watch a finished game, or save it."""
    from klondike_cli import connecting, replays

    if Path(game).is_file() or game.endswith(".json"):
        saved = replays.read(Path(game))
        text = saved.model_dump_json()
    else:
        link, game_id = connecting.link_and_id(game)
        text = json_of(connecting.ask(connecting.locate(link or server)[0], name, "replay", game=game_id))
        saved = replays.SavedReplay.model_validate_json(text)
    summary = replays.verify(saved)
    if save:
        try:
            save.write_text(text + "\n", encoding="utf-8")
        except OSError as error:
            raise CommandError(f"Cannot write {save}: {error.strerror}.") from None
    if as_json or save:
        print(text if as_json else f"Saved {save}. {summary}")
    elif line or not connecting.has_screen():
        print(
            f"{saved.player_name}, {wording.rules_of(saved.rules)}",
            *(f"{wording.duration(entry.at_ms):>8} {wording.printable(entry.move)}" for entry in saved.moves),
            summary,
            sep="\n",
        )
    else:
        from klondike_cli.tui.look import Look
        from klondike_cli.tui.replay import ReplayApp

        ReplayApp(saved, Look.detect(ascii_only=ascii_only), speed).run()


@app.command()
def watch(
    room: Annotated[str, typer.Argument(help="A room's code or link, or daily.")],
    server: Server = None,
    name: Name = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Show this board, if the host allows.")
    ] = None,
    draw: Draw = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print each event as a line of JSON.")] = False,
    line: Line = False,
    ascii_only: Ascii = False,
) -> None:
    """Follow a room without taking a seat, until Ctrl-C."""
    from klondike_cli import connecting
    from klondike_cli.commands import player_named
    from klondike_cli.narrator import Narrator

    address, code = connecting.locate(server, room)

    async def follow() -> None:
        async with connecting.signed_in(address, name) as client:
            narrator = Narrator(client)
            event: Any = await client.request("daily", draw=draw) if room == "daily" else None
            event = await client.request("join", code=event.code if event else code, spectate=True)
            if connecting.has_screen() and not (as_json or line):
                from klondike_cli.tui.look import Look
                from klondike_cli.tui.room_screen import RoomApp

                await RoomApp(client, Look.detect(ascii_only=ascii_only), follow=player).show()
                return
            events = client.events()
            while True:
                for text in [json_of(event)] if as_json else narrator.tell(event):
                    print(text, flush=True)
                if event.type == "removed":
                    return
                if player and event.type == "room" and event.room.phase == "racing":
                    await client.request("watch", player=player_named(client, player))
                event = await anext(events)

    connecting.run(follow())
