"""Limits by time and by address that each node counts for itself."""

import time
from collections import Counter

from klondike_protocol.errors import ErrorCode
from klondike_server.runtime.limits import Limit, Rate
from klondike_server.runtime.refusal import RefusedError
from klondike_words import Sentences, Text

CONNECTIONS_PER_ADDRESS = Limit(
    "connections_per_address", 500, "Open sockets from one address, or IPv6 /64. More get HTTP 429."
)
WRONG_CODES = Rate(
    Text("Too many wrong codes from your address."),
    Limit("wrong_code_burst", 150, "Wrong room or link codes from one address at once, over all nodes."),
    Limit("wrong_codes_per_minute", 10, "And afterwards. Beyond it, only one's own rooms can be joined."),
)


def too_many(rate: Rate, wait_s: float) -> RefusedError:
    message = Sentences(
        rate.complaint, Text("Try again in {seconds} s.", seconds=round(max(float(wait_s), 0.1), 1))
    )
    return RefusedError(ErrorCode.RATE_LIMITED, message, retry_after_ms=int(wait_s * 1000) + 1)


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
            raise too_many(rate, wait_s)
        self._full_at[rate, who] = full_at

    def refund(self, rate: Rate, who: object) -> None:
        if (rate, who) in self._full_at:
            self._full_at[rate, who] -= 1 / rate.per_second

    def admit_socket(self, address: str) -> bool:
        """Count a socket in. One that is admitted must be released."""
        if self.enabled and self._sockets[address] >= CONNECTIONS_PER_ADDRESS:
            return False
        self._sockets[address] += 1
        return True

    def release_socket(self, address: str) -> None:
        self._sockets[address] -= 1
        if not self._sockets[address]:
            del self._sockets[address]

    def forget(self, rate: Rate, who: object) -> None:
        self._full_at.pop((rate, who), None)

    async def sweep(self) -> None:
        now = time.monotonic()
        self._full_at = {bucket: full_at for bucket, full_at in self._full_at.items() if full_at > now}
