"""The kinds of value that requests carry, each with its checks."""

import re
from contextlib import suppress
from datetime import date
from functools import cache
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, WithJsonSchema

from klondike_protocol import limits
from klondike_protocol.text import clean_text, code_in, is_visible, normalize_code
from klondike_words import Plural, Text


def too_long(most: int) -> Text:
    return Plural("it can have at most {count} character", "it can have at most {count} characters", most)


def visible_text(most: int) -> AfterValidator:
    def check(text: str) -> str:
        text = clean_text(text)
        if not is_visible(text):
            raise ValueError(Text("it needs at least one visible character"))
        if len(text) > most:
            raise ValueError(too_long(most))
        return text

    return AfterValidator(check)


def _draw(cards: int) -> int:
    if cards not in (1, 3):
        raise ValueError(Text("it must be 1 or 3"))
    return cards


def _seed(seed: str | int) -> str:
    text = str(seed).strip()
    if not 0 < len(text) <= limits.SEED_LENGTH:
        raise ValueError(
            Text("it must have 1 to {most} characters; a deal's cards go in deck", most=limits.SEED_LENGTH)
        )
    return text


def _date(text: object) -> object:
    if isinstance(text, str) and re.fullmatch(r"2\d{3}-\d\d-\d\d", text):
        with suppress(ValueError):
            return date.fromisoformat(text)
    raise ValueError(Text("it must be a date, written YYYY-MM-DD"))


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def known_zone(name: str) -> str:
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(name).key
    if name.lower() not in _zones():
        raise ValueError(Text("{name} is not a time zone such as UTC or Europe/Paris", name=repr(name)))
    return _zones()[name.lower()]


# Clients in JavaScript cannot hold a larger integer exactly.
_SAFE_INTEGER = 2**53 - 1

RequestId = Annotated[int, Field(ge=-_SAFE_INTEGER, le=_SAFE_INTEGER)] | Annotated[str, Field(max_length=64)]
Identifier = Annotated[str, StringConstraints(max_length=128)]
Code = Annotated[Identifier, AfterValidator(normalize_code)]
Name = Annotated[str, visible_text(limits.NAME_LENGTH)]
Seed = Annotated[str | int, AfterValidator(_seed)]
# Literal[1, 3] would let true and 1.0 through.
Draw = Annotated[int, AfterValidator(_draw), WithJsonSchema({"type": "integer", "enum": [1, 3]})]
Countdown = Annotated[int, Field(ge=0, le=60)]
TimeLimit = Annotated[int, Field(ge=1, le=7 * 86_400)]
Grace = Annotated[int, Field(ge=0, le=7 * 86_400)]
PlayerCount = Annotated[int, Field(ge=1, le=limits.PLAYERS_PER_RACE)]
Date = Annotated[date, BeforeValidator(_date)]
Offset = Annotated[int, Field(ge=0, le=10**9)]
PageSize = Annotated[int, Field(ge=0, le=limits.PAGE_SIZE)]
ChatText = Annotated[str, visible_text(limits.CHAT_LENGTH)]
CommentText = Annotated[str, visible_text(limits.COMMENT_LENGTH)]
#: A code, or any link that ends in one.
LinkedCode = Annotated[str, StringConstraints(max_length=500), AfterValidator(code_in)]
Instant = Annotated[int, Field(ge=0, le=2**45)]
TimeZone = Annotated[Identifier, AfterValidator(known_zone)]
LanguageTag = Annotated[str, StringConstraints(max_length=100)]
Site = Annotated[str, Field(pattern=r"^https?://[A-Za-z0-9.:/_~%\[\]-]{1,200}$")]
