"""What a room's next race will be like."""

from dataclasses import dataclass, field

from klondike_engine import Rules
from klondike_engine.deal import restore_seed
from klondike_engine.grading import Difficulty
from klondike_protocol.limits import PLAYERS_PER_RACE
from klondike_server.games.opening import Opening
from klondike_server.games.stored import Unranked


@dataclass(frozen=True)
class RoomSettings:
    rules: Rules = field(default_factory=Rules)
    seed: str | None = None
    winnable: bool = True
    difficulty: Difficulty | None = None
    hints: bool = False
    countdown_s: int = 3
    time_limit_s: int | None = 1800
    finish_grace_s: int | None = 300
    max_players: int = PLAYERS_PER_RACE
    series: int | None = None
    open_boards: bool = False
    #: It belongs to the seed and the rules.
    opening: Opening | None = None
    #: So does this: the date of the daily that they are of.
    makes_up: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "seed", self.seed and restore_seed(self.seed))

    @property
    def unranked(self) -> Unranked | None:
        is_solo, rules = self.max_players == 1, self.rules
        if self.seed:
            return "retry" if self.opening else "make_up" if self.makes_up else "seed"
        if rules != Rules(rules.draw):
            return "rules"
        if self.hints and not is_solo:  # alone, only a hint that is taken tells
            return "hints"
        if self.open_boards:
            return "open_boards"
        # Alone on an easy deal, there is not even a rating to count for.
        return "easy" if is_solo and self.difficulty == "easy" else None
