"""The operator's list of words that names and chat cannot hold."""

import re
import unicodedata
from collections.abc import Callable, Collection
from pathlib import Path

from klondike_protocol.text import text_of, without_blanks
from klondike_server.players.names import skeleton

#: The scripts, by the start of their letters' names, in which no space marks where a word ends.
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")
_QUOTES = "\"'\u201c\u201d\u2018\u2019"
#: A spreadsheet puts a cell in quotes if it has a comma, and may begin by naming its separator.
_COMMENT = re.compile(r'[\s"]*(#|sep=)')
_CELL = re.compile(r'\s*"(?:[^"]|"")*"\s*(?=[,;\t]|$)|[^,;\t\uff0c\u3001]+')
#: A table with one of these over its first column has notes in the others.
_HEADINGS = ("word", "words", "term", "terms", "phrase", "blocked word", "blocked words")
_SPELLED_OUT = re.compile(r"(?<= )(?:\S ){2,}\S(?= )")


def read_words(path: Path) -> list[str]:
    """One word or phrase a line, or several with commas between. A line that begins with # is a comment."""
    try:
        text = text_of(path.expanduser().read_bytes())
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    if "\N{REPLACEMENT CHARACTER}" in text:
        raise ValueError(f"{path} is not UTF-8. Save it as that")
    lines = [line for line in text.splitlines() if not _COMMENT.match(line)]
    rows = [[cell.strip().strip(_QUOTES).strip() for cell in _CELL.findall(line)] for line in lines]
    rows = [row for row in rows if any(row)]
    if rows and rows[0][0].casefold() in _HEADINGS:
        rows = [row[:1] for row in rows[1:]]
    return [cell.replace('""', '"') for row in rows for cell in row if cell]


def _by_case(text: str) -> str:
    return text.casefold()


def _by_shape(text: str) -> str:
    """Unicode takes an m for rn, which would make one real word of another."""
    return "".join(skeleton(letter).replace("rn", "m") for letter in text.casefold()).casefold()


def _as_shown(text: str) -> str:
    return " ".join(map(without_blanks, unicodedata.normalize("NFKC", text).split()))


def _has_signs(entry: str) -> bool:
    """A hyphen between letters counts as a space, and a * at either end is no part of the entry."""
    bare = re.sub(r"(?<=\w)-(?=\w)", " ", _as_shown(entry).strip("*"))
    return any(unicodedata.category(c)[0] in "PS" for c in bare)


def _to_the_letter(text: str) -> str:
    return _as_shown(text).casefold().replace("\u2019", "'")


def _pattern(entry: str) -> str:
    """For an entry with signs. It matches as a whole word, but an emoji needs no space around it."""
    bare = _to_the_letter(entry).strip("*")
    before, after = (
        "" if is_open or unicodedata.category(end) in ("So", "Sk", "Lo") else boundary
        for is_open, end, boundary in (
            (entry.startswith("*"), bare[0], r"(?<!\w)"),
            (entry.endswith("*"), bare[-1], r"(?!\w)"),
        )
    )
    return before + re.escape(bare) + after


def _words_of(text: str, fold: Callable[[str], str]) -> str:
    """Reduce text to its words, with a space between and around them."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in fold(_as_shown(text)))
    words = re.findall(r"\d+|[^\d ]+", kept)
    return f" {' '.join(words)} "


class BlockedWords:
    """A word matches whole, so `ass` spares `class`. A * at either end lets it go on there."""

    def __init__(self, entries: Collection[str]) -> None:
        self._with_signs = [re.compile(_pattern(entry)) for entry in entries if _has_signs(entry)]
        plain = (entry for entry in entries if not _has_signs(entry))
        words = [form for word in plain for form in {word, re.sub("[ -]", "", word)}]
        # By shape, a 1 is a letter, which would make 88 a word of 188.
        by_fold = {_by_case: words, _by_shape: [word for word in words if not re.search(r"\d", word)]}
        self._needles = {
            fold: {needle for word in own if (needle := _needle(word, fold)).strip()}
            for fold, own in by_fold.items()
        }

    def are_in(self, text: str) -> bool:
        literal = _to_the_letter(text)
        if any(pattern.search(literal) for pattern in self._with_signs):
            return True
        humps_apart = "".join(
            f" {c}" if a.islower() and c.isupper() else c for a, c in zip(f" {text}", text, strict=False)
        )
        for fold, needles in self._needles.items():
            plain = _words_of(text, fold)
            joined = _SPELLED_OUT.sub(lambda letters: letters[0].replace(" ", ""), plain)
            readings = "\n".join({plain, joined, _words_of(humps_apart, fold)})
            if any(needle in readings for needle in needles):
                return True
        return False


def _needle(word: str, fold: Callable[[str], str]) -> str:
    needle, is_unspaced = (
        _words_of(word.strip("*"), fold),
        unicodedata.name(word.strip("*")[:1] or " ", "").startswith(_UNSPACED),
    )
    if word.startswith("*") or is_unspaced:
        needle = needle.lstrip()
    return needle.rstrip() if word.endswith("*") or is_unspaced else needle
