"""Putting results in order."""

from collections.abc import Sequence
from typing import Any

from klondike_protocol import dicts
from klondike_server.games.holds import reason_for
from klondike_server.games.progress import Progress
from klondike_server.players.player import Player


def places(sort_keys: Sequence[Any]) -> list[int]:
    """Give each key its place, the lowest first. Equal keys share one: 1, 1, 3."""
    place_of: dict[Any, int] = {}
    for place, key in enumerate(sorted(sort_keys), 1):
        place_of.setdefault(key, place)
    return [place_of[key] for key in sort_keys]


def standing(player: Player, game_id: str | None, place: int, progress: Progress) -> dicts.Standing:
    row: dicts.Standing = {
        "player": player.view(),
        "game": game_id,
        "place": place,
        "status": progress.status,
        "foundation": progress.foundation,
        "face_down": progress.face_down,
        "moves": progress.moves,
        "score": progress.score,
        "time_ms": progress.time_ms,
        "held": bool(progress.held),
    }
    if progress.status != "playing":
        row["credit_ms"] = progress.credit_ms
    if progress.held:
        row["held_reason"] = reason_for(progress.held)
    return row


def penalty_for(*, is_struck: bool = False, is_held: bool = False) -> int:
    """Added to a game's sort key, it puts a struck one last, and a held one behind all the rest."""
    return 10**15 if is_struck else 5 * 10**14 if is_held else 0
