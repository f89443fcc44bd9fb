"""A room as clients see it. Each field is named here, so nothing secret can slip through."""

from operator import itemgetter
from typing import Any

from klondike_engine import commitment
from klondike_server.games.progress import WAITING, Progress
from klondike_server.games.standings import standing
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


def standings_view(room: Room, progress: dict[str, Progress], now: int) -> list[dict[str, Any]]:
    """List the race's runners in order of place, and then those who have no part in it."""
    race, standings = room.race, []
    places = race.places(progress) if race and (race.ended or now >= race.starts_at) else {}
    if race and places:
        standings = [
            standing(player, None if key == player.id else key, places[player.id], progress[key])
            for player, key in race.runners()
        ]
        standings.sort(key=itemgetter("place"))
    pacers = race.pacers if race and not race.ended else room.pacers
    for player in [seat.player for seat in room.seats.values()] + [pacer.player for pacer in pacers.values()]:
        if player.id not in places:
            standings.append(standing(player, None, len(places) + 1, WAITING))
    for row in standings:
        player_id = row["player"].id
        seat, is_pacer = (
            room.seats.get(player_id),
            player_id in pacers or (row["game"] is None and player_id in places),
        )
        row["away"] = seat.away_since is not None if seat else not is_pacer
        row["ready"] = seat.ready if seat else is_pacer
        if room.settings.series:
            row["points"] = room.points.get(player_id, 0)
    return standings
