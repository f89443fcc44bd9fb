"""One deal of a room that has no seats."""

from dataclasses import dataclass

from klondike_server.games.progress import Progress
from klondike_server.games.standings import penalty_for
from klondike_server.games.stored import ATTEMPT_MS, Deal, StoredGame
from klondike_server.heats import keys
from klondike_server.runtime import retention


@dataclass(frozen=True)
class Heat:
    #: The room's.
    code: str
    deal: Deal
    #: None in a room that has only the one.
    number: int | None = None

    @staticmethod
    def of(game: StoredGame) -> "Heat":
        return Heat(game.code, game.deal, game.heat)

    @property
    def name(self) -> str:
        return self.code if self.number is None else f"{self.code}-{self.number}"

    @property
    def ranking(self) -> str:
        return keys.attempts_in(self.code, self.name)

    def lifetime(self, now: int) -> int:
        """How much longer its room shows its games."""
        return max((self.deal.revealed_at or self.deal.due_at or now) - now, 0) + retention.RECORDED_GAME_MS


def end_of(game: StoredGame) -> int:
    return game.ends_at or game.starts_at + ATTEMPT_MS


def rank_key(progress: Progress) -> int:
    """Strangers meet in every heat, so a held win is ahead of nobody."""
    return progress.sort_key + penalty_for(is_held=bool(progress.held))
