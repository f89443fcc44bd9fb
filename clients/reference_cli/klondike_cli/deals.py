"""Seeds and given deals, as people type them or keep them in files."""

import os.path
import re
import sys
from pathlib import Path

from klondike_cli.failure import CommandError
from klondike_engine import normalize_seed, read_deck
from klondike_engine.deal import Deck
from klondike_engine.decks import reads_as_deck
from klondike_protocol.text import text_of

#: What ``deal`` prints when it is given no form: its last column, or its JSON.
_OWN_OUTPUT = re.compile(r'\bt7: \(|"deck":')


def _warn(likeness: str) -> None:
    print(f"Warning: {likeness}, but a seed is shuffled. To play these cards, use --deck.", file=sys.stderr)


def seed_from(text: str) -> str:
    if reads_as_deck(text):
        _warn("this seed looks like a deal")
    elif os.path.isfile(text):  # noqa: PTH113 - a Path raises if a seed is too long for a name
        _warn("this seed names a file")
    try:
        return normalize_seed(text)
    except ValueError as error:
        raise CommandError(str(error)) from None


def deck_from(given: str) -> Deck:
    """Read the text itself, the file that it names, or for ``-`` standard input."""
    text, source = given, ""
    if given == "-" or os.path.exists(given):  # noqa: PTH110 - a Path raises if a deal is too long for a name
        try:
            raw = sys.stdin.buffer.read() if given == "-" else Path(given).read_bytes()
        except OSError as error:
            raise CommandError(f"Cannot read {given}: {error.strerror}.") from None
        text, source = text_of(raw), f"{given}: "
    elif re.fullmatch(r"[^#\n]*(\.\w+|[/\\]\w+)", given):
        raise CommandError(f"There is no file {given}.")
    try:
        return read_deck(text)
    except ValueError as error:
        advice = " Save a deal with: klondike deal --form cards" if _OWN_OUTPUT.search(text) else ""
        raise CommandError(f"{source}{error}{advice}") from None


def deals_from(seeds: list[str], decks: list[str]) -> list[str]:
    if bool(seeds) == bool(decks):
        raise CommandError("Give a seed or --deck, not both." if seeds else "Give a seed or --deck.")
    if not any(map(reads_as_deck, seeds)) and reads_as_deck(" ".join(seeds)):
        _warn("these seeds look like one deal")
    return [*map(seed_from, seeds), *map(deck_from, decks)]
