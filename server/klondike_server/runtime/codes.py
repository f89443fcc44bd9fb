"""Codes that people read aloud and type."""

import secrets

# No 0, O, 1, I or L, which are mistaken for each other.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
ROOM_CODE_LENGTH = 6


def new_code(length: int = ROOM_CODE_LENGTH) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def is_code(text: str, length: int = ROOM_CODE_LENGTH) -> bool:
    return len(text) == length and all(character in _ALPHABET for character in text)
