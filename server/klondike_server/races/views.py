"""A room as clients see it. Each field is named here, so nothing secret can slip through."""

from typing import Any

from klondike_engine import commitment
from klondike_server.races.room import Room


def room_view(room: Room, now: int) -> dict[str, Any]:
    view = {
        "code": room.code,
        "kind": "race",
        "race": room.number,
        "phase": room.phase(now),
        "host": room.host,
        "settings": room.settings,
        "series": room.settings.series and {"deals": room.settings.series, "played": room.deals_played},
    }
    race = room.race
    if race is None:
        seed = room.settings.seed
        return view | {
            "rules": room.settings.rules,
            "hints": room.settings.hints,
            "ranked": room.settings.ranked,
            "starts_at": None,
            "ends_at": None,
            "commitment": seed and commitment(seed),
            "seed": seed,
        }
    return view | {
        "rules": race.deal.rules,
        "hints": race.deal.hints,
        "ranked": race.deal.ranked,
        "starts_at": race.starts_at,
        "ends_at": race.ends_at,
        "commitment": commitment(race.deal.seed),
        "seed": race.deal.seed if race.ended or race.deal.is_revealed(now) else None,
    }
