"""Commands about the others at a server: who is there, and what they say of a daily."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from klondike_cli import wording
from klondike_cli.options import Draw, Json, Name, Server
from klondike_cli.tables import aligned, json_of

if TYPE_CHECKING:
    from klondike_client import Client

app = typer.Typer()


@app.command()
def rooms(server: Server = None, name: Name = None, as_json: Json = False) -> None:
    """List the open rooms, and the races that can be watched."""
    from klondike_cli import connecting

    live: Any = connecting.ask(connecting.locate(server)[0], name, "live")
    rows = [
        [
            f"klondike {'watch' if room.starts_at else 'play'} {wording.printable(room.code)}",
            wording.printable(room.name or "Quick race"),
            wording.counted(room.players, "player"),
            f"draw {room.rules.draw}",
        ]
        for room in live.open_rooms + live.races
    ]
    lines = [f"{live.playing} playing now.", *(aligned(rows) or ["No room is listed. Try: klondike race"])]
    print(json_of(live) if as_json else "\n".join(lines))


@app.command()
def comments(
    date: Annotated[str, typer.Argument(metavar="YYYY-MM-DD", help="The date of a revealed daily.")],
    server: Server = None,
    name: Name = None,
    draw: Draw = 1,
    post: Annotated[str | None, typer.Option(metavar="TEXT", help="Add a comment.")] = None,
    delete: Annotated[str | None, typer.Option(metavar="ID", help="Delete a comment of yours.")] = None,
    offset: Annotated[int, typer.Option(min=0)] = 0,
    as_json: Json = False,
) -> None:
    """Read a daily's discussion, or add to it."""
    from klondike_cli import connecting

    async def session() -> None:
        async with connecting.signed_in(connecting.locate(server)[0], name) as client:
            if delete:
                await client.request("delete_comment", comment=delete)
                print("Deleted.")
            if post is not None:
                posted: Any = await client.request("comment", date=date, draw=draw, text=post)
                print(json_of(posted) if as_json else _comment_text(client, posted.comment))
            if delete or post is not None:
                return
            page: Any = await client.request("comments", date=date, draw=draw, offset=offset, limit=100)
            if as_json:
                print(json_of(page))
                return
            print(f"The daily of {date}, draw {draw}: {wording.counted(page.total, 'comment')}")
            for each in page.comments:
                print(_comment_text(client, each))

    connecting.run(session())


def _comment_text(client: "Client", comment: Any) -> str:
    own_id = f" (id {wording.printable(comment.id)})" if comment.player.id == client.player.id else ""
    who = f"{wording.day(comment.said_at)} {wording.name_of(comment.player)}{own_id}"
    text = f"{who}: {wording.printable(comment.text)}"
    return (
        f"{text}\n  {wording.replay_link(client, comment.game)}?move={comment.move or 0}"
        if comment.game
        else text
    )
