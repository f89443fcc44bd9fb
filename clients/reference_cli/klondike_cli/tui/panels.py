"""The text around the table."""

from rich.text import Text

from klondike_cli import wording
from klondike_cli.commands import HELP
from klondike_cli.tui.look import Look
from klondike_client import Client, Room

GOLD = "#f2c14e"
SIDE_WIDTH = 21
_RIVALS_SHOWN = 6

KEYS = [
    ("space, w, 1-7", "draw; pick the waste or a column, then a column or f"),
    ("the same key twice", "send the card to the best place (so does a click)"),
]


def status_line(client: Client, look: Look) -> Text:
    room, game = client.room, client.game
    parts = ["Klondike Race" if room is None else f"Daily {room.date}" if room.date else f"Room {room.code}"]
    if room and game and room.phase == "racing":
        is_running = game.status == "playing"
        elapsed = client.now() - game.starts_at if is_running else game.time_ms
        parts += [wording.duration(elapsed, tenths=not is_running)] if elapsed is not None else []
        parts += [f"Moves {game.moves}", f"Score {game.score}", "Ranked" if room.ranked else "Unranked"]
        if game.board.passes_left is not None:
            parts.append(f"Redeals {game.board.passes_left}")
        if game.ends_at and 0 < (left := game.ends_at - client.now()) < 300_000:
            parts.append(f"Ends in {wording.duration(left, tenths=False)}")
    return look.text(" " + "   ".join(parts + ["OFFLINE"] * (not client.connected)), "bold")


def rivals(client: Client, look: Look) -> Text:
    lines = []
    for index, row in enumerate(client.standings):
        is_own = row.player.id == client.player.id
        if row.status == "waiting" or not (index < _RIVALS_SHOWN or is_own):
            continue
        figure = f"{row.foundation}/52" if row.time_ms is None else wording.duration(row.time_ms)
        name = look.text(f"{row.place} {wording.name_of(row.player)}", "bold" * is_own)
        name.truncate(SIDE_WIDTH - len(figure) - 1, overflow="crop", pad=True)
        note = " out" if row.status in ("resigned", "timed_out") else " away" * row.away
        bar = look.bar(
            (row.foundation + 21 - row.face_down) / 73,
            SIDE_WIDTH - len(note),
            GOLD if row.status == "won" else "#8fd3ff",
        )
        lines += [name + Text(f" {figure}"), bar + Text(note)]
    return Text("\n").join(lines)


def notice(client: Client, room: Room, look: Look) -> Text:
    """Describe a room that has no cards on show: the lobby, the countdown or the results."""
    if room.phase == "countdown":
        seconds = max(-((client.now() - (room.starts_at or 0)) // 1000), 1)
        return look.text(
            f"\n\n\n\n\n\nRace {room.race} starts in\n\n{seconds}", f"bold {GOLD}", justify="center"
        )
    if room.date:
        return look.text(
            f"Daily, {wording.rules_of(room.rules)}.\n\n{wording.DAILY_RULES}\n\nPress s to start."
        )
    is_over = room.phase == "finished"
    lines = [look.text(f"Race {room.race} is over" if is_over else "Invite friends", f"bold {GOLD}")]
    lines.append(look.text(wording.seed_check(room) if is_over else client.invitation()))
    if is_over:
        lines.append(look.text(wording.ranked_note(room, client)))
    if room.settings:
        note = wording.ranked_note(room.settings, client)
        lines.append(look.text(f"\nNext: {wording.rules_of(room.settings.rules)}. {note}\n"))
    for row in client.standings:
        points = "" if row.points is None else f", {row.points} points"
        role = " (host)" if row.player.id == room.host else " (ready)" * (row.ready and is_over)
        who = f"{row.place}. " * is_over + wording.name_of(row.player) + role
        is_idle_host = row.player.id == room.host and row.status == "waiting"
        lines.append(look.text(who if is_idle_host else f"{who}: {wording.result_of(row)}{points}"))
    action = (
        ("for a rematch" if is_over else "to start")
        if room.host == client.player.id
        else "when you are ready"
    )
    return Text("\n").join([*lines, look.text(f"\nPress s {action}.", "bold")])


def help_page(look: Look) -> Text:
    lines = [f"{keys:<19}{meaning}" for keys, meaning in KEYS] + ["Press / and type:"]
    return look.text("\n".join(lines + [f"{command:<19}{meaning}" for command, meaning in HELP]))


def key_line(client: Client) -> Text:
    room, game = client.room, client.game
    is_alone = room is None or room.settings is None or room.settings.max_players == 1
    keys = {"s": "start"}
    if room and game and game.status == "playing":
        keys = {"space": "draw", "w 1-7": "move"} | ({"u": "undo"} if room.rules.undo else {})
        keys |= ({"h": "hint"} if room.hints else {}) | {"x": "resign"}
    keys |= {} if room and room.date else {"n": "new"} if is_alone else {"t": "talk"}
    keys |= {"/": "type", "?": "help", "q": "quit"}
    return Text(" ") + Text(" ").join(
        Text.assemble((key, f"bold {GOLD}"), f" {verb}") for key, verb in keys.items()
    )
