"""A room as clients see it. Each field is named here, so nothing secret can slip through."""

from operator import itemgetter

from klondike_engine import commitment
from klondike_protocol import dicts
from klondike_server.games.counting import note_on_deal, note_on_terms
from klondike_server.games.standings import places
from klondike_server.games.views import deck_view, rules_view, seed_view
from klondike_server.races.race import Race
from klondike_server.races.room import Room
from klondike_server.races.settings import RoomSettings
from klondike_server.runtime.uptime import PartitionUptime


def room_view(room: Room, now: int, uptime: PartitionUptime) -> dicts.Room:
    settings, race = room.settings, room.race
    seed = race.deal.seed if race else settings.seed
    is_public = race is None or race.deal.revealed_at is not None
    terms = race.deal if race else settings
    return {
        "code": room.code,
        "kind": "race",
        "race": room.number,
        "phase": room.phase(now),
        "host": room.host,
        "owner": room.owner,
        "quick": room.is_quick,
        "public": room.is_among_strangers,
        "name": room.listed_as.text if room.listed_as else None,
        "club": room.club,
        "locked": room.locked,
        "removed": len(room.banned),
        "seats": None if room.running else _seats_view(room),
        "settings": _settings_view(settings),
        "series": {"deals": settings.series, "played": room.deals_played} if settings.series else None,
        "series_table": _series_table(room) if settings.series and not room.running else None,
        "rules": rules_view(terms.rules),
        "hints": terms.hints,
        "may_pause": room.may_pause,
        "ranked": race.deal.ranked if race else not settings.unranked,
        "ranked_note": note_on_deal(race.deal, is_unrated=race.is_unrated) if race else _note_on(settings),
        "starts_at": race.starts_at if race else None,
        "ends_at": _end_of(race, uptime) if race else None,
        "paused_ms": uptime.lost_ms(race.starts_at, race.ended_at or now) if race else 0,
        "commitment": seed and commitment(seed),
        "seed": seed and seed_view(seed) if is_public else None,
        "deck": deck_view(seed),
    }


def _end_of(race: Race, uptime: PartitionUptime) -> int | None:
    return (
        race.ends_at if race.ends_at is None or race.ended_by else uptime.extend(race.starts_at, race.ends_at)
    )


def _seats_view(room: Room) -> list[dicts.Seat]:
    people: list[dicts.Seat] = [
        {
            "player": seat.player.view(),
            "away_since": seat.away_since,
            "ready": seat.ready,
            "sitting_out": seat.sits_out,
        }
        for seat in room.seats.values()
    ]
    return people + [
        {"player": pacer.player.view(), "away_since": None, "ready": True, "sitting_out": False}
        for pacer in room.pacers.values()
    ]


def _series_table(room: Room) -> list[dicts.SeriesRow]:
    points = {player_id: room.points.get(player_id, 0) for player_id in room.scorers}
    placed = zip(room.scorers.values(), places([-each for each in points.values()]), strict=True)
    return [
        {"player": player.view(), "place": place, "points": points[player.id]}
        for player, place in sorted(placed, key=itemgetter(1))
    ]


def _settings_view(settings: RoomSettings) -> dicts.Settings:
    return {
        "rules": rules_view(settings.rules),
        "seed": settings.seed and seed_view(settings.seed),
        "deck": deck_view(settings.seed),
        "winnable": settings.winnable,
        "difficulty": settings.difficulty,
        "hints": settings.hints,
        "countdown_s": settings.countdown_s,
        "time_limit_s": settings.time_limit_s,
        "finish_grace_s": settings.finish_grace_s,
        "max_players": settings.max_players,
        "series": settings.series,
        "open_boards": settings.open_boards,
        "ranked": not settings.unranked,
        "ranked_note": _note_on(settings),
    }


def _note_on(settings: RoomSettings) -> str:
    return note_on_terms(settings.unranked, hints=settings.hints, easy=settings.difficulty == "easy")
