"""How a race ended. It is kept beyond the race, so that places and points can follow a struck result."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from klondike_server.games.progress import Progress
from klondike_server.games.standings import places
from klondike_server.races.race import Race, penalty_for

Meeting: TypeAlias = Literal["won", "lost", "tied"]


@dataclass(frozen=True)
class Finisher:
    player_id: str
    #: Its game's id, or a pacer's.
    key: str
    #: Its sort key, under the name that is stored.
    merit: int
    has_won: bool
    #: A player, and one who made a move.
    has_played: bool = False


@dataclass
class Outcome:
    #: The race's number in its room.
    number: int
    finishers: list[Finisher]
    #: The ids of struck games.
    struck: list[str] = field(default_factory=list)

    @staticmethod
    def of(number: int, race: Race, progress: dict[str, Progress]) -> "Outcome":
        return Outcome(
            number,
            [
                Finisher(
                    player.id,
                    key,
                    progress[key].sort_key,
                    progress[key].status == "won",
                    has_played=key != player.id and progress[key].seq > 0,
                )
                for player, key in race.runners()
            ],
        )

    def places(self, struck: Collection[str]) -> list[int]:
        return places([each.merit + penalty_for(each.key in struck) for each in self.finishers])

    def meetings(self, game_id: str, struck: Collection[str]) -> dict[str, Meeting]:
        """Return how one game fared against each rival who played too."""
        played = [
            pair for pair in zip(self.finishers, self.places(struck), strict=True) if pair[0].has_played
        ]
        return {
            rival.player_id: "won" if place < theirs else "lost" if place > theirs else "tied"
            for own, place in played
            if own.key == game_id
            for rival, theirs in played
            if rival is not own
        }

    def points(self, struck: Collection[str]) -> dict[str, int]:
        """In a series: one for each rival beaten, and one for a win."""
        ranked = self.places(struck)
        return {
            each.player_id: 0
            if each.key in struck
            else sum(other > place for other in ranked) + (1 if each.has_won else 0)
            for each, place in zip(self.finishers, ranked, strict=True)
        }
