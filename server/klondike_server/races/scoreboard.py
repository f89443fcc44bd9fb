"""A room's standings as JSON. Most moves cause a list, so all that no move changes is encoded once."""

from collections.abc import Sequence
from typing import cast

import orjson

from klondike_protocol import dicts
from klondike_server.games.progress import WAITING, Progress
from klondike_server.players.player import Player
from klondike_server.races.room import Room

_ROW = b'%b,"place":%d,"status":"%b","foundation":%d,"face_down":%d,"moves":%d,"score":%d,%b}'
_UNFINISHED = b'"time_ms":null,"held":false'


class Scoreboard:
    """It holds for one version of a room, either before its race starts or after."""

    __slots__ = ("_onlookers", "_runners", "has_started", "room", "total")

    def __init__(self, room: Room, *, has_started: bool) -> None:
        self.room, self.has_started = room, has_started
        race = room.race
        runners = race.runners() if race and has_started else []
        self._runners = [
            (order, key, _opening(room, player, None if key == player.id else key, is_pacer=key == player.id))
            for order, (player, key) in enumerate(runners)
        ]
        running = {player.id for player, _ in runners}
        pacers = race.pacers if race and not race.ended else room.pacers
        others = [seat.player for seat in room.seats.values()] + [pacer.player for pacer in pacers.values()]
        self._onlookers = [
            _row(_opening(room, player, None, is_pacer=player.id in pacers), len(runners) + 1, WAITING)
            for player in others
            if player.id not in running
        ]
        self.total = len(self._runners) + len(self._onlookers)

    def encode(self, progress: dict[str, Progress]) -> Sequence[dicts.Standing]:
        """List the runners in order of place, and then those who have no part in the race."""
        in_order = sorted([(progress[runner[1]].merit, runner) for runner in self._runners])
        rows: list[bytes] = []
        place, merit_of_place = 0, None
        for merit, (_, key, opening) in in_order:
            if merit != merit_of_place:
                place, merit_of_place = len(rows) + 1, merit
            rows.append(_row(opening, place, progress[key]))
        return cast("Sequence[dicts.Standing]", orjson.Fragment(b"[%b]" % b",".join(rows + self._onlookers)))


def _opening(room: Room, player: Player, game_id: str | None, *, is_pacer: bool) -> bytes:
    seat = room.seats.get(player.id)
    fields: dict[str, object] = {
        "player": player.view(),
        "game": game_id,
        "away": seat.away_since is not None if seat else not is_pacer,
        "ready": seat.ready if seat else is_pacer,
    }
    if room.settings.series:
        fields["points"] = room.points.get(player.id, 0)
    return orjson.dumps(fields)[:-1]


def _row(opening: bytes, place: int, progress: Progress) -> bytes:
    _, status, foundation, face_down, moves, score, time_ms, _, held = progress
    result = _UNFINISHED if time_ms is None else orjson.dumps({"time_ms": time_ms, "held": held})[1:-1]
    return _ROW % (opening, place, status.encode(), foundation, face_down, moves, score, result)
