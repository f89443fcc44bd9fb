"""Commands about one's own player."""

from pathlib import Path
from typing import Annotated, Any

import typer

from klondike_cli import wording
from klondike_cli.failure import CommandError
from klondike_cli.options import Name, Server, Yes

app = typer.Typer(
    help="Your player: link it to a browser, recover, rename or delete it.", no_args_is_help=True
)


def _ask(server: str | None, name: str | None, kind: str, /, **fields: Any) -> Any:
    from klondike_cli import connecting

    return connecting.ask(connecting.known_server(server, name), name, kind, **fields)


@app.command()
def link(
    secret: Annotated[
        list[str] | None, typer.Argument(help="A link code, a recovery key, or its link or saved file.")
    ] = None,
    server: Server = None,
    name: Name = None,
    yes: Yes = False,
) -> None:
    """Be the player of another device here. With no argument, get a code for another device."""
    from klondike_cli import connecting, linking

    if secret:
        connecting.run(linking.become(" ".join(secret), server, name, ask_first=not yes))
        return
    code = _ask(server, name, "link_code").link_code
    print(wording.printable(f"{code[:4]}-{code[4:]}"))
    print("Within ten minutes, enter it on the other device's profile page, or give it to klondike me link.")


@app.command("list")
def list_(server: Server = None) -> None:
    """List the players whom this computer can be, the default last."""
    from klondike_cli import connecting, linking

    connecting.run(linking.list_players(connecting.known_server(server, None)))


@app.command()
def key(server: Server = None, name: Name = None, yes: Yes = False) -> None:
    """Get a recovery key. It replaces the last."""
    from klondike_cli import connecting

    if not yes and _ask(server, name, "devices").recovery_key_at:
        connecting.confirm("Replace your recovery key? The one that you saved will stop working.")
    print(wording.printable(_ask(server, name, "recovery_key").key))
    print("Save it now: it cannot be shown again. Anyone who has it can play as you.")


@app.command()
def devices(server: Server = None, name: Name = None) -> None:
    """List your devices."""
    from klondike_cli import connecting

    async def listing() -> None:
        async with connecting.signed_in(connecting.known_server(server, name), name) as client:
            reply: Any = await client.request("devices")
            for device in reply.devices:
                is_this = client.welcome.device and client.welcome.device.id == device.id
                seen = (
                    "this device"
                    if is_this
                    else device.seen_at and f"last used {wording.day(device.seen_at)}"
                )
                added = device.added_at and f"added {wording.day(device.added_at)}"
                print(
                    wording.printable(
                        "  ".join(filter(None, (device.id, device.name or "Unnamed", added, seen)))
                    )
                )

    connecting.run(listing())


@app.command()
def sign_out(
    device: Annotated[str, typer.Argument(help="Its id, as klondike me devices shows it.")],
    server: Server = None,
    name: Name = None,
) -> None:
    """Sign a device out, at once."""
    _ask(server, name, "sign_out", device=device)
    print("Signed out.")


@app.command()
def rename(new_name: str, server: Server = None, name: Name = None) -> None:
    """Change your name, everywhere."""
    print(f"You are now {wording.name_of(_ask(server, name, 'rename', name=new_name).player)}.")


@app.command()
def download(file: Path, server: Server = None, name: Name = None) -> None:
    """Save all that the server keeps about you, as JSON."""
    import json

    from klondike_cli import connecting

    async def read() -> dict[str, list[Any]]:
        data: dict[str, list[Any]] = {}
        async with connecting.signed_in(connecting.known_server(server, name), name) as client:
            cursor = None
            while cursor or not data:
                page: Any = await client.request("my_data", cursor=cursor)
                data.setdefault(page.section, []).extend(page.items)
                cursor = page.next
        return data

    data = connecting.run(read())
    try:
        file.touch(mode=0o600, exist_ok=False)
        with file.open("w", encoding="utf-8") as saved:
            json.dump(data, saved, indent=1, ensure_ascii=False)
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
    print(wording.printable(f"Saved {file}."))


@app.command()
def delete(server: Server = None, name: Name = None, yes: Yes = False) -> None:
    """Delete your player, with their results, replays and chat."""
    from klondike_cli import connecting

    who = wording.name_of(_ask(server, name, "profile").player)
    identities = connecting.identities_at(connecting.locate(server)[0])
    token = identities.find(name)[1]
    if yes and not name and len(identities.players()) > 1:  # a repeat would delete the next one
        raise CommandError("Several players are stored here, so --yes needs --name. See klondike me list.")
    if not yes:
        connecting.confirm(f"Delete {who}, on every device? This cannot be undone.")
    _ask(server, name, "delete_player")
    identities.forget(token or "")
    print(f"Deleted {who}.")
