"""Replies as tables for a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Any, NamedTuple

# Where the list separator is a semicolon, a spreadsheet starts a new cell after one, quoted or not.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-+=@\uff0d\uff0b\uff1d\uff20])")


class CsvTable(NamedTuple):
    #: The field of the reply that has the rows.
    rows: str
    #: Given the reply and one of its rows: the cells by heading.
    cells: Callable[[Any, Any], dict[str, object]]
    #: For when there is no row.
    headings: tuple[str, ...] = ("place", "name", "player_id", "bot")


def _who(row: Any) -> dict[str, object]:
    player = row["player"]
    return {"place": row["place"], "name": player["name"], "player_id": player["id"], "bot": player["bot"]}


def _pick(row: Any, names: str) -> dict[str, object]:
    return {name: row.get(name) for name in names.split()}


def _result(_: Any, row: Any) -> dict[str, object]:
    names = "rating races provisional" if "rating" in row else "status time_ms foundation moves score game"
    return _who(row) | _pick(row, names)


def _entrant(reply: Any, row: Any) -> dict[str, object]:
    points = dict(enumerate(each and each["points"] for each in row["results"]))
    by_deal = {f"deal_{deal + 1}": points.get(deal) for deal in range(reply["tournament"]["deals"])}
    return _who(row) | _pick(row, "points wins time_ms disqualified") | by_deal


def _league_player(_: Any, row: Any) -> dict[str, object]:
    by_tournament = {f"tournament_{number}": each for number, each in enumerate(row["by_tournament"], 1)}
    return _who(row) | _pick(row, "points") | by_tournament


def _game(_: Any, row: Any) -> dict[str, object]:
    started = f"{datetime.fromtimestamp(row['starts_at'] // 1000, UTC):%Y-%m-%d %H:%M:%S}"
    own = _pick(row, "status place time_ms foundation score ranked rating_change game")
    return {"started_utc": started, "daily": row["date"], "draw": row["rules"]["draw"]} | own


LEADERBOARD, RACE = CsvTable("entries", _result), CsvTable("standings", _result)
TOURNAMENT, SEASON = CsvTable("standings", _entrant), CsvTable("standings", _league_player)
HISTORY = CsvTable("games", _game, ("started_utc", "daily", "draw", "status"))


def as_csv(table: CsvTable, rows: list[dict[str, object]]) -> bytes:
    """With a byte order mark, without which Excel misreads any script but Latin."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(rows[0] if rows else table.headings)
    writer.writerows(_as_text(row.values()) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_text(cells: Iterable[object]) -> list[object]:
    return [_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in cells]
