"""Figures, as the server writes them for people."""

from collections.abc import Mapping
from typing import Any

from klondike_words import Text


def minutes_and_seconds(ms: int) -> str:
    minutes, seconds = divmod(ms // 1000, 60)
    return f"{minutes}:{seconds:02}"


def result_of(row: Mapping[str, Any]) -> str:
    if row.get("held"):
        return Text("a win that awaits review")
    return f"{row['foundation']}/52" if row["time_ms"] is None else minutes_and_seconds(row["time_ms"])
