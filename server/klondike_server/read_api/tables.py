"""Replies as tables for a spreadsheet."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Any, NamedTuple

# Where the list separator is a semicolon, a spreadsheet starts a new cell after one, quoted or not.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-+=@\uff0d\uff0b\uff1d\uff20])")


class CsvTable(NamedTuple):
    #: The field of the reply that has the rows.
    rows: str
    #: Given one of its rows: the cells by heading.
    cells: Callable[[Any], dict[str, object]]
    #: Given the reply: the headings, which a table without rows has too.
    headings: Callable[[Any], list[str]]


_WHO = ["place", "name", "player_id", "bot"]
_RATING = "rating races provisional"
_RESULT = "status time_ms foundation moves score held game credit_ms struck"
_ENTRANT = "points wins time_ms disqualified"
_GAME = "status place time_ms foundation score ranked rating_change game held credit_ms"


def _who(row: Any) -> dict[str, object]:
    player = row["player"]
    return dict(zip(_WHO, (row["place"], player["name"], player["id"], player["bot"]), strict=True))


def _pick(row: Any, names: str) -> dict[str, object]:
    return {name: row.get(name) for name in names.split()}


def _numbered(name: str, count: int) -> list[str]:
    return [f"{name}_{number}" for number in range(1, count + 1)]


def _result_headings(reply: Any) -> list[str]:
    return _WHO + (_RATING if reply.get("board") == "rating" else _RESULT).split()


def _result(row: Any) -> dict[str, object]:
    return _who(row) | _pick(row, f"{_RATING} {_RESULT}") | {"struck": row.get("struck", False)}


def _entrant_headings(reply: Any) -> list[str]:
    return _WHO + _ENTRANT.split() + _numbered("deal", reply["tournament"]["deals"])


def _entrant(row: Any) -> dict[str, object]:
    by_deal = {f"deal_{number}": each and each["points"] for number, each in enumerate(row["results"], 1)}
    return _who(row) | _pick(row, _ENTRANT) | by_deal


def _season_headings(reply: Any) -> list[str]:
    return [*_WHO, "points", *_numbered("tournament", len(reply["tournaments"]))]


def _league_player(row: Any) -> dict[str, object]:
    by_tournament = {f"tournament_{number}": each for number, each in enumerate(row["by_tournament"], 1)}
    return _who(row) | _pick(row, "points") | by_tournament


def _game(row: Any) -> dict[str, object]:
    started = f"{datetime.fromtimestamp(row['starts_at'] // 1000, UTC):%Y-%m-%d %H:%M:%S}"
    return {"started_utc": started, "daily": row["date"], "draw": row["rules"]["draw"]} | _pick(row, _GAME)


LEADERBOARD = CsvTable("entries", _result, _result_headings)
RACE = CsvTable("standings", _result, _result_headings)
TOURNAMENT = CsvTable("standings", _entrant, _entrant_headings)
SEASON = CsvTable("standings", _league_player, _season_headings)
HISTORY = CsvTable("games", _game, lambda _: ["started_utc", "daily", "draw", *_GAME.split()])


def first_line(headings: list[str]) -> bytes:
    """With a byte order mark, without which Excel misreads any script but Latin."""
    return BOM_UTF8 + as_csv(headings, [dict(zip(headings, headings, strict=True))])


def as_csv(headings: list[str], rows: Iterable[dict[str, object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(_as_text(map(row.get, headings)) for row in rows)
    return text.getvalue().encode()


def _as_text(cells: Iterable[object]) -> list[object]:
    return [_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in cells]
