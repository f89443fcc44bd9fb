"""Limits by time and by address. Each node keeps its own counts."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from klondike_protocol.errors import ErrorCode
from klondike_server.runtime.limits import Limit, Rate
from klondike_server.runtime.refusal import RefusedError

CONNECTIONS_PER_ADDRESS = Limit(
    "connections_per_address", 500, "Open sockets from one address, or IPv6 /64. More get HTTP 429."
)
WRONG_CODES = Rate(
    "wrong codes from your address",
    Limit("wrong_code_burst", 150, "Wrong room or link codes from one address at once."),
    Limit("wrong_codes_per_minute", 10, "And afterwards. Beyond it, only one's own rooms can be joined."),
)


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
    def guessing(self, address: str, rate: Rate = WRONG_CODES) -> Iterator[None]:
        """Guard a code's look-up. After too many wrong ones a right one is refused too, or it would tell."""
        self.spend(rate, address)
        is_wrong = False
        try:
            yield
        except RefusedError as refusal:
            is_wrong = refusal.code in (ErrorCode.ROOM_NOT_FOUND, ErrorCode.NOT_FOUND, ErrorCode.BAD_TOKEN)
            raise
        finally:
            if not is_wrong and (rate, address) in self._full_at:
                self._full_at[rate, address] -= 1 / rate.per_second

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
