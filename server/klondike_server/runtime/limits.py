"""How a feature states its limits. ``welcome`` and the protocol's reference list each by its name."""

from typing import Self

from klondike_words import Text


class Limit(int):
    name: str
    meaning: str

    def __new__(cls, name: str, value: int, meaning: str = "And afterwards.") -> Self:
        limit = super().__new__(cls, value)
        limit.name, limit.meaning = name, meaning
        return limit


class Rate:
    """So many at once, and then so many each period. ``complaint`` begins its refusal."""

    __slots__ = ("burst", "complaint", "limits", "per_second")

    def __init__(self, complaint: Text, burst: Limit, refill: Limit, *, period_s: int = 60) -> None:
        self.complaint = complaint
        self.burst, self.per_second = int(burst), refill / period_s
        self.limits = burst, refill
