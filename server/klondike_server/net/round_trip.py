"""How far away a client is, as the server itself measures it with pings."""

import math

from websockets.frames import Frame, Opcode

PROBE = b"far?"
PROBE_PING = Frame(Opcode.PING, PROBE).serialize(mask=False)
_KEPT, _EVERY_MS = 4, 5000


class RoundTrip:
    """The least of the last few is believed, since a queue only ever adds to a round trip."""

    __slots__ = ("_asked_at", "_at_most", "_due_at", "_recent", "ms")

    def __init__(self) -> None:
        #: 0 until a ping has been answered.
        self.ms = 0
        self._recent: tuple[int, ...] = ()
        self._at_most = math.inf
        self._asked_at = 0
        self._due_at: float = 0

    def should_ask(self, now: int) -> bool:
        """If so, a ping is taken to be on its way."""
        if now < self._due_at:
            return False
        self._asked_at, self._due_at = now, math.inf
        return True

    def answered(self, now: int) -> None:
        if self._due_at == math.inf:
            self._recent = (*self._recent, now - self._asked_at)[-_KEPT:]
            self._due_at = now + _EVERY_MS if len(self._recent) == _KEPT else now
            self.ms = int(min(*self._recent, self._at_most))

    def prove_within(self, ms: int) -> None:
        """The client has answered something this quickly, whatever its pongs say."""
        self.ms = self._at_most = ms
