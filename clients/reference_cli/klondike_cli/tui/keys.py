"""Which keys work now. The last line shows these, and no others."""

from typing import NamedTuple

from klondike_cli import tournament_text
from klondike_cli.tui.onlooker import Onlooker
from klondike_client import Client, Game, Room

# A terminal is told only the character. These stand where the keys do on Russian, Arabic and AZERTY layouts.
_LATIN = "qwrtusdfhxvn"
_BY_PLACE = {
    **dict(zip("йцкегыварчмт", _LATIN, strict=True)),
    **dict(zip("ضصقفعسيباءرى", _LATIN, strict=True)),
    **dict(zip("&é\"'(-è", "1234567", strict=True)),
}


class Start(NamedTuple):
    """What the s key is shown as, and the line that it types."""

    label: str
    command: str = "start"


def key_meant(key: str, character: str | None) -> str:
    return _BY_PLACE.get((character or "").lower(), key.lower())


def working_keys(client: Client, room: Room, onlooker: Onlooker) -> dict[str, str]:
    """Return what each key does."""
    game = client.game
    keys = _in_play(room, game) if game and game.status == "playing" else {}
    if onlooker.choices() or onlooker.chosen:
        keys["v"] = "next board" if onlooker.chosen else "watch"
    if onlooker.is_spectator:
        return keys
    if start := starting(client, room):
        keys["s"] = start.label
    if game and game.status != "won" and room.phase == "finished":
        keys["r"] = "review"
    if room.settings and room.settings.max_players > 1:
        keys["t"] = "talk"
    elif room.settings and room.phase == "racing":
        keys["n"] = "new"
    return keys | {"/": "type", "?": "help"}


def _in_play(room: Room, game: Game) -> dict[str, str]:
    board = game.board
    keys = {"space": "draw"} if board.stock or (board.waste and board.passes_left != 0) else {}
    keys["w 1-7"] = "move"
    if game.can_undo:
        keys["u"] = "undo"
    if room.hints:
        keys["h"] = "hint"
    return keys | {"x": "resign"}


def starting(client: Client, room: Room) -> Start | None:
    if room.kind == "daily":
        return Start("start") if client.game is None and client.now() < (room.next_at or 0) else None
    if room.kind == "challenge":
        return Start("start") if client.game is None and room.phase == "racing" else None
    if room.kind == "tournament":
        return Start("start") if tournament_text.can_start(client) else None
    if room.quick:
        return Start("race again", "race") if client.game and client.game.status != "playing" else None
    if room.phase not in ("lobby", "finished"):
        return None
    if room.host != client.player.id:
        is_ready = any(seat.ready and seat.player.id == client.player.id for seat in room.seats or ())
        return Start("not ready", "unready") if is_ready else Start("ready", "ready")
    if room.phase == "lobby":
        return Start("start")
    is_alone = room.settings is not None and room.settings.max_players == 1
    is_mid_series = room.series is not None and room.series.played < room.series.deals
    return Start("next deal" if is_alone or is_mid_series else "rematch")
