"""A sentence that has not been given a language yet.

It is a string in English, so it can go wherever a string does. It also remembers its template and its values,
from which ``Language.say`` writes it again for a reader. Never build one from parts of a sentence: word order
and grammar differ, so a translator needs the whole.
"""

from collections.abc import Callable, Mapping
from datetime import date, datetime
from typing import Any, Self


class Text(str):
    """``template`` is a literal, which ``make words`` finds. It names each value in braces."""

    template: str
    values: Mapping[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        english = template.format_map({name: in_english(value) for name, value in values.items()})
        text = super().__new__(cls, english)
        text.template, text.values = template, values
        return text

    def __str__(self) -> str:
        return self  # so that ``str(error)`` can still be translated

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]:
        return str.__new__, (type(self), "".join(self)), vars(self)


class Plural(Text):
    """A text whose words depend on a number, which it names as ``{count}``."""

    singular: str

    def __new__(cls, singular: str, plural: str, count: int, /, **values: object) -> Self:
        text = super().__new__(cls, singular if count == 1 else plural, count=count, **values)
        text.singular = singular
        return text


class Sentences(Text):
    """Whole sentences, one after another. Those that are None are left out."""

    between = " "

    def __new__(cls, *sentences: str | None) -> Self:
        values = {f"s{number}": each for number, each in enumerate(sentences) if each}
        return super().__new__(cls, cls.between.join(f"{{{name}}}" for name in values), **values)


class Lines(Sentences):
    between = "\n"


def text_in(error: BaseException) -> Text:
    """Return an error's message. One that a library raised stays as it is, in any language."""
    message = str(error)
    return message if isinstance(message, Text) else Sentences(message)


def in_english(value: object) -> str:
    if isinstance(value, datetime):
        return f"{value:%A} {in_english(value.date())}, {value:%H:%M %Z}"
    if isinstance(value, date):
        return f"{value.day} {value:%B %Y}"
    if isinstance(value, list):
        *others, last = map(in_english, value)
        return f"{', '.join(others)} and {last}" if others else last
    return f"{value}"
