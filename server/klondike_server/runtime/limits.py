"""How a feature states its limits. ``welcome`` and the protocol's reference list each by its name."""

from typing import Self


class Limit(int):
    name: str
    meaning: str

    def __new__(cls, name: str, value: int, meaning: str = "And afterwards.") -> Self:
        limit = super().__new__(cls, value)
        limit.name, limit.meaning = name, meaning
        return limit


class Rate:
    """So many at once, and then so many each period. ``what`` completes "Too many ..."."""

    __slots__ = ("burst", "limits", "per_second", "what")

    def __init__(self, what: str, burst: Limit, refill: Limit, *, period_s: int = 60) -> None:
        self.what = what
        self.burst, self.per_second = int(burst), refill / period_s
        self.limits = burst, refill
