"""A deal that a request names."""

from klondike_engine import normalize_seed, read_deck
from klondike_engine.decks import reads_as_deck
from klondike_protocol.errors import ErrorCode
from klondike_server.games.views import deck_view
from klondike_server.runtime.refusal import BadFieldError, RefusedError


def given_deal(seed: str | int | None, deck: str | None) -> str:
    if deck is None and seed:
        return normalize_seed(seed)
    if deck is None or seed:
        raise RefusedError(
            ErrorCode.BAD_REQUEST, "Give a seed or a deck, not both." if seed else "Give a seed or a deck."
        )
    try:
        return read_deck(deck)
    except ValueError as error:
        raise BadFieldError("deck", str(error)) from None


def warning_on(seed: str | None) -> str | None:
    if seed and not deck_view(seed) and reads_as_deck(seed):
        return (
            "This seed looks like a deal, but a seed is shuffled. To play these cards, give them as the deck."
        )
    return None
