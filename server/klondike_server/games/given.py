"""A deal that a request names."""

from klondike_engine import normalize_seed, read_deck
from klondike_engine.decks import reads_as_deck
from klondike_protocol.errors import ErrorCode
from klondike_server.runtime.refusal import BadFieldError, RefusedError
from klondike_words import Text, text_in


def given_deal(seed: str | int | None, deck: str | None) -> str:
    if deck is None and seed:
        if reads_as_deck(str(seed)):
            raise BadFieldError(
                "seed",
                Text("That is a deal, and a seed is shuffled. To play these cards, give them as the deck."),
            )
        return normalize_seed(seed)
    if deck is None or seed:
        raise RefusedError(
            ErrorCode.BAD_REQUEST,
            Text("Give a seed or a deck, not both.") if seed else Text("Give a seed or a deck."),
        )
    try:
        return read_deck(deck)
    except ValueError as error:
        raise BadFieldError("deck", text_in(error)) from None
