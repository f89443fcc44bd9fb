"""A deal that a request names."""

from klondike_engine import normalize_seed, read_deck
from klondike_protocol.errors import ErrorCode
from klondike_server.runtime.refusal import RefusedError


def given_deal(seed: str | int | None, deck: str | None) -> str:
    if deck is None and seed:
        return normalize_seed(seed)
    if deck is None or seed:
        raise RefusedError(ErrorCode.BAD_REQUEST, f"Give a seed or a deck{', not both' * bool(seed)}.")
    try:
        return read_deck(deck)
    except ValueError as error:
        raise RefusedError(ErrorCode.BAD_REQUEST, str(error)) from None
