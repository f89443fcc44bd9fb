"""A room as clients see it. Each field is named here, so nothing secret can slip through."""

from operator import itemgetter
from typing import Any

from klondike_engine import commitment
from klondike_server.games.progress import WAITING, Progress
from klondike_server.games.standings import places, standing
from klondike_server.races.room import Room


def room_view(room: Room, now: int) -> dict[str, Any]:
    view = {
        "code": room.code,
        "kind": "race",
        "race": room.number,
        "phase": room.phase(now),
        "host": room.host,
        "settings": room.settings,
    }
    race = room.race
    if race is None:
        seed = room.settings.seed
        return view | {
            "rules": room.settings.rules,
            "hints": room.settings.hints,
            "starts_at": None,
            "ends_at": None,
            "commitment": seed and commitment(seed),
            "seed": seed,
        }
    return view | {
        "rules": race.deal.rules,
        "hints": race.deal.hints,
        "starts_at": race.starts_at,
        "ends_at": race.ends_at,
        "commitment": commitment(race.deal.seed),
        "seed": race.deal.seed if race.ended or race.deal.is_revealed(now) else None,
    }


def standings_view(room: Room, progress: dict[str, Progress], now: int) -> list[dict[str, Any]]:
    """List the race's entries in order of place, and then the seats that have no part in it."""
    race = room.race
    entries = race.entries if race and (race.ended or now >= race.starts_at) else {}
    games = [progress[entry.game] for entry in entries.values()]
    standings = [
        standing(entry.player, entry.game, place, game)
        for entry, game, place in zip(
            entries.values(), games, places([game.merit for game in games]), strict=True
        )
    ]
    standings.sort(key=itemgetter("place"))
    for player_id, seat in room.seats.items():
        if player_id not in entries:
            standings.append(standing(seat.player, None, len(entries) + 1, WAITING))
    for row in standings:
        held = room.seats.get(row["player"].id)
        row["away"] = held is None or held.away_since is not None
        row["ready"] = held is not None and held.ready
    return standings
