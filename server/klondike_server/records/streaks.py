"""Runs of consecutive dates won."""

from datetime import date

from klondike_server.records import keys
from klondike_server.store import Store, ops
from klondike_server.store.ops import Op


def add_win(player_id: str, game_id: str, day: date) -> Op:
    return ops.rank(keys.days_won(player_id), game_id, day.toordinal())


async def streaks_of(store: Store, player_id: str, today: date) -> tuple[int, int]:
    return streaks({int(day) for _, day in await store.whole(keys.days_won(player_id))}, today.toordinal())


def streaks(days_won: set[int], today: int) -> tuple[int, int]:
    """Return the current and the longest run of days. A run is current until a whole day is missed."""
    run_ending: dict[int, int] = {}
    for day in sorted(days_won):
        run_ending[day] = run_ending.get(day - 1, 0) + 1
    return run_ending.get(today) or run_ending.get(today - 1, 0), max(run_ending.values(), default=0)
