"""What is stored about a game besides its moves."""

from dataclasses import dataclass

from klondike_engine import Rules
from klondike_server import documents, keys
from klondike_server.games.progress import Progress
from klondike_server.players import Player
from klondike_server.store import ops
from klondike_server.store.ops import Op


@dataclass(slots=True)
class Deal:
    seed: str
    rules: Rules
    #: When nobody can play it for a result any more; None while that is not yet known.
    revealed_at: int | None
    hints: bool = False

    def is_revealed(self, now: int) -> bool:
        """The one question that guards a seed, and everything that would give it away."""
        return self.revealed_at is not None and self.revealed_at <= now


@dataclass(slots=True)
class GameRecord:
    id: str
    player: Player
    #: The room's code.
    code: str
    deal: Deal
    starts_at: int
    #: Set once it is final.
    place: int | None = None

    def save(self) -> Op:
        return ops.put(keys.game(self.id), documents.encode(self))

    def create(self) -> list[Op]:
        return [self.save(), ops.put(keys.progress(self.id), Progress.at_deal(self.deal.rules).encode())]
