"""From a seed to a deck. Shared seeds and stored games depend on this never changing."""

import unicodedata
from functools import lru_cache
from hashlib import sha256

from klondike_engine.cards import CARDS, Card
from klondike_words import Text


class Deck(str):
    """A given deal, which goes wherever a seed does. ``read_deck`` makes one.

    Its text is its cards in dealing order. They are in capitals, which no normalised seed has.
    """

    __slots__ = ()


def restore_seed(stored: str) -> str:
    """Give back its type to a normalised seed or a deck that was stored as text."""
    return Deck(stored) if stored.isupper() and sorted(stored.split()) == sorted(CARDS) else stored


def normalize_seed(seed: str | int) -> str:
    """Return the one spelling of a seed, so that ``" Friday"`` and ``"friday"`` are one deal."""
    if isinstance(seed, Deck):
        return seed
    text = unicodedata.normalize("NFC", str(seed).strip().lower())
    if not text:
        raise ValueError(Text("A seed cannot be empty."))
    if any(unicodedata.category(character) == "Cs" for character in text):
        raise ValueError(Text("A seed must be valid Unicode text."))
    return text


def shuffled_deck(seed: str | int) -> tuple[Card, ...]:
    """Return a seed's 52 cards in the order in which they are dealt."""
    if isinstance(seed, Deck):
        return tuple(seed.split())
    return _shuffle(f"klondike/1/{normalize_seed(seed)}/")


@lru_cache(maxsize=2048)  # everyone in a race is dealt the same
def _shuffle(prefix: str) -> tuple[Card, ...]:
    return tuple(sorted(CARDS, key=lambda card: sha256((prefix + card).encode()).digest()))


def commitment(seed: str | int) -> str:
    """Return the digest that binds a server to a seed before it shows it."""
    return sha256(normalize_seed(str(seed)).encode()).hexdigest()
