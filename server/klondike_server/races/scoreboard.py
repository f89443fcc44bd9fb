"""A room's standings. Most moves cause a list, so all that no move changes is worked out once."""

from typing import NamedTuple

from klondike_protocol import dicts
from klondike_server.games.holds import reason_for
from klondike_server.games.progress import WAITING, Progress
from klondike_server.players.player import Player
from klondike_server.races.race import STRUCK_MERIT
from klondike_server.races.room import Room


class _Entrant(NamedTuple):
    player: dicts.Player
    game: str | None
    away: bool
    ready: bool
    points: int | None
    rating_change: int | None
    is_struck: bool
    is_released: bool

    def standing(self, place: int, progress: Progress) -> dicts.Standing:
        player, game, away, ready, points, rating_change, is_struck, is_released = self
        _, status, foundation, face_down, moves, score, time_ms, _, held = progress
        held = held and not is_released
        row: dicts.Standing = {
            "player": player,
            "game": game,
            "away": away,
            "ready": ready,
            "place": place,
            "status": status,
            "foundation": foundation,
            "face_down": face_down,
            "moves": moves,
            "score": score,
            "time_ms": time_ms,
            "held": bool(held),
        }
        if held:
            row["held_reason"] = reason_for(held)
        if points is not None:
            row["points"] = points
        if rating_change is not None:
            row["rating_change"] = rating_change
        if is_struck:
            row["struck"] = True
        return row


class Scoreboard:
    """It holds for one version of a room, either before its race starts or after."""

    __slots__ = ("_onlookers", "_runners", "has_started", "room")

    def __init__(self, room: Room, *, has_started: bool) -> None:
        self.room, self.has_started = room, has_started
        race = room.race
        runners = race.runners() if race and has_started else []
        self._runners = [
            (order, key, _entrant(room, player, None if key == player.id else key, is_pacer=key == player.id))
            for order, (player, key) in enumerate(runners)
        ]
        running = {player.id for player, _ in runners}
        pacers = race.pacers if race and not race.ended else room.pacers
        others = [seat.player for seat in room.seats.values()] + [pacer.player for pacer in pacers.values()]
        self._onlookers = [
            _entrant(room, player, None, is_pacer=player.id in pacers).standing(len(runners) + 1, WAITING)
            for player in others
            if player.id not in running
        ]

    def standings(self, progress: dict[str, Progress]) -> list[dicts.Standing]:
        """List the runners in order of place, and then those who have no part in the race."""
        in_order = sorted(
            [
                (progress[runner[1]].merit + STRUCK_MERIT * runner[2].is_struck, runner)
                for runner in self._runners
            ]
        )
        rows: list[dicts.Standing] = []
        place, merit_of_place = 0, None
        for merit, (_, key, entrant) in in_order:
            if merit != merit_of_place:
                place, merit_of_place = len(rows) + 1, merit
            rows.append(entrant.standing(place, progress[key]))
        return rows + self._onlookers


def _entrant(room: Room, player: Player, game_id: str | None, *, is_pacer: bool) -> _Entrant:
    seat, entry = room.seats.get(player.id), room.entry_of(player.id)
    return _Entrant(
        player.view(),
        None if entry and entry.erased else game_id,
        away=seat.away_since is not None if seat else not is_pacer,
        ready=seat.ready if seat else is_pacer,
        points=room.points.get(player.id, 0) if room.settings.series else None,
        rating_change=entry.rating_change if entry and game_id else None,
        is_struck=game_id in room.struck,
        is_released=bool(entry and entry.released),
    )
