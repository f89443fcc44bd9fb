"""What moderation has decided about a player, and whom they have muted."""

import math
from dataclasses import dataclass, field

from klondike_protocol.errors import ErrorCode
from klondike_server.runtime.clock import DAY, HOUR, MINUTE
from klondike_server.runtime.phrases import counted
from klondike_server.runtime.refusal import RefusedError


@dataclass(frozen=True)
class Term:
    until: int
    reason: str | None

    def rest(self, now: int) -> str:
        return f"for another {_roughly(self.until - now)}." + (
            f" Reason: {self.reason}" if self.reason else ""
        )


@dataclass
class Conduct:
    is_moderator: bool = False
    #: By the action that imposed it. Undoing one leaves the others.
    bans: dict[str, Term] = field(default_factory=dict)
    silences: dict[str, Term] = field(default_factory=dict)
    #: Players' ids.
    muted: list[str] = field(default_factory=list)

    def ban(self, now: int) -> RefusedError | None:
        if term := in_force(self.bans, now):
            message = f"A moderator has banned this player {term.rest(now)}"
            return RefusedError(ErrorCode.BANNED, message, retry_after_ms=term.until - now)
        return None

    def has_voice(self, now: int) -> bool:
        return not in_force(self.bans | self.silences, now)

    def require_voice(self, now: int) -> None:
        if term := in_force(self.silences, now):
            raise RefusedError(ErrorCode.NOT_ALLOWED, f"A moderator has silenced you {term.rest(now)}")


def in_force(terms: dict[str, Term], now: int) -> Term | None:
    return max(
        (term for term in terms.values() if term.until > now), key=lambda term: term.until, default=None
    )


def _roughly(ms: int) -> str:
    size, unit = (DAY, "day") if ms > 2 * DAY else (HOUR, "hour") if ms > 2 * HOUR else (MINUTE, "minute")
    return counted(math.ceil(ms / size), unit)
