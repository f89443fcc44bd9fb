"""What moderation has decided about a player, and whom they have muted."""

import math
from dataclasses import dataclass, field

from klondike_protocol.errors import ErrorCode
from klondike_server.runtime.clock import DAY, HOUR, MINUTE
from klondike_server.runtime.refusal import RefusedError


@dataclass
class Conduct:
    is_moderator: bool = False
    #: By the action that imposed it: when each ends. Undoing one leaves the others.
    bans: dict[str, int] = field(default_factory=dict)
    silences: dict[str, int] = field(default_factory=dict)
    ban_reason: str | None = None
    #: Players' ids.
    muted: list[str] = field(default_factory=list)

    def ban(self, now: int) -> RefusedError | None:
        if (left_ms := max(self.bans.values(), default=0) - now) <= 0:
            return None
        reason = f" Reason: {self.ban_reason}" if self.ban_reason else ""
        message = f"A moderator has banned this player for another {_roughly(left_ms)}.{reason}"
        return RefusedError(ErrorCode.BANNED, message, retry_after_ms=left_ms)

    def require_voice(self, now: int) -> None:
        if (left_ms := max(self.silences.values(), default=0) - now) > 0:
            raise RefusedError(
                ErrorCode.NOT_ALLOWED, f"A moderator has silenced you for another {_roughly(left_ms)}."
            )


def _roughly(ms: int) -> str:
    size, unit = (DAY, "day") if ms > 2 * DAY else (HOUR, "hour") if ms > 2 * HOUR else (MINUTE, "minute")
    count = math.ceil(ms / size)
    return f"{count} {unit}{'s' * (count > 1)}"
