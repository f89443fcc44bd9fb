"""Cleaning what people type, so that it cannot rearrange the text around it."""

import json
import re
import unicodedata

_BIDI_CONTROLS = frozenset("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Fillers, the blank Braille pattern, variation selectors, and the ranges kept for more of their kind.
_INKLESS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\U000e0000-\U000e0fff]"
)


def text_of(raw: bytes) -> str:
    """Read a file as editors and shells save it: UTF-8, UTF-16 or UTF-32, with or without a mark."""
    return raw.decode(json.detect_encoding(raw), "replace")


def clean_text(text: str) -> str:
    """Drop control and direction characters and fold white space. Joiners stay, for emoji and scripts."""
    kept = (
        character
        for character in text
        if character in "\t\n\r"
        or (character not in _BIDI_CONTROLS and unicodedata.category(character) not in ("Cc", "Cs"))
    )
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def without_blanks(text: str) -> str:
    """Drop what takes no ink."""
    return "".join(
        c for c in _INKLESS.sub("", text) if unicodedata.category(c) not in ("Cc", "Cf", "Zs", "Zl", "Zp")
    )


def is_visible(text: str) -> bool:
    """A mark with no letter under it does not count, nor does a character that fonts may lack."""
    return any(
        unicodedata.category(c)[0] not in "CM" for c in without_blanks(unicodedata.normalize("NFKD", text))
    )


def normalize_code(code: str) -> str:
    """Codes ignore case, spaces and dashes, in whatever form a keyboard or a document gave them."""
    shown = without_blanks(unicodedata.normalize("NFKC", code)).upper()
    return "".join(c for c in shown if unicodedata.category(c) != "Pd" and c != "\N{MINUS SIGN}")


def code_in(text: str) -> str:
    """Read a code, or the one that ends a link, however that was pasted."""
    path = re.split("[?#]", unicodedata.normalize("NFKC", text))[0]
    parts = ["".join(filter(str.isalnum, part)) for part in path.split("/")]
    return next((part for part in reversed(parts) if part), "").upper()
