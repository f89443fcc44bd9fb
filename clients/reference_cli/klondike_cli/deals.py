"""Seeds and given deals, as people type them or keep them in files."""

import os.path
import re
import sys
from contextlib import suppress
from pathlib import Path

from klondike_cli.failure import CommandError
from klondike_engine import normalize_seed
from klondike_engine.deal import Deck
from klondike_engine.decks import read_decks, reads_as_deck
from klondike_protocol.text import text_of

#: What ``deal`` prints when it is given no form ends with this column.
_OWN_OUTPUT = re.compile(r"\bt7: \(")


def _not_a_seed(what: str) -> CommandError:
    return CommandError(f"{what}, and a seed is shuffled. To play these cards, give them to --deck.")


def _looks_like_deals(file: Path) -> bool:
    """A seed such as `friday` may be some other file's name too."""
    with suppress(OSError), file.open("rb") as opened:
        text = text_of(opened.read(65_536))
        return reads_as_deck(text) or bool(re.search(r"(?im)^game: *\d|\d{150}", text))
    return False


def seed_from(text: str) -> str:
    if reads_as_deck(text):
        raise _not_a_seed("That is a deal")
    if os.path.isfile(text) and _looks_like_deals(Path(text)):  # noqa: PTH113 - a Path raises if a seed is long
        raise _not_a_seed(f"{text} is a file of deals")
    try:
        return normalize_seed(text)
    except ValueError as error:
        raise CommandError(str(error)) from None


def several_deals(count: int) -> CommandError:
    return CommandError(f"That holds {count} deals. Give one of them; only `solve` takes several.")


def deck_from(given: str) -> Deck:
    decks = decks_from(given)
    if len(decks) > 1:
        raise several_deals(len(decks))
    return decks[0]


def decks_from(given: str) -> list[Deck]:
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
        return read_decks(text)
    except ValueError as error:
        advice = " Save a deal with: klondike deal --form cards" if _OWN_OUTPUT.search(text) else ""
        raise CommandError(f"{source}{error}{advice}") from None


def deals_from(seeds: list[str], decks: list[str]) -> list[str]:
    if bool(seeds) == bool(decks):
        raise CommandError("Give a seed or --deck, not both." if seeds else "Give a seed or --deck.")
    if not any(map(reads_as_deck, seeds)) and reads_as_deck(" ".join(seeds)):
        raise _not_a_seed("These seeds are the cards of one deal")
    return [*map(seed_from, seeds), *(deck for given in decks for deck in decks_from(given))]
