"""Games and events in words, for every terminal client."""

import re
import unicodedata
from datetime import date
from itertools import groupby, pairwise, zip_longest
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import klondike_engine
    from klondike_client import Client, Game, Player, Room, Standing
    from klondike_protocol.shapes import Rules, Settings

DAILY_RULES = "You have one attempt. Its clock runs for up to an hour, even if you leave."
LOOKING_FOR_RIVALS = "Looking for rivals. The race starts within 15 seconds."

_STATUSES = {"resigned": "resigned", "timed_out": "out of time"}


CHALLENGE_RULES = "You have one attempt. Its clock runs for up to an hour, even if you leave."


def printable(text: str) -> str:
    """Disarm text from elsewhere. Servers clean names too, but a client need not trust its server."""
    return "".join(
        "?" if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") or _sets_direction(c) else c for c in text
    )


def refusal(error: Exception) -> str:
    """The server names fields and types for programs. Someone who typed a command needs only the reason."""
    from klondike_client import RefusedError

    if isinstance(error, RefusedError) and error.field and error.reason:
        setting = error.field.rpartition(".")[2].removesuffix("_s").replace("_", " ")
        return printable(f"That will not do for {setting}: {error.reason}.")
    return printable(str(error))


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def reach_of(link: str) -> str:
    if re.match(r"https?://(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)[:/]", link):
        return "This link works only on this machine. For your network, start the server with --lan."
    return ""


def _sets_direction(character: str) -> bool:
    return "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069"


def duration(milliseconds: int, *, tenths: bool = True) -> str:
    seconds, rest = divmod(max(milliseconds, 0), 1000)
    return f"{seconds // 60}:{seconds % 60:02}" + (f".{rest // 100}" if tenths else "")


