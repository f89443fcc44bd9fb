"""Leaderboards and a daily's result, as lines of plain text."""

from typing import TYPE_CHECKING, Any

from klondike_cli import wording

if TYPE_CHECKING:
    from klondike_client import Client, Message


def json_of(message: "Message") -> str:
    import json

    # Escaped to ASCII, so that no name can reach a terminal as a control code.
    return json.dumps(message.model_dump(exclude_unset=True, exclude={"id"}))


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


def with_own(rows: list[Any], own: Any) -> list[Any]:
    """Add the player's own row to a page that lacks it."""
    return rows if own is None or own in rows else [*rows, own]


def leaderboard_lines(page: Any, *, games: bool = True) -> list[str]:
    lines = ["Only signed-in players are listed."] if page.signed_in_only else []
    rows = with_own(page.entries, page.you)
    if not rows:
        return lines
    has_games = games and page.board != "rating"
    cells = [["Place  Player", "Id", "Rating" if page.board == "rating" else "Result"]]
    if has_games:
        cells[0].append("Replay")
    for row in rows:
        who = f"{row.place:>5}{'*' if row == page.you else '.'} {wording.name_of(row.player)}"
        result = wording.rating_of(row) if page.board == "rating" else wording.result_of(row)
        cells.append([who, f"#{wording.printable(row.player.id[-4:])}", result])
        if has_games:
            cells[-1].append("not yet" if row.secret else wording.printable(row.game or ""))
    marks = [] if page.you is None else ["* is you."]
    marks.append("An id's end tells equal names apart.")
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


async def earlier_daily(client: "Client", draw: int, date: str, rows: int) -> list[str]:
    from klondike_cli.learning import daily_par

    day: Any = await client.request("daily", draw=draw, date=date)
    if day.date != date:
        raise ValueError("That date has had no daily.")
    page: Any = await client.request("leaderboard", board="daily", draw=draw, date=date, limit=rows)
    own = map(wording.printable, (day.share or f"The daily of {date}, draw {draw}").splitlines())
    par = await daily_par(client, draw, date) or ["Its par is shown an hour after the day ends."]
    return [*own, *par, *leaderboard_lines(page)]


async def debrief_lines(client: "Client") -> list[str]:
    """Tell how the player's race went, once it has ended."""
    found: Any = await client.request("debrief")
    lines = []
    if found.personal_best:
        last = found.previous_best_ms
        lines.append(f"A personal best!{f' Your last was {wording.duration(last)}.' if last else ''}")
    if any(None not in (split.own_ms, split.rival_ms) for split in found.splits):
        rows, before = [["Stage", "You", wording.name_of(found.against), ""]], (0, 0)
        for split in found.splits:
            reached = split.own_ms, split.rival_ms
            own, rival = (at and (at - since) // 1000 for at, since in zip(reached, before, strict=True))
            gap = 0 if own is None or rival is None else own - rival
            times = (
                "-" if each is None else wording.duration(each * 1000, tenths=False) for each in (own, rival)
            )
            verdict = f"{'lost' if gap > 0 else 'won'} {abs(gap)} s" if gap else ""
            rows.append([wording.printable(split.stage), *times, verdict])
            before = split.own_ms or 0, split.rival_ms or 0
        lines += aligned(rows)
    return lines + [
        f"Against {wording.name_of(each.player)}: won {each.won}, lost {each.lost}, tied {each.tied}."
        for each in found.rivals
    ]


async def challenge_lines(client: "Client", challenge_id: str) -> list[str]:
    page: Any = await client.request("read_challenge", challenge=challenge_id)
    found = page.challenge
    lines = [f"Challenge {wording.printable(found.id)}, draw {found.draw}."]
    for each in sorted(
        found.players, key=lambda each: each.result.place if each.result else len(found.players)
    ):
        result = f"{each.result.place}. {wording.result_of(each.result)}" if each.result else each.state
        lines.append(f"  {wording.name_of(each.player)}: {result}")
    lines += [
        f"Against {wording.name_of(each.player)}: won {each.won}, lost {each.lost}, tied {each.tied}."
        for each in found.records
    ]
    return lines if found.seed else [*lines, "The deal and the replays are revealed when all have played."]
