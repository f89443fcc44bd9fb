"""Who races whom. Pure, so that nodes which read the same queue make the same groups."""

import math
from bisect import bisect_left
from typing import NamedTuple

from klondike_server.matchmaking.limits import LONGEST_WAIT_S, SEATS
from klondike_server.runtime.clock import SECOND

#: How far apart in rating rivals may be: at first, and more for each second of waiting.
_FIRST_REACH, _REACH_A_SECOND = 100, 60


class Waiter(NamedTuple):
    rating: int
    player_id: str
    node: str
    visit: str
    asked_at: int

    @property
    def member(self) -> str:
        """A queue's member holds all that pairing needs, so one read gives the whole queue."""
        return " ".join(map(str, self[:-1]))

    @staticmethod
    def of(member: str, score: float) -> "Waiter":
        rating, player_id, node, visit = member.split(" ")
        return Waiter(int(rating), player_id, node, visit, int(score))


def groups(waiters: list[Waiter], now: int) -> list[list[Waiter]]:
    """Whoever has waited longest takes the nearest in rating, once those fill a race or the wait is over."""
    free, found = sorted(waiters), []
    for first in sorted(waiters, key=lambda waiter: (waiter.asked_at, waiter)):
        index = bisect_left(free, first)
        if free[index : index + 1] != [first]:
            continue
        waited_s = (now - first.asked_at) / SECOND
        is_due = waited_s >= LONGEST_WAIT_S
        reach = math.inf if is_due else _FIRST_REACH + _REACH_A_SECOND * waited_s
        around = [each for each in free[max(index - SEATS, 0) : index + SEATS] if each is not first]
        gaps = sorted((abs(each.rating - first.rating), each.asked_at, each) for each in around)
        group = [first, *(each for gap, _, each in gaps if gap <= reach)][:SEATS]
        if is_due or len(group) == SEATS:
            found.append(group)
            for each in group:
                del free[bisect_left(free, each)]
    return found
