"""A race that has ended, as the live store holds it until the database does."""

from dataclasses import dataclass
from typing import Any

from klondike_server.games.progress import Progress
from klondike_server.games.result import Result
from klondike_server.games.stored import Deal, Owner, StoredGame
from klondike_server.races.race import RACE, Race
from klondike_server.races.rivals import rated_groups
from klondike_server.races.room import Room
from klondike_server.records.rating_model import Racer

#: The kind of job that hands it over.
RECORD_RACE = "record_race"


@dataclass(frozen=True)
class Runner:
    id: str
    bot: bool
    progress: Progress
    #: A player has a game, and a pacer a label.
    game: str | None = None
    label: str | None = None


@dataclass(frozen=True)
class EndedRace:
    code: str
    number: int
    deal: Deal
    starts_at: int
    ended_at: int
    club: str | None
    runners: list[Runner]
    #: The people who are rated against each other, and the bots.
    rated: list[list[Racer]]
    is_solo: bool = False
    is_contest: bool = False
    is_cut_short: bool = False

    @staticmethod
    def of(room: Room, race: Race, progress: dict[str, Progress], now: int) -> "EndedRace":
        runners = [
            Runner(each.player.id, each.player.bot, progress[each.game], each.game)
            for each in race.entries.values()
        ]
        runners += [
            Runner(key, each.player.bot, progress[key], label=each.player.name if each.level else "Ghost")
            for key, each in race.pacers.items()
        ]
        rated = list(rated_groups(race, progress).values())
        return EndedRace(
            room.code,
            room.number,
            race.deal,
            race.starts_at,
            now,
            room.club,
            runners,
            rated,
            room.is_solo,
            race.is_contest,
            race.ended_by is not None,
        )

    @property
    def games(self) -> list[str]:
        return [runner.game for runner in self.runners if runner.game]

    def to_row(self) -> dict[str, Any] | None:
        """A solo deal that was passed over untouched is no race."""
        was_played = any(runner.progress.seq for runner in self.runners if runner.game)
        if self.is_solo and not was_played:
            return None
        columns = "code", "number", "club", "starts_at", "is_contest", "is_cut_short"
        row = {name: getattr(self, name) for name in columns}
        pacers = [runner for runner in self.runners if not runner.game]
        return row | {"id": self.games[0], "was_played": was_played, "pacers": pacers}

    def results(self) -> list[Result]:
        race_id = self.games[0] if self.to_row() else None
        rated = {racer.game for racers in self.rated for racer in racers}
        return [
            Result(
                StoredGame(
                    runner.game, Owner(runner.id, runner.bot), self.code, self.deal, self.starts_at, RACE
                ),
                runner.progress,
                race_id,
                self.ended_at,
                place=1,
                is_unrated=len(self.runners) > 1 and runner.game not in rated,
            )
            for runner in self.runners
            if runner.game
        ]
