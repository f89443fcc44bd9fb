"""Making this computer the player of another device. Nobody who played here before is forgotten."""

import shlex
from pathlib import Path
from typing import Any

from klondike_cli import connecting, wording
from klondike_cli.failure import CommandError
from klondike_client import RefusedError
from klondike_client.address import Address
from klondike_client.channel import Channel
from klondike_protocol.limits import PROTOCOL_VERSION
from klondike_protocol.text import normalize_code, text_of

_LONGEST_LINK_CODE = 12


async def become(given: str, server: str | None, name: str | None, *, ask_first: bool) -> None:
    link, secret = _read_secret(given)
    address = connecting.locate(server or link)[0]
    theirs = await _call(address, "identify", **secret)
    identities = connecting.identities_at(address)
    old_name, old_token = identities.find(name, bot=theirs.player.bot)
    own = await _profile_of(address, old_token) if old_token else None
    if own and own.player.id == theirs.player.id:
        print(f"You are {wording.name_of(own.player)} here already.")
        return
    if own and ask_first:
        print(f"Now:   {wording.record_of(own)}", f"After: {wording.record_of(theirs)}", sep="\n")
        connecting.confirm("Play as this other player? Nothing is merged or deleted.")
    token = (await _call(address, "hello", protocol=PROTOCOL_VERSION, **secret)).token
    identities.remember(name or theirs.player.name, token, bot=theirs.player.bot)
    async with connecting.signed_in(address, name, bot=theirs.player.bot) as client:
        print(f"You are now {wording.name_of(client.player)}.")
    if own and (old_name := identities.name_of(own.player.id, bot=own.player.bot)):
        print(wording.printable(f"To switch back, give any command --name {shlex.quote(old_name)}"))


async def list_players(address: Address) -> None:
    for name, token in connecting.identities_at(address).players().items():
        profile = await _profile_of(address, token)
        record = wording.record_of(profile) if profile else "signed out, or deleted"
        print(f"--name {wording.printable(shlex.quote(name)):<20}  {record}")


def _read_secret(given: str) -> tuple[str | None, dict[str, str]]:
    """Return the link that a secret came in, if any, and the field of ``hello`` that takes it."""
    if "#" not in given and any(mark in given for mark in "./\\"):  # no key or code has these
        try:
            given = text_of(Path(given).read_bytes())
        except OSError as error:
            raise CommandError(f"Cannot read {given}: {error.strerror}.") from None
    before, _, code = given.rpartition("#")
    code = normalize_code(code.strip().strip("<>\"'"))[:100]
    link = before.split()[-1] if before.strip() else None
    return link, {"recovery_key" if len(code) > _LONGEST_LINK_CODE else "link_code": code}


async def _profile_of(address: Address, token: str) -> Any:
    try:
        return await _call(address, "identify", token=token)
    except RefusedError as error:
        if error.code != "bad_token":
            raise
        return None


async def _call(address: Address, kind: str, **fields: Any) -> Any:
    """A socket for each request, since one with no hello would not wait while a person thinks."""
    channel = await Channel.open(address, lambda message, is_event: None)
    try:
        return await channel.call({"type": kind, **fields})
    finally:
        await channel.close()
