"""What is stored about a game besides its moves."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from klondike_engine import Rules
from klondike_engine.deal import restore_seed
from klondike_server.games import keys
from klondike_server.games.log import encode_move
from klondike_server.games.opening import Opening
from klondike_server.games.progress import Progress
from klondike_server.players.player import Player
from klondike_server.runtime import documents
from klondike_server.store import ops
from klondike_server.store.ops import Op

Unranked: TypeAlias = Literal[
    "seed", "retry", "rules", "hints", "hint_taken", "open_boards", "easy", "no_contest", "tournament"
]


@dataclass
class Deal:
    seed: str
    rules: Rules
    #: When nobody can play it for a result any more; None while that is not yet known.
    revealed_at: int | None
    hints: bool = False
    #: A secret seed under standard rules, with no hint taken and no outsiders watching.
    ranked: bool = False
    easy: bool = False
    #: The date of a daily.
    date: str | None = None
    #: Why it is not ranked.
    unranked: Unranked | None = None
    opening: Opening | None = None

    def __post_init__(self) -> None:
        self.seed = restore_seed(self.seed)

    @property
    def first_progress(self) -> Progress:
        return self.opening.progress if self.opening else Progress.at_deal(self.rules)

    def unrank(self, reason: Unranked) -> None:
        if self.ranked:
            self.ranked, self.unranked = False, reason

    def is_revealed(self, now: int) -> bool:
        """The one question that guards a seed, and everything that would give it away."""
        return self.revealed_at is not None and self.revealed_at <= now


@dataclass(frozen=True)
class Owner:
    """Whose a game is. The name is left to the player's own document, so that no copy can outlast it."""

    id: str
    bot: bool = False

    @staticmethod
    def of(player: Player) -> "Owner":
        return Owner(player.id, player.bot)


@dataclass
class StoredGame:
    id: str
    player: Owner
    #: The room's code.
    code: str
    deal: Deal
    starts_at: int
    #: The final place in a race.
    place: int | None = None
    #: It moved its player's rating.
    rated: bool = False
    #: A moderator took it off the leaderboards and out of ratings.
    struck: bool = False
    #: The kind of room that it is played in, which a feature declares.
    origin: str = ""
    rating_change: int | None = None
    #: The ids under which its race's duels, and its places, are kept.
    rated_race: str | None = None
    outcome: str | None = None
    #: In a tournament: the number of its deal, and when its time is up.
    heat: int | None = None
    ends_at: int | None = None

    def __post_init__(self) -> None:
        if not self.origin:  # the first release did not write it
            self.origin = "daily" if self.deal.date else "race"

    def is_ranked(self, progress: Progress) -> bool:
        """Whether its result may stand on a leaderboard."""
        return self.deal.ranked and not (progress.held or self.struck)

    def save(self) -> Op:
        return ops.put(keys.game(self.id), documents.encode(self))

    def create(self) -> list[Op]:
        made = [self.deal.opening.logged] if self.deal.opening else []
        return [
            self.save(),
            ops.put(keys.progress(self.id), self.deal.first_progress.encode()),
            *(ops.append(keys.moves(self.id), encode_move(*logged)) for logged in made),
        ]
