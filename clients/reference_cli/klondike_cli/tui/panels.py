"""The text around the table."""

from rich.text import Text

from klondike_cli import wording
from klondike_cli.tui.look import GOLD, Look
from klondike_client import Client, Room, Standing
from klondike_protocol.messages import WatchedBoard

SIDE_WIDTH = 21
_MOST_WITH_BARS = 6


def status_line(client: Client, room: Room, watched: WatchedBoard | None, look: Look) -> Text:
    game, now = client.game, client.now()
    parts = [f"Daily {room.date}" if room.date else "Quick race" if room.quick else f"Room {room.code}"]
    if room.kind == "challenge":
        parts = ["Challenge"]
    if room.deals:
        parts = [f"Deal {room.race}/{room.deals}"]
    if room.series and room.phase in ("countdown", "racing"):
        points = [f", {row.points} pt" for row in client.standings if row.player.id == client.player.id]
        parts.append(f"Deal {room.series.played + 1}/{room.series.deals}{''.join(points)}")
    if room.phase == "racing" and game and not watched:
        is_running = game.status == "playing"
        elapsed = now - game.starts_at - game.credit_ms - game.paused_ms if is_running else game.time_ms
        parts += [wording.duration(elapsed, tenths=not is_running)] if elapsed is not None else []
        parts += [f"Moves {game.moves}", f"Score {game.score}"]
        if room.deals is None:
            parts.append("Ranked" if room.ranked else "Unranked")
        if game.board.passes_left is not None:
            parts.append(f"Redeals {game.board.passes_left}")
    elif room.phase == "racing" and room.starts_at and not room.date:
        parts.append(wording.duration(now - (room.starts_at or now) - room.paused_ms, tenths=False))
    if watched:
        parts += [f"Watching {wording.name_of(watched.player)}", f"Moves {watched.moves}"]
    ends_at = game.ends_at if game else room.ends_at
    if room.phase == "racing" and ends_at and 0 < ends_at - now < 300_000:
        parts.append(f"Ends in {wording.duration(ends_at - now, tenths=False)}")
    if not client.connected:
        parts.insert(0, "OFFLINE")
    return look.text(" " + "   ".join(parts), "bold")


def row_style(row: Standing, client: Client) -> str:
    return "bold" if row.player.id == client.player.id else ""


def progress_bar(row: Standing, width: int, look: Look) -> Text:
    return look.bar(wording.progress_of(row), width, GOLD if row.status == "won" else "#8fd3ff")


def rivals(client: Client, look: Look) -> Text:
    """In a crowd there are no bars, and the player's own row is repeated at the top."""
    rows = wording.runners(client.standings)
    has_bars = len(rows) <= _MOST_WITH_BARS
    own = [row for row in rows[_MOST_WITH_BARS:] if row.player.id == client.player.id]
    lines, leader = [], wording.leader_of(rows)
    for row in own + rows:
        figure = f"{row.foundation}/52" if row.time_ms is None else wording.duration(row.time_ms)
        if row.held:
            figure = "in review"
        if row.status == "playing":
            figure = f"{'lead ' if row is leader else ''}{int(wording.progress_of(row) * 100)}%"
        name = look.text(f"{row.place} {wording.name_of(row.player)}", row_style(row, client))
        name.truncate(SIDE_WIDTH - len(figure) - 1, overflow="crop", pad=True)
        lines.append(name + Text(f" {figure}"))
        if has_bars:
            note = " out" if row.status in ("resigned", "timed_out") else " away" if row.away else ""
            note += "" if row.points is None else f" {row.points} pt"
            lines.append(progress_bar(row, SIDE_WIDTH - len(note), look) + Text(note))
    return Text("\n").join(lines)


def key_line(keys: dict[str, str]) -> Text:
    return Text(" ") + Text(" ").join(
        Text.assemble((key, f"bold {GOLD}"), f" {verb}") for key, verb in keys.items()
    )
