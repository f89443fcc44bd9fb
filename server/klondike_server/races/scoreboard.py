"""A room's standings. Most moves cause a list, so all that no move changes is worked out once."""

from klondike_protocol import dicts
from klondike_server.games.holds import reason_for
from klondike_server.games.progress import WAITING, Progress
from klondike_server.games.standings import penalty_for, places, standing
from klondike_server.players.player import Player
from klondike_server.races.room import Room

_HELD = penalty_for(is_held=True)


class Scoreboard:
    """It holds for one version of a room, either before its race starts or after."""

    __slots__ = ("_onlookers", "_released", "_runners", "has_started", "room")

    def __init__(self, room: Room, *, has_started: bool) -> None:
        self.room, self.has_started = room, has_started
        race = room.race
        runners = race.runners() if race and has_started else []
        self._runners = [
            (penalty_for(is_struck=key in room.struck), order, key, _blank_row(room, player, key, 0))
            for order, (player, key) in enumerate(runners)
        ]
        self._released = [entry.game for entry in race.entries.values() if entry.released] if race else []
        running = {player.id for player, _ in runners}
        pacers = race.pacers if race and not race.ended else room.pacers
        others = [(seat.player, None) for seat in room.seats.values() if seat.player.id not in running]
        self._onlookers = [
            _blank_row(room, player, key, len(runners) + 1)
            for player, key in [
                *others,
                *((each.player, key) for key, each in pacers.items() if key not in running),
            ]
        ]

    def standings(self, progress: dict[str, Progress]) -> list[dicts.Standing]:
        """List the runners in order of place, and then those who have no part in the race."""
        race = self.room.race
        aside = race.awaiting_review(progress) if race and race.is_contest and self.has_started else ()
        in_order = sorted(
            [
                (progress[key].sort_key + (penalty or (_HELD if key in aside else 0)), order, key, blank)
                for penalty, order, key, blank in self._runners
            ]
        )
        rows: list[dicts.Standing] = []
        for (_, _, key, blank), place in zip(in_order, places([each[0] for each in in_order]), strict=True):
            row = blank.copy()
            row["place"] = place
            (
                _,
                row["status"],
                row["foundation"],
                row["face_down"],
                row["moves"],
                row["score"],
                row["time_ms"],
                _,
                held,
                credit_ms,
                _,
                _,
                _,
            ) = progress[key]
            if row["status"] != "playing":
                row["credit_ms"] = credit_ms
            if held and key not in self._released:
                row["held"], row["held_reason"] = True, reason_for(held)
            if row["status"] == "timed_out" and self.room.race and self.room.race.ended_by:
                row["cut_short"] = True
            rows.append(row)
        return rows + self._onlookers


def _blank_row(room: Room, player: Player, key: str | None, place: int) -> dicts.Standing:
    """``key`` is a runner's game, a pacer's own id, or None for a player who is not in the race."""
    is_pacer, seat = key == player.id, room.seats.get(player.id)
    entry = room.entry_of(player.id) if key else None
    row = standing(player, entry.game if entry and not entry.erased else None, place, WAITING)
    row["away"] = seat.away_since is not None if seat else not is_pacer
    row["ready"] = seat.ready if seat else is_pacer
    if room.settings.series:
        row["points"] = room.points.get(player.id, 0)
    if entry and entry.rating_change is not None:
        row["rating_change"] = entry.rating_change
    if entry and entry.late:
        row["late"] = True
    if key in room.struck:
        row["struck"] = True
    return row