def hours_and_minutes(milliseconds: int) -> str:
    hours, minutes = divmod(-(-max(milliseconds, 0) // 60_000), 60)
    return f"{hours} h {minutes:02} min"


def replay_link(client: "Client", game_id: str) -> str:
    return printable(f"{client.welcome.public_url or client.address.http_url}/replay/{game_id}")


def series_lines(room: "Room") -> list[str]:
    """A heading and the points so far, between the races of a series."""
    series, table = room.series, room.series_table
    if not (series and table):
        return []
    heading = f"The series after {series.played} of {series.deals} deals"
    if series.played >= series.deals:
        winners = [name_of(row.player) for row in table if row.points == table[0].points]
        heading = f"{' and '.join(winners)} won the series"
    return [heading, *(f"{row.points:>4} pt  {name_of(row.player)}" for row in table)]


def name_of(player: "Player") -> str:
    """A name with anything as long as the mark in brackets is quoted, so that it cannot pass for marked."""
    name = printable(player.name)
    if re.search(r"\[[^\[\]]{8,}\]", unicodedata.normalize("NFKC", name)):
        name = f'"{name}"'
    if player.bot:
        name += " [bot]"
    if player.signed_in:
        name += " [signed in]"
    return name


def day(instant_ms: int) -> str:
    return date.fromtimestamp(instant_ms / 1000).isoformat()


def record_of(profile: Any) -> str:
    figures = (
        f"games {profile.games}, wins {profile.wins}, streak {profile.streak} (best {profile.best_streak})"
    )
    return f"{name_of(profile.player)}: {figures}"


def profile_lines(profile: Any) -> list[str]:
    lines = [record_of(profile)]
    for draw in profile.draws:
        best = "no ranked win" if draw.best_time_ms is None else f"best {duration(draw.best_time_ms)}"
        rating = "unrated" if draw.rating is None else f"rating {rating_of(draw)}"
        lines.append(f"Draw {draw.draw}: {best}, {rating}")
    for game in profile.recent:
        result = f"{game.foundation}/52" if game.time_ms is None else f"won in {duration(game.time_ms)}"
        result += ", awaiting review" if game.held else ""
        kind = f"{'daily, ' if game.date else ''}draw {game.rules.draw}"
        replay = printable(game.game) if game.has_replay else ""
        lines.append(
            f"  {day(game.starts_at)}  {kind:<13}  {result:<15}  {replay:<20}  {ranked_note(game)}".rstrip()
        )
    return lines


def rules_of(rules: "Rules | klondike_engine.Rules") -> str:
    passes = "1 pass" if rules.passes == 1 else f"{rules.passes or 'unlimited'} passes"
    return f"draw {rules.draw}, {passes}, {rules.scoring} scoring{'' if rules.undo else ', no undo'}"


def next_race(settings: "Settings") -> str:
    rules = rules_of(settings.rules)
    return f"{rules}, in a series of {settings.series} deals" if settings.series else rules


def runners(standings: "list[Standing]") -> "list[Standing]":
    return [row for row in standings if row.status != "waiting"]


def progress_of(standing: "Standing") -> float:
    """From 0 to 1. Turning cards over counts, as it is most of the early game."""
    return (standing.foundation + 21 - standing.face_down) / 73


def leader_of(standings: "list[Standing]") -> "Standing | None":
    """Who is furthest along, if one runner is."""
    rows = sorted(
        (row for row in standings if row.status in ("playing", "won") and not row.held),
        key=progress_of,
        reverse=True,
    )
    is_clear = len(rows) > 1 and (rows[0].status == "won" or progress_of(rows[0]) > progress_of(rows[1]))
    return rows[0] if is_clear else None


def points_of(standing: "Standing") -> str:
    return "" if standing.points is None else f"{standing.points} pt, "


def result_of(standing: "Standing") -> str:
    if standing.time_ms is not None:
        notes = [f"won in {duration(standing.time_ms)}"]
        if standing.held:
            notes.append("awaiting review")
    elif standing.status == "waiting":
        notes = ["ready" if standing.ready else "not ready"]
    else:
        notes = [
            f"{standing.foundation}/52",
            "ended by the host"
            if standing.cut_short
            else _STATUSES.get(standing.status, f"{standing.face_down} face down"),
        ]
    if standing.rating_change is not None:
        notes.append(f"rating {standing.rating_change:+}")
    if standing.struck:
        notes.append("struck")
    if standing.away and standing.time_ms is None:
        notes.append("away")
    return ", ".join(notes)


def why_ahead(row: "Standing", behind: "Standing") -> str | None:
    """Say what places one row of final standings before the next."""
    if row.place == behind.place:
        return "tied"
    if behind.struck:
        return None  # its own row says why
    if behind.held and behind.time_ms is not None and not _is_sooner(row, behind):
        return "ahead until the next is reviewed"
    if row.time_ms is None:
        return f"ahead by {counted(row.foundation - behind.foundation, 'card')} home"
    if behind.time_ms is None:
        return "ahead for winning"
    sooner = f"{(behind.time_ms - row.time_ms) / 1000:.2f} s sooner"
    if row.time_ms + row.credit_ms >= behind.time_ms + behind.credit_ms:
        return f"{sooner}, thanks to {row.credit_ms / 1000:.1f} s of credit for distance"
    return sooner


def _is_sooner(row: "Standing", other: "Standing") -> bool:
    return row.time_ms is not None and row.time_ms < (other.time_ms or 0)


def explained(standings: "list[Standing]") -> "list[tuple[Standing, str]]":
    """Give each row of final standings its result, and why it is ahead of the next."""
    reasons = [why_ahead(*pair) for pair in pairwise(standings)]
    return [
        (row, f"{result_of(row)} ({reason})" if reason else result_of(row))
        for row, reason in zip_longest(standings, reasons)
    ]


def ranked_note(terms: Any, client: "Client | None" = None) -> str:
    """Say whether a room, its settings or a game counts; with a client, for that player."""
    is_unlisted = (
        client
        and "boards_need_sign_in" in client.welcome.features
        and not (client.player.signed_in or client.player.bot)
    )
    notes = (
        terms.ranked_note,
        "Sign in to be listed." if terms.ranked and is_unlisted else None,
    )
    return printable(" ".join(filter(None, notes)))


def rating_of(row: Any) -> str:
    return f"{row.rating} after {counted(row.races, 'race')}{', provisional' if row.provisional else ''}"


def advice(game: "Game", place: int = 1) -> str | None:
    """Say what a player should know about their game that the cards do not show."""
    if game.status != "playing":
        held = f" {printable(game.held_reason)}" if game.held_reason else ""
        if game.time_ms is None:
            return "Your game is over."
        return (
            f"You {'won' if place == 1 else f'finished in place {place}'} in {duration(game.time_ms)}!{held}"
        )
    if game.can_finish:
        return "The win is proven: you can finish."
    ways_out = "Undo, restart or resign." if game.can_undo else "You can resign."
    if game.endgame == "unwinnable":
        return f"Every card is face up, but this position cannot be won. {ways_out}"
    if game.endgame == "unknown":
        return "Every card is face up, but no win is proven yet. Play on."
    return f"No useful move is left. {ways_out}" if game.stuck else None


def own_place(client: "Client") -> int:
    """In a race. A daily is won by finishing it, whatever the others did."""
    rows = client.standings if client.room and client.room.kind == "race" else []
    return next((row.place for row in rows if row.player.id == client.player.id and row.time_ms), 1)


def seed_check(room: "Room") -> str:
    from klondike_engine import commitment

    if room.deck:
        return "The deal was given by its cards."
    check = "matches" if room.seed and commitment(room.seed) == room.commitment else "DOES NOT MATCH"
    return f"The seed was {printable(room.seed or '')}, which {check} the commitment."


def line_of(moves: list[str]) -> str:
    runs = ((move, len(list(same))) for move, same in groupby(moves))
    return ", ".join(f"{move} x{times}" if times > 1 else move for move, times in runs)


def _review(review: Any) -> str:
    lesson = review.lesson and review.lesson.message
    retry = None if review.index is None else f"To try again from there, type: retry {review.index}"
    return " ".join(filter(None, (review.message, lesson, retry)))


def headline(event: Any) -> str | None:
    """Put an event in one line, if it is news by itself."""
    match event.type:
        case "auto_finish":
            return f"{name_of(event.player)} pressed Finish with {event.cards} cards to go."
        case "player_finished":
            result = f"{duration(event.time_ms)}, {counted(event.moves, 'move')}"
            result += ", awaiting review" if event.held else ""
            return f"{name_of(event.player)} finished in place {event.place}: {result}."
        case "chat":
            return f"{name_of(event.player)}: {printable(event.text)}"
        case "new_day":
            return f"The daily of {event.date} is open."
        case "hint":
            return printable(f"Hint: {event.move}. {event.reason}" if event.move else event.reason)
        case "mutes":
            return f"Muted: {', '.join(map(name_of, event.players)) or 'nobody'}."
        case "waiting" if event.what == "match":
            return None
        case "waiting":
            shared = f" The server is shared with {event.others} more just now." if event.others else ""
            return f"{'Looking for a deal' if event.what == 'deal' else 'Reviewing the game'}...{shared}"
    return _from_the_server(event)


def _from_the_server(event: Any) -> str | None:
    match event.type:
        case "notice":
            return f"From the server: {printable(event.message)}"
        case "starting":
            what = f"Deal {event.deal} of {event.name}" if event.deal > 1 else event.name
            return printable(f"{what} is about to start. Its code is {event.tournament}.")
        case "paused":
            return "Paused. Type resume to go on." if event.game.paused_at else "The clock runs again."
        case "removed" | "review" | "said":
            return printable(_review(event) if event.type == "review" else event.message)
        case "connection":
            return "Connected again." if event.connected else "Connection lost. Reconnecting..."
    return None
