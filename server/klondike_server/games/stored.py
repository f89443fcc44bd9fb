"""What is stored about a game besides its moves."""

from dataclasses import dataclass

from klondike_engine import Rules
from klondike_server.games.progress import Progress
from klondike_server.players.players import Player
from klondike_server.runtime import documents, keys
from klondike_server.store import ops
from klondike_server.store.ops import Op


@dataclass(slots=True)
class Deal:
    seed: str
    rules: Rules
    #: When nobody can play it for a result any more; None while that is not yet known.
    revealed_at: int | None
    hints: bool = False
    #: A secret seed under standard rules, with no hints and no outsiders watching.
    ranked: bool = False
    easy: bool = False
    #: The date of a daily.
    date: str | None = None

    def is_revealed(self, now: int) -> bool:
        """The one question that guards a seed, and everything that would give it away."""
        return self.revealed_at is not None and self.revealed_at <= now


@dataclass(slots=True)
class StoredGame:
    id: str
    player: Player
    #: The room's code.
    code: str
    deal: Deal
    starts_at: int
    #: The final place in a race.
    place: int | None = None
    #: It moved its player's rating.
    rated: bool = False
    #: The operator took it off the leaderboards.
    struck: bool = False

    def save(self) -> Op:
        return ops.put(keys.game(self.id), documents.encode(self))

    def as_open_game(self, progress: Progress, ends_at: int | None, *, solo: bool) -> dict[str, object]:
        return {
            "code": self.code,
            "game": self.id,
            "solo": solo,
            "date": self.deal.date,
            "rules": self.deal.rules,
            "starts_at": self.starts_at,
            "ends_at": ends_at,
            "foundation": progress.foundation,
            "moves": progress.moves,
        }

    def create(self) -> list[Op]:
        return [self.save(), ops.put(keys.progress(self.id), Progress.at_deal(self.deal.rules).encode())]


def keys_of_game(game_id: str) -> tuple[str, ...]:
    return keys.game(game_id), keys.progress(game_id), keys.moves(game_id), keys.review(game_id)
