"""Cleaning what people type, so that it cannot rearrange the text around it."""

import unicodedata

_BIDI_CONTROLS = frozenset("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def clean_text(text: str) -> str:
    """Drop control and direction characters and fold white space. Joiners stay, for emoji and scripts."""
    kept = (
        character
        for character in text
        if character in "\t\n\r"
        or (character not in _BIDI_CONTROLS and unicodedata.category(character) not in ("Cc", "Cs"))
    )
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def appearance(text: str) -> str:
    """Reduce text to what shows, so that names which look alike compare equal."""
    folded = unicodedata.normalize("NFKD", text).casefold()
    return "".join(c for c in folded if unicodedata.category(c)[0] not in "CMZ" and c not in _BLANK_LETTERS)


def normalize_code(code: str) -> str:
    """Codes ignore case, spaces and dashes."""
    return "".join(c for c in code.upper() if not c.isspace() and unicodedata.category(c) != "Pd")
