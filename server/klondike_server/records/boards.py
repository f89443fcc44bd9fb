"""Which leaderboards there are, and which results stand on each."""

from dataclasses import dataclass
from datetime import date
from typing import Any

import sqlalchemy as sa

from klondike_server.database.tables import results
from klondike_server.games.progress import LONGEST_FAIR_OUTAGE_MS

#: What a result needs to count for any leaderboard or streak.
IS_RANKED = sa.and_(
    results.c.ended_at.is_not(None), results.c.ranked, results.c.held.is_(None), ~results.c.struck
)


def week_of(day: date) -> str:
    return f"{day:%G-W%V}"


@dataclass(frozen=True, slots=True)
class Leaderboard:
    """Lower sort keys lead."""

    kind: str
    draw: int
    bots: bool
    #: The day or the week, if it has one.
    period: str | None = None

    @staticmethod
    def of(kind: str, draw: int, bots: bool, day: date) -> "Leaderboard":
        return Leaderboard(kind, draw, bots, {"daily": f"{day}", "fastest_week": week_of(day)}.get(kind))

    @staticmethod
    def entered_by(row: Any) -> "list[Leaderboard]":
        """List those on which a result stands, unless it is held or struck."""
        if not row.ranked:
            return []
        if row.date:
            return [Leaderboard("daily", row.draw, row.bot, row.date)]
        if row.time_ms is None or row.easy or row.outage_ms > LONGEST_FAIR_OUTAGE_MS:
            return []
        return [
            Leaderboard("fastest", row.draw, row.bot),
            Leaderboard("fastest_week", row.draw, row.bot, row.week),
        ]

    @property
    def name(self) -> str:
        name = f"{self.kind}/{self.draw}/{'bots' if self.bots else 'people'}"
        return f"{name}/{self.period}" if self.period else name
