"""Limits by time and by address. Each node keeps its own counts."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from klondike_protocol import limits, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.runtime.refusal import RefusedError


class Rate(NamedTuple):
    burst: int
    per_second: float
    what: str


MESSAGES = Rate(limits.MESSAGE_BURST, limits.MESSAGES_PER_S, "requests")
CHAT = Rate(limits.CHAT_BURST, limits.CHAT_PER_MINUTE / 60, "chat messages")
HINTS = Rate(limits.HINT_BURST, limits.HINTS_PER_MINUTE / 60, "hints")
DEALS = Rate(limits.DEAL_BURST, limits.DEALS_PER_MINUTE / 60, "new rooms, settings and deals")
REVIEWS = Rate(limits.REVIEW_BURST, limits.REVIEWS_PER_MINUTE / 60, "reviews")
IDENTITIES = Rate(limits.IDENTITY_BURST, limits.IDENTITIES_PER_MINUTE / 60, "new players from your address")
WRONG_CODES = Rate(
    limits.WRONG_CODE_BURST, limits.WRONG_CODES_PER_MINUTE / 60, "wrong codes from your address"
)

_BY_PLAYER: dict[type, Rate] = {
    requests.Say: CHAT,
    requests.AskHint: HINTS,
    requests.AskReview: REVIEWS,
    **dict.fromkeys((requests.CreateRoom, requests.Configure, requests.Start, requests.NewDeal), DEALS),
}
_LIGHT = (requests.MakeMove, requests.Ping)


class Throttle:
    """A bucket is kept as the time at which it will be full again, so a full one takes no memory."""

    def __init__(self, *, enabled: bool) -> None:
        self.enabled = enabled
        self._full_at: dict[tuple[Rate, object], float] = {}
        self._sockets: Counter[str] = Counter()

    def spend(self, rate: Rate, who: object, cost: int = 1) -> None:
        if not self.enabled:
            return
        now = time.monotonic()
        full_at = max(self._full_at.get((rate, who), now), now) + cost / rate.per_second
        if (wait_s := full_at - now - rate.burst / rate.per_second) > 1e-6:
            message = f"Too many {rate.what}. Try again in {max(wait_s, 0.1):.1f} s."
            raise RefusedError(ErrorCode.RATE_LIMITED, message, retry_after_ms=int(wait_s * 1000) + 1)
        self._full_at[rate, who] = full_at

    @contextmanager
    def guessing(self, address: str) -> Iterator[None]:
        """Guard a code's look-up. After too many wrong ones a right one is refused too, or it would tell."""
        self.spend(WRONG_CODES, address)
        is_wrong = False
        try:
            yield
        except RefusedError as refusal:
            is_wrong = refusal.code in (ErrorCode.ROOM_NOT_FOUND, ErrorCode.NOT_FOUND)
            raise
        finally:
            if not is_wrong and (WRONG_CODES, address) in self._full_at:
                self._full_at[WRONG_CODES, address] -= 1 / WRONG_CODES.per_second

    def admit_request(self, kind: type, connection: object, player_id: str) -> None:
        if kind in _LIGHT:
            self.spend(MESSAGES, id(connection))
            return
        self.spend(MESSAGES, id(connection), limits.HEAVY_REQUEST_COST)
        if rate := _BY_PLAYER.get(kind):
            self.spend(rate, player_id)

    def admit_socket(self, address: str) -> bool:
        """Count a socket in. One that is admitted must be released."""
        if self.enabled and self._sockets[address] >= limits.CONNECTIONS_PER_ADDRESS:
            return False
        self._sockets[address] += 1
        return True

    def release_socket(self, address: str) -> None:
        self._sockets[address] -= 1
        if not self._sockets[address]:
            del self._sockets[address]

    def forget_connection(self, connection: object) -> None:
        self._full_at.pop((MESSAGES, id(connection)), None)

    async def sweep(self) -> None:
        now = time.monotonic()
        self._full_at = {bucket: full_at for bucket, full_at in self._full_at.items() if full_at > now}
