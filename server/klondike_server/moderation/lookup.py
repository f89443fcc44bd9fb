"""Finding a player or a game by what the site shows. It may read every key, so it is for commands."""

import re

from klondike_protocol.errors import ErrorCode
from klondike_server.players import keys
from klondike_server.players.player import Player
from klondike_server.runtime.keys import kind_of, last_part
from klondike_server.runtime.refusal import RefusedError
from klondike_server.wiring.services import Services
from klondike_words import Sentences

_ID = re.compile(r"(?<![0-9a-f])[0-3][0-9a-f]{19}(?![0-9a-f])")
_SHORT_ID = re.compile(r"(?:(?P<name>.*?)\s*#|guest )?(?P<end>[0-9a-f]{4,19})")


def id_in(text: str) -> str:
    """Take an id out of a link. Other text is returned as it is."""
    found = _ID.findall(text.lower())
    return found[-1] if found else text.strip()


async def find_player(services: Services, text: str) -> Player:
    """``text`` is an id, a link to a profile or a replay, `#8b71`, or `Ada #8b71`."""
    wanted = id_in(text)
    game = await services.games.find(wanted)
    if stored := await services.players.read(game.game.player.id if game else wanted):
        return stored.player
    found = []
    if short := _SHORT_ID.fullmatch(wanted.casefold()):
        async for info in services.store.scan():
            if kind_of(info.key) == keys.player.name and info.key.endswith(short["end"]):
                stored = await services.players.read(last_part(info.key))
                is_new = stored and stored.player not in found
                if stored and is_new and short["name"] in (None, "", stored.player.name.casefold()):
                    found.append(stored.player)
    if len(found) > 1:
        choices = ", ".join(f"{player.id} ({player.name})" for player in found)
        raise RefusedError(ErrorCode.BAD_REQUEST, Sentences(f"{text} could be {choices}. Give the whole id."))
    if not found:
        raise RefusedError(ErrorCode.NOT_FOUND, Sentences(f"No player has the id {text}."))
    return found[0]
