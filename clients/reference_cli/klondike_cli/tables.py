"""Leaderboards and a daily's result, as lines of plain text."""

from typing import TYPE_CHECKING, Any

from klondike_cli import wording

if TYPE_CHECKING:
    from klondike_client import Client


def aligned(rows: list[list[str]]) -> list[str]:
    """Pad columns by the width that text takes on a terminal, which is not its length in every script."""
    from rich.cells import cell_len

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]


def leaderboard_lines(page: Any, *, games: bool = True) -> list[str]:
    lines = ["Only signed-in players are listed."] * page.signed_in_only
    rows = page.entries + [page.you] * (page.you is not None and page.you not in page.entries)
    if not rows:
        return lines
    has_games = games and page.board != "rating"
    cells = [
        ["Place  Player", "Id", "Rating" if page.board == "rating" else "Result", *["Replay"] * has_games]
    ]
    for row in rows:
        who = f"{row.place:>5}{'*' if row == page.you else '.'} {wording.name_of(row.player)}"
        result = wording.rating_of(row) if page.board == "rating" else wording.result_of(row)
        cells.append([who, f"#{wording.printable(row.player.id[-4:])}", result])
        if has_games:
            cells[-1].append("not yet" if row.secret else wording.printable(row.game or ""))
    marks = ["* is you."] * (page.you is not None) + ["An id's end tells equal names apart."]
    if has_games:
        marks.append("A replay opens once its deal is revealed: klondike replay ID")
    return [*lines, *aligned(cells), *marks]


async def daily_result(client: "Client", draw: int, date: str | None, rows: int) -> list[str]:
    """Tell of the player's attempt, if it is over, above the day's leaderboard."""
    day: Any = await client.request("daily", draw=draw, date=date)
    if not day.share:
        return []
    page: Any = await client.request(
        "leaderboard", board="daily", draw=draw, date=day.date, bots=client.player.bot, limit=rows
    )
    place = f"Place {page.you.place} of {page.total}." if page.you else wording.ranked_note(day, client)
    wait = wording.hours_and_minutes(day.next_at - client.now())
    return [
        *map(wording.printable, day.share.splitlines()),
        f"{place} Streak {day.streak}. "
        + (f"Next daily in {wait}." if day.date == day.today else "Today's is open."),
        "Your replay opens an hour after the day ends:",
        wording.replay_link(client, day.attempt.game),
        "",
        *leaderboard_lines(page, games=False),
    ]
