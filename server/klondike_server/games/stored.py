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
from klondike_server.runtime.clock import HOUR
from klondike_server.runtime.uptime import PartitionUptime, Uptime
from klondike_server.store import ops
from klondike_server.store.ops import Op

#: How long an attempt at a daily lasts.
ATTEMPT_MS = HOUR

Unranked: TypeAlias = Literal[
    "seed",
    "retry",
    "rules",
    "hints",
    "hint_taken",
    "open_boards",
    "easy",
    "no_contest",
    "tournament",
    "challenge",
    "make_up",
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
    #: When a tournament's or a challenge's deal is planned to end. It is revealed only once it really has.
    due_at: int | None = None
    #: The date of the daily that it makes up for.
    makes_up: str | None = None

    def __post_init__(self) -> None:
        self.seed = restore_seed(self.seed)

    @property
    def first_progress(self) -> Progress:
        return self.opening.progress if self.opening else Progress.at_deal(self.rules)

    def unrank(self, reason: Unranked) -> None:
        if self.ranked:
            self.ranked, self.unranked = False, reason

    def is_revealed(self, uptime: Uptime) -> bool:
        """The one question that guards a seed, and everything that would give it away."""
        now = uptime.now()
        if self.revealed_at is None or now < self.revealed_at:
            return False
        # An outage keeps a daily's last attempts going.
        return self.date is None or uptime.extend(self.revealed_at - ATTEMPT_MS, self.revealed_at) <= now


def deadline_of(deal: Deal, starts_at: int, ends_at: int, progress: Progress, uptime: PartitionUptime) -> int:
    """Return when a game's own clock reaches its limit. Credit never keeps a daily going past its reveal."""
    return uptime.extend(starts_at, ends_at) + (0 if deal.date else progress.credit_ms)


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
    #: The kind of room that it is played in, which a feature declares.
    origin: str
    #: In a tournament: the number of its deal, and when its time is up.
    heat: int | None = None
    ends_at: int | None = None

    def save(self) -> Op:
        return ops.put(keys.game(self.id), documents.encode(self))

    def create(self) -> list[Op]:
        made = [self.deal.opening.logged] if self.deal.opening else []
        return [
            self.save(),
            ops.put(keys.progress(self.id), self.deal.first_progress.encode()),
            *(ops.append(keys.moves(self.id), encode_move(*logged)) for logged in made),
        ]
