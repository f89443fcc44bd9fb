"""What stands in the table's place: the lobby, the countdown, the standings or the results."""

from rich.text import Text

from klondike_cli import wording
from klondike_cli.commands import HELP
from klondike_cli.tui.look import GOLD, Look
from klondike_cli.tui.panels import progress_bar, row_style
from klondike_client import Client, Room
from klondike_protocol.shapes import Seat

_HEADING = f"bold {GOLD}"
_NAME_WIDTH, _BAR_WIDTH = 24, 14
_KEYS = [
    ("space, w, 1-7", "draw; pick the waste or a column, then a column or f"),
    ("the same key twice", "send the card to the best place (so does a click)"),
]


def page_of(client: Client, room: Room, look: Look, debrief: list[str], *, is_spectator: bool) -> Text:
    if room.phase == "countdown":
        seconds = max(-((client.now() - (room.starts_at or 0)) // 1000), 1)
        return look.text(
            f"\n\n\n\n\n\n{'Deal' if room.deals else 'Race'} {room.race} starts in\n\n{seconds}",
            _HEADING,
            justify="center",
        )
    if room.date and not is_spectator:
        return look.text(f"Daily, {wording.rules_of(room.rules)}.\n\n{wording.DAILY_RULES}")
    if room.kind == "challenge":
        return look.text(f"A challenge, {wording.rules_of(room.rules)}.\n\n{wording.CHALLENGE_RULES}")
    if room.phase == "racing" or room.date:
        return _live_table(client, look)
    results = _results(client, room, look) if room.phase == "finished" else []
    if debrief:
        results += [*map(look.text, debrief), Text()]
    return Text("\n").join(results + _lobby(client, room, look))


def _live_table(client: Client, look: Look) -> Text:
    lines = [look.text(f"  # {'Player':<{_NAME_WIDTH}} {'Progress':<{_BAR_WIDTH}} Moves  Result", _HEADING)]
    for row in client.standings:
        name = look.text(wording.name_of(row.player), row_style(row, client))
        name.truncate(_NAME_WIDTH, overflow="crop", pad=True)
        figures = look.text(f" {row.moves:>5}  {wording.points_of(row)}{wording.result_of(row)}")
        lines.append(
            Text.assemble(f"{row.place:>3} ", name, " ", progress_bar(row, _BAR_WIDTH, look), figures)
        )
    return Text("\n", no_wrap=True).join(lines)


def _results(client: Client, room: Room, look: Look) -> list[Text]:
    lines = [look.text(f"Race {room.race} is over", _HEADING)]
    if client.game:
        lines.append(look.text(f"Your replay: {wording.replay_link(client, client.game.id)}"))
    for row, outcome in wording.explained(wording.runners(client.standings)):
        who = f"{row.place}. {wording.name_of(row.player)}{' (host)' if row.player.id == room.host else ''}"
        result = f"{outcome}, {wording.counted(row.moves, 'move')}, score {row.score}"
        lines.append(look.text(f"{who}: {result}", row_style(row, client)))
    lines.append(look.text(f"{wording.ranked_note(room, client)} {wording.seed_check(room)}\n", "dim"))
    if series := wording.series_lines(room):
        lines += [look.text(series[0], _HEADING), *map(look.text, series[1:]), Text()]
    return lines


def _lobby(client: Client, room: Room, look: Look) -> list[Text]:
    if room.settings is None or room.quick:
        return []
    terms = look.text(
        f"Next: {wording.next_race(room.settings)}. {wording.ranked_note(room.settings, client)}"
    )
    if room.settings.max_players == 1:
        return [terms]
    seats = room.seats or []
    return [
        look.text("The room is locked" if room.locked else "Invite friends", _HEADING),
        *([look.text(f"Listed for everyone as {wording.printable(room.name)}")] if room.name else []),
        look.text(f"{client.invitation()} {wording.reach_of(client.invitation())}"),
        terms,
        look.text(f"\n{len(seats)} seated", _HEADING),
        *(look.text(_seat_line(seat, room)) for seat in seats),
    ]


def _seat_line(seat: Seat, room: Room) -> str:
    is_host = seat.player.id == room.host
    notes = (
        ["sitting out"] if seat.sitting_out else [] if is_host else ["ready" if seat.ready else "not ready"]
    )
    if seat.away_since is not None:
        notes.append("away")
    who = wording.name_of(seat.player) + (" (host)" if is_host else "")
    return f"{who}: {', '.join(notes)}" if notes else who


def help_page(look: Look) -> Text:
    lines = [f"{keys:<19}{meaning}" for keys, meaning in _KEYS] + ["Press / and type:"]
    return look.text("\n".join(lines + [f"{command:<19}{meaning}" for command, meaning in HELP]))
