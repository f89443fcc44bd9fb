"""Commands about friends, challenges, the inbox and one's own figures."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from klondike_cli import wording
from klondike_cli.failure import CommandError
from klondike_cli.online import sit_down
from klondike_cli.options import Ascii, Draw, Json, Line, Name, Server
from klondike_cli.tables import aligned, challenge_lines, json_of
from klondike_cli.tournament_text import local_time

if TYPE_CHECKING:
    from klondike_client import Client

app = typer.Typer()

_Player = Annotated[
    str | None, typer.Option(metavar="PLAYER", help="A player's id, or the link to their profile.")
]


def _say(*lines: str) -> None:
    print(*map(wording.printable, lines), sep="\n")


@app.command()
def friends(
    add: _Player = None,
    remove: _Player = None,
    block: _Player = None,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    """List your friends and who is online, or add, remove or block someone."""
    from klondike_cli import connecting

    async def session() -> None:
        async with connecting.signed_in(
            connecting.locate(connecting.link_and_id(add or "")[0] or server)[0], name
        ) as client:
            for kind, player in (("add_friend", add), ("remove_friend", remove), ("block", block)):
                if player:
                    await client.request(kind, player=connecting.link_and_id(player)[1])
            found: Any = await client.request("friends")
            if as_json:
                print(json_of(found))
                return
            rows = [(each.player, "online" if each.online else "") for each in found.friends]
            rows += [(each, "asks to be friends; use --add") for each in found.requests]
            rows += [(each, "has not added you yet") for each in found.asked]
            lines = [f"{player.id}  {player.name}  {state}".rstrip() for player, state in rows]
            _say(*lines, f"Others can add you by your id: {client.player.id}")

    connecting.run(session())


async def _friend_ids(client: "Client", wanted: list[str]) -> list[str]:
    listed: Any = await client.request("friends")
    players = [each.player for each in listed.friends]

    def find(text: str) -> str:
        matches = [each for each in players if text.strip().casefold() in (each.id, each.name.casefold())]
        if len(matches) != 1:
            raise CommandError(
                f"{'Several friends are' if matches else 'No friend is'} called {text}. "
                f"klondike friends lists their ids."
            )
        return str(matches[0].id)

    return list(map(find, wanted))


@app.command()
def challenge(
    which: Annotated[
        str | None, typer.Argument(help="A challenge's id or link, to play or see.  [default: list yours]")
    ] = None,
    against: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="FRIEND", help="Make a new one. Give it for each friend."),
    ] = None,
    decline: Annotated[bool, typer.Option("--decline", help="Say that you will not play it.")] = False,
    draw: Draw = 1,
    server: Server = None,
    name: Name = None,
    line: Line = False,
    ascii_only: Ascii = False,
) -> None:
    """Challenge friends to one secret deal, or play a challenge."""
    from klondike_cli import connecting

    address, code = connecting.locate(server, which)

    async def session() -> None:
        async with connecting.signed_in(address, name) as client:
            if not (code or against):
                listed: Any = await client.request("challenges")
                for each in listed.challenges:
                    state = (
                        "your turn" if each.your_turn else "over" if each.seed else "waiting for the others"
                    )
                    _say(f"{each.id}  {', '.join(part.player.name for part in each.players)}: {state}")
                print("Make one with: klondike challenge --with FRIEND")
                return
            page: Any = await (
                client.request("challenge", players=await _friend_ids(client, against), draw=draw)
                if against
                else client.request("read_challenge", challenge=code)
            )
            if decline:
                await client.request("decline_challenge", challenge=page.challenge.id)
            elif page.challenge.your_turn:
                await client.request("join_challenge", challenge=page.challenge.id)
                await sit_down(client, line=line, ascii_only=ascii_only)
            if client.connected:
                print(*await challenge_lines(client, page.challenge.id), sep="\n")

    connecting.run(session())


@app.command()
def inbox(server: Server = None, name: Name = None, as_json: Json = False) -> None:
    """Show what happened while you were away, and mark it as read."""
    from klondike_cli import connecting

    def line_of(item: Any) -> str:
        commands = {"challenge": item.challenge, "tournament": item.tournament, "play": item.room}
        commands["friends --add"] = item.kind == "friend_request" and item.player.id
        advice = "".join(
            f"  (klondike {command} {subject})" for command, subject in commands.items() if subject
        )
        return f"{' ' if item.read else '*'} {local_time(item.at)}  {item.message}{advice}"

    async def session() -> None:
        async with connecting.signed_in(connecting.known_server(server, name), name) as client:
            found: Any = await client.request("inbox")
            if as_json:
                print(json_of(found))
                return
            _say(*map(line_of, found.items) if found.items else ["Nothing has happened yet."])
            await client.request("mark_read", items=[each.id for each in found.items])

    connecting.run(session())


@app.command()
def stats(
    player: Annotated[str | None, typer.Argument(help="A player's id or link.  [default: you]")] = None,
    draw: Draw = 1,
    server: Server = None,
    name: Name = None,
    as_json: Json = False,
) -> None:
    """Show a player's figures at one draw, and how they have changed."""
    from klondike_cli import connecting

    link, player_id = connecting.link_and_id(player or "")
    address = connecting.locate(link or server)[0] if player else connecting.known_server(server, name)
    found: Any = connecting.ask(address, name, "stats", player=player_id or None, draw=draw)
    if as_json:
        print(json_of(found))
        return

    def row(label: str, figures: Any) -> list[str]:
        median = "-" if figures.median_time_ms is None else wording.duration(figures.median_time_ms)
        over_par = "-" if figures.moves_over_par is None else f"{figures.moves_over_par:+g}"
        return [label, str(figures.games), str(figures.wins), median, over_par]

    trend = [row(f"From {wording.day(each.starts_at)}", each) for each in found.trend if len(found.trend) > 1]
    print(
        *aligned(
            [[f"Draw {draw}", "Games", "Wins", "Median time", "Moves against par"], row("All", found), *trend]
        ),
        sep="\n",
    )
    if found.best_time_ms is not None:
        print(f"The best time is {wording.duration(found.best_time_ms)}.")
    if found.losses_judged:
        print(
            f"Losses on deals that could not be won: {found.losses_unwinnable} of {found.losses_judged} "
            f"checked."
        )
