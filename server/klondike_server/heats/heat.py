"""One deal of a room that has no seats."""

from dataclasses import dataclass

from klondike_server.games.stored import Deal, StoredGame
from klondike_server.heats import keys
from klondike_server.runtime.clock import DAY, HOUR

#: How long an attempt lasts, unless its game says otherwise.
ATTEMPT_MS = HOUR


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

    def outlasting(self, ttl_ms: int, now: int) -> int:
        """Lengthen an expiry that would come while the heat is open."""
        return max(ttl_ms, (self.deal.revealed_at or now) + DAY - now)


def end_of(game: StoredGame) -> int:
    return game.ends_at or game.starts_at + ATTEMPT_MS
