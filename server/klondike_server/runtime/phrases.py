"""Figures in words, for what the server writes for people."""

from collections.abc import Mapping
from datetime import date
from typing import Any


def counted(number: int, thing: str) -> str:
    return f"1 {thing}" if number == 1 else f"{number} {thing}s"


def minutes_and_seconds(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    return f"{minutes}:{seconds:02}"


def result_of(row: Mapping[str, Any]) -> str:
    return f"{row['foundation']}/52" if row["time_ms"] is None else minutes_and_seconds(row["time_ms"])


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
