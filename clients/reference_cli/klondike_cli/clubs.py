"""Commands about clubs and tournaments. Running one is done in the browser."""

import shlex
from typing import Annotated, Any

import typer

from klondike_cli import tournament_text, wording
from klondike_cli.online import sit_down
from klondike_cli.options import Ascii, Json, Line, Name, Server
from klondike_cli.tables import json_of

app = typer.Typer()


@app.command("join")
def join_site(
    invitation: Annotated[str, typer.Argument(help="Its link, or its code.")],
    server: Server = None,
    name: Name = None,
) -> None:
    """Become a member of a site, by an invitation. For a bot, set KLONDIKE_INVITE instead."""
    from klondike_cli import connecting

    address = connecting.locate(invitation if connecting.link_and_id(invitation)[0] else server)[0]

    async def session() -> None:
        async with connecting.signed_in(address, name, invite=invitation) as client:
            print(
                wording.printable(
                    f"You are {client.player.name} at {client.welcome.site_name}, {address.http_url}."
                )
            )

    connecting.run(session())


@app.command()
def club(
    which: Annotated[
        str | None,
        typer.Argument(help="An invitation, to join; or a club's id or link.  [default: list yours]"),
    ] = None,
    server: Server = None,
    name: Name = None,
    join: Annotated[bool, typer.Option("--join", help="Join an open club.")] = False,
    race: Annotated[bool, typer.Option("--race", help="Take a seat in its race room.")] = False,
    line: Line = False,
    ascii_only: Ascii = False,
) -> None:
    """Join a club, see its tournaments, or race its members."""
    from klondike_cli import connecting
    from klondike_protocol.limits import CLUB_ID_LENGTH
    from klondike_protocol.text import code_in

    link, code = connecting.link_and_id(which or "")[0], code_in(which or "")

    address = connecting.locate(which if link else server)[0]
    as_now = ["--server", address.http_url] if link or server else []
    if name:
        as_now += ["--name", name]

    async def session() -> None:
        async with connecting.signed_in(address, name) as client:
            if not code:
                listed: Any = await client.request("clubs", limit=0)
                lines = [
                    f"{each.id}  {each.name}, {wording.counted(each.members, 'member')}"
                    for each in listed.own
                ]
                print(
                    *map(wording.printable, lines or ["You are in no club. Give an invitation to join one."]),
                    sep="\n",
                )
                return
            is_invitation = len(code) > CLUB_ID_LENGTH
            found: Any = await (
                client.request("join_club", invite=code)
                if is_invitation
                else client.request("join_club" if join or race else "club", club=code)
            )
            if race:
                await client.request("club_room", club=found.club.id)
                await sit_down(client, line=line, ascii_only=ascii_only)
                return
            held: Any = await client.request("tournaments", club=found.club.id)
            club_id, members = wording.printable(found.club.id), wording.counted(found.club.members, "member")
            standing = "You are in it." if found.club.role else "Give --join to join it."
            print(f"{wording.printable(found.club.name)}, with {members}. {standing}")
            if found.club.description:
                print(wording.printable(found.club.description))
            print("To race them:", shlex.join(["klondike", "club", club_id, "--race", *as_now]))
            print("Its boards:", shlex.join(["klondike", "leaderboard", "--club", club_id, *as_now]))
            for each in held.tournaments:
                print(f"{wording.printable(each.id)}  {tournament_text.summary(each)}")

    connecting.run(session())


@app.command()
def tournament(
    which: Annotated[
        str | None, typer.Argument(help="A tournament's id or link.  [default: list the public ones]")
    ] = None,
    server: Server = None,
    name: Name = None,
    table: Annotated[bool, typer.Option("--table", help="Only show its table.")] = False,
    as_json: Json = False,
    line: Line = False,
    ascii_only: Ascii = False,
) -> None:
    """Sign up for a tournament and play it."""
    from klondike_cli import connecting

    address, code = connecting.locate(server, which)

    async def session() -> None:
        async with connecting.signed_in(address, name) as client:
            if which is None:
                listed: Any = await client.request("tournaments", listed=True, limit=30)
                lines = [
                    f"{wording.printable(each.id)}  {tournament_text.summary(each)}"
                    for each in listed.tournaments
                ]
                print(json_of(listed) if as_json else "\n".join(lines) or "No open tournament is coming.")
                return
            page: Any = await client.request("tournament", tournament=code or which)
            if as_json:
                print(json_of(page))
            elif table or page.tournament.phase in ("finished", "cancelled"):
                print(tournament_text.summary(page.tournament), *tournament_text.table_lines(page), sep="\n")
            else:
                await client.join_tournament(page.tournament.id)
                await sit_down(client, line=line, ascii_only=ascii_only)

    connecting.run(session())
