"""The operator's list of words that names and chat cannot hold."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path

from klondike_protocol.text import text_of, without_blanks
from klondike_server.players.names import skeleton

#: The scripts, by the start of their letters' names, in which no space marks where a word ends.
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")
_SPELLED_OUT = re.compile(r"(?<= )(?:\S ){2,}\S(?= )")


def read_words(path: Path) -> list[str]:
    """One word or phrase a line, or several with commas between. A line that begins with # is a comment."""
    try:
        text = text_of(path.expanduser().read_bytes())
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    if "\N{REPLACEMENT CHARACTER}" in text:
        raise ValueError(f"{path} is not UTF-8. Save it as that")
    lines = [line for line in text.splitlines() if not line.lstrip().startswith("#")]
    return [
        word for line in lines for part in re.split("[,;\t]", line) if (word := part.strip().strip("\"'"))
    ]


def _by_case(text: str) -> str:
    return text.casefold()


def _by_shape(text: str) -> str:
    return skeleton(text.casefold()).casefold()


def _words_of(text: str, fold: Callable[[str], str]) -> str:
    """Reduce text to its words, with a space between and around them."""
    shown = " ".join(map(without_blanks, unicodedata.normalize("NFKC", text).split()))
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in fold(shown))
    words = re.findall(r"\d+|[^\d ]+", kept)
    return f" {' '.join(words)} "


class BlockedWords:
    """A word matches whole, so `ass` spares `class`. A * at either end lets it go on there."""

    def __init__(self, words: Iterable[str]) -> None:
        words = [form for word in words for form in {word, word.replace(" ", "")}]
        # By shape, a 1 is a letter, which would make 88 a word of 188.
        by_fold = {_by_case: words, _by_shape: [word for word in words if not re.search(r"\d", word)]}
        self._needles = {
            fold: {needle for word in own if (needle := _needle(word, fold)).strip()}
            for fold, own in by_fold.items()
        }

    def are_in(self, text: str) -> bool:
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
