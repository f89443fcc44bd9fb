"""Games as clients see them. Each field is named here, so nothing secret can slip through."""

from klondike_engine import Rules
from klondike_engine.deal import Deck
from klondike_protocol import dicts
from klondike_server.games.counting import note_on_deal
from klondike_server.games.progress import Progress
from klondike_server.games.stored import StoredGame


def rules_view(rules: Rules) -> dicts.Rules:
    return {"draw": rules.draw, "passes": rules.passes, "undo": rules.undo, "scoring": rules.scoring}


def open_game_view(
    game: StoredGame, progress: Progress, ends_at: int | None, *, solo: bool
) -> dicts.OpenGame:
    return {
        "code": game.code,
        "game": game.id,
        "solo": solo,
        "date": game.deal.date,
        "tournament": game.heat is not None,
        "challenge": game.deal.unranked == "challenge",
        "rules": rules_view(game.deal.rules),
        "starts_at": game.starts_at,
        "ends_at": ends_at,
        "foundation": progress.foundation,
        "moves": progress.moves,
        "ranked": game.deal.ranked,
        "ranked_note": note_on_deal(game.deal),
    }


def seed_view(seed: str) -> str:
    """A given deal shows as its cards in small letters, so that its commitment is checked as any other."""
    return seed.lower() if isinstance(seed, Deck) else seed


def deck_view(seed: str | None) -> str | None:
    return str(seed) if isinstance(seed, Deck) else None
