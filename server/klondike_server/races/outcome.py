"""How a race ended, as far as a series needs to know."""

from collections.abc import Collection
from typing import NamedTuple

from klondike_server.games.progress import Progress
from klondike_server.games.standings import penalty_for, places


class Finisher(NamedTuple):
    player_id: str
    #: Its game's id, or a pacer's.
    key: str
    progress: Progress


def places_of(finishers: list[Finisher], struck: Collection[str], held: Collection[str]) -> list[int]:
    penalties = [penalty_for(is_struck=each.key in struck, is_held=each.key in held) for each in finishers]
    return places(
        [each.progress.sort_key + penalty for each, penalty in zip(finishers, penalties, strict=True)]
    )


def series_points(
    finishers: list[Finisher], struck: Collection[str], held: Collection[str]
) -> dict[str, int]:
    """Give one for each rival beaten, and one for a win."""
    ranked, points = places_of(finishers, struck, held), {}
    for each, place in zip(finishers, ranked, strict=True):
        beaten = sum(other > place for other in ranked)
        earned = beaten + 1 if each.progress.status == "won" else beaten
        points[each.player_id] = 0 if each.key in struck or each.key in held else earned
    return points
