"""A tournament as lines of plain text."""

from datetime import datetime
from typing import TYPE_CHECKING, Any

from klondike_cli import wording
from klondike_cli.tables import aligned, with_own

if TYPE_CHECKING:
    from klondike_client import Client, Room


def local_time(instant: int) -> str:
    return f"{datetime.fromtimestamp(instant / 1000).astimezone():%a %Y-%m-%d %H:%M %Z}"


def is_over(room: "Room") -> bool:
    return room.phase == "finished" and room.next_at is None


def can_start(client: "Client") -> bool:
    room = client.room
    return bool(room and room.own_time and room.phase == "racing" and client.game is None)


def situation(client: "Client", room: "Room") -> str:
    """Say where the tournament stands, and what comes next."""
    deal = f"Deal {room.race} of {room.deals}"
    if room.phase == "lobby":
        advice = "" if room.own_time else " Stay here to be dealt in."
        return f"It starts on {local_time(room.starts_at or 0)}.{advice}"
    if room.phase == "finished":
        wait = wording.duration((room.next_at or 0) - client.now(), tenths=False)
        return (
            "The tournament is over."
            if is_over(room)
            else f"{deal} is over. The next starts in {wait} at the latest."
        )
    if can_start(client):
        return f"{deal} is open until {local_time(room.ends_at or 0)}. You have one attempt: type start."
    if room.phase == "countdown":
        return f"{deal} is about to start."
    return f"{deal} ends by {local_time(room.ends_at or 0)}."


def table_lines(page: Any) -> list[str]:
    tournament = page.tournament
    notice = [f"From the organiser: {tournament.notice}"] if tournament.notice else []
    teams = [f"{team.place:>5}. {team.name}: {wording.counted(team.points, 'point')}" for team in page.teams]
    about = [*notice, *(each.message for each in tournament.rulings), *teams]
    return [*map(wording.printable, about), *_entrant_lines(page)]


def _entrant_lines(page: Any) -> list[str]:
    rows = with_own(page.standings, page.you)
    if rows and page.tournament.phase in ("scheduled", "cancelled"):
        return [f"Signed up: {', '.join(wording.name_of(row.player) for row in rows)}"]
    cells = [["Place  Player", "Points", "Wins", "By deal"]]
    for row in rows:
        by_deal = (
            "void"
            if deal.void
            else "-"
            if each is None
            else "(awaiting review)"
            if each.held
            else f"({each.points})"
            if each.dropped
            else str(each.points)
            for each, deal in zip(row.results, page.tournament.timetable, strict=False)
        )
        cells.append(
            [
                f"{row.place:>5}{'*' if row == page.you else '.'} {wording.name_of(row.player)}",
                "out" if row.disqualified else str(row.points),
                str(row.wins),
                " ".join(by_deal) + (f", wins the tie by {row.tie_break}" if row.tie_break else ""),
            ]
        )
    return aligned(cells) if rows else ["Nobody has signed up yet."]


async def fetch_table(client: "Client", code: str, rows: int) -> list[str]:
    return table_lines(await client.request("tournament", tournament=code, limit=rows))


def summary(tournament: Any) -> str:
    deals, players = wording.counted(tournament.deals, "deal"), wording.counted(tournament.entrants, "player")
    facts = tournament.phase, local_time(tournament.starts_at), deals, players
    return f"{wording.printable(tournament.name)}: {', '.join(facts)}"
