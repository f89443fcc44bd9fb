"""Credit for distance. docs/fairness.md gives the reasons, and the most that a cheat can gain."""

from klondike_engine import Move
from klondike_server.games.cached import CachedGame
from klondike_server.net.round_trip import RoundTrip

#: A move that comes sooner than this share of the wait was sent without waiting.
_WAITED = 0.9


def credit_for(game: CachedGame, move: Move, gap_ms: int, round_trip: RoundTrip, cap_ms: int) -> int:
    """Return what the wait for new cards that ``move`` ends has earned. Less than 0 takes credit back."""
    if move.card in game.just_shown and gap_ms < round_trip.ms:
        # Nobody can name a card before it has reached them, so the earlier waits were no longer either.
        round_trip.prove_within(gap_ms)
        most = min(gap_ms, cap_ms)
        return min(most, most * (sum(each > 0 for each in game.credits) + 1) - game.progress.credit_ms)
    wait_ms = min(round_trip.ms, cap_ms)
    return min(wait_ms, gap_ms) if gap_ms >= wait_ms * _WAITED else 0
