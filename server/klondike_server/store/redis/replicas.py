"""How many replicas must have a write before it is acknowledged."""

import re
import time

#: A replica that vanishes may have been promoted. Sentinel has said so well within this time.
FAREWELL_S = 5.0
#: A replica reports once a second. One that has been silent for longer than this is as good as gone.
_LONGEST_LAG_S = 2


class Replicas:
    """Those of one primary. Unless the operator has ``fixed`` a number, all that are connected."""

    def __init__(self, fixed: int | None, *, are_expected: bool, before: "Replicas | None" = None) -> None:
        """``before`` is of the primary that this one replaces. Its other replicas will follow this one."""
        self._fixed = fixed
        self.needed: int = fixed if fixed is not None else max(before.needed - 1, 0) if before else 0
        #: There have been some, or should be.
        self.are_expected: bool = are_expected or bool(before and before.are_expected)
        self.connected = 0
        self._short_since: float | None = None

    def count(self, fields: dict[str, str], *, is_still_primary: bool) -> None:
        """Read the primary's INFO. A deposed one loses its replicas too, and must not be trusted alone."""
        listed = (value for name, value in fields.items() if re.fullmatch(r"slave\d+", name))
        reports = [dict(part.partition("=")[::2] for part in value.split(",")) for value in listed]
        self.connected = sum(
            each.get("state") == "online" and int(each.get("lag", 0)) <= _LONGEST_LAG_S for each in reports
        )
        self.are_expected |= self.connected > 0
        if self._fixed is not None:
            return
        if self.connected >= self.needed:
            self.needed, self._short_since = self.connected, None
        elif self._short_since is None:
            self._short_since = time.monotonic()
        elif is_still_primary and time.monotonic() - self._short_since > FAREWELL_S:
            self.needed, self._short_since = self.connected, None
