"""Putting results in order."""

from collections.abc import Sequence

from klondike_protocol import dicts
from klondike_server.games.holds import reason_for
from klondike_server.games.progress import Progress
from klondike_server.players.player import Player


def places(sort_keys: Sequence[float]) -> list[int]:
    """Give each sort key its place. Equal results share one: 1, 1, 3."""
    in_order = sorted(sort_keys)
    return [in_order.index(sort_key) + 1 for sort_key in sort_keys]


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
    if progress.held:
        row["held_reason"] = reason_for(progress.held)
    return row
