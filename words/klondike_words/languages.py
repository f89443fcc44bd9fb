"""The languages that have a catalogue, and saying a text in one of them."""

import asyncio
import gettext
import threading
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime
from functools import cache
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, TypeAlias, cast

from klondike_words.text import Plural, Sentences, Text, in_english

if TYPE_CHECKING:
    from babel.messages import Catalog

CATALOGUES = Path(__file__).parent / "catalogues"
#: It is offered each value of a text first, and returns None for those that it leaves to the language.
Writer: TypeAlias = Callable[[object], str | None]
#: Every plural rule shows all of its forms among these.
_SAMPLE_COUNTS = range(120)


class Language:
    """As it is, English."""

    tag = "en"
    direction = "ltr"

    def say(self, text: Text, write: Writer | None = None) -> str:
        def show(value: object) -> str:
            if isinstance(value, Text):
                return self.say(value, write)
            if isinstance(value, list):
                return self._list([show(each) for each in value])
            return (write and write(value)) or self._value(value)

        return self._template_of(text).format_map({name: show(each) for name, each in text.values.items()})

    def plain(self, value: object) -> object:
        """For a JSON encoder that hands over every subclass of a plain type."""
        if isinstance(value, Text):
            return self.say(value)
        if isinstance(value, str):
            return "".join(value)
        kinds: tuple[type, ...] = int, dict, list
        for kind in kinds:
            if isinstance(value, kind):
                return kind(value)
        raise TypeError

    def for_pages(self) -> dict[str, object]:
        """Return the part of the catalogue that the browser needs."""
        return {"direction": self.direction, "words": {}}

    def _template_of(self, text: Text) -> str:
        return text.template

    def _value(self, value: object) -> str:
        return in_english(value)

    def _list(self, items: list[str]) -> str:
        return in_english(items)


class Translation(Language):
    """Whatever its catalogue lacks, marks as fuzzy or gives the wrong names in braces stays in English."""

    def __init__(self, tag: str, catalogue: "Catalog") -> None:
        from babel import Locale

        self.tag = tag
        self._locale = Locale.parse(tag, sep="-")
        self.direction = self._locale.text_direction
        self._form_for = gettext.c2py(catalogue.plural_expr)
        self._forms: dict[str, tuple[str, ...]] = {}
        self._in_pages: list[str] = []
        for message in catalogue:
            sources, forms = _as_tuple(message.id), _as_tuple(message.string or "")
            if sources[0] and not message.fuzzy and all(_fits(form, sources) for form in forms):
                key = f"{message.context}|{sources[0]}" if message.context else sources[0]
                self._forms[key] = forms
                if any(file.endswith(".js") for file, _ in message.locations):
                    self._in_pages.append(key)

    def for_pages(self) -> dict[str, object]:
        """A browser knows plural forms by their names in Unicode's data, and a catalogue by their numbers."""
        form_of = {self._locale.plural_form(count): self._form_for(count) for count in _SAMPLE_COUNTS}
        form_of.setdefault("other", max(form_of.values()))

        def entry(forms: tuple[str, ...]) -> str | Mapping[str, str]:
            return forms[0] if len(forms) == 1 else {name: forms[number] for name, number in form_of.items()}

        return {
            "direction": self.direction,
            "words": {key: entry(self._forms[key]) for key in self._in_pages},
        }

    def _template_of(self, text: Text) -> str:
        if isinstance(text, Sentences):
            return text.template.replace(" ", "") if self._locale.language in ("ja", "zh") else text.template
        if isinstance(text, Plural) and (forms := self._forms.get(text.singular)):
            return forms[self._form_for(cast(int, text.values["count"]))]
        return self._forms.get(text.template, [text.template])[0]

    def _value(self, value: object) -> str:
        from babel import dates, numbers

        if isinstance(value, datetime):
            day = dates.format_date(value, "full", locale=self._locale)
            return f"{day} {dates.format_time(value, 'short', locale=self._locale)} {value:%Z}"
        if isinstance(value, date):
            return dates.format_date(value, "long", locale=self._locale)
        if isinstance(value, int | float):
            return numbers.format_decimal(value, locale=self._locale, group_separator=value >= 10_000)
        # Left alone, a name in another direction would reorder the words around it.
        return (
            f"\N{FIRST STRONG ISOLATE}{value}\N{POP DIRECTIONAL ISOLATE}"
            if self.direction == "rtl"
            else f"{value}"
        )

    def _list(self, items: list[str]) -> str:
        from babel.lists import format_list

        return format_list(items, locale=self._locale)


def _as_tuple(forms: str | Iterable[str]) -> tuple[str, ...]:
    return (forms,) if isinstance(forms, str) else tuple(forms)


def names_in(template: str) -> set[str]:
    """Raise a ValueError if its braces do not pair."""
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def _fits(form: str, sources: tuple[str, ...]) -> bool:
    try:
        return bool(form) and names_in(form) <= names_in(sources[-1])
    except ValueError:
        return False


ENGLISH = Language()
_loaded: dict[str, Language] = {ENGLISH.tag: ENGLISH}
_reading = threading.Lock()


@cache
def tags() -> list[str]:
    return [ENGLISH.tag, *sorted(file.stem.replace("_", "-") for file in CATALOGUES.glob("*.po"))]


def nearest_tag(wanted: Iterable[str]) -> str:
    """Given tags in order of preference. Another region or script of a language is nearer than English."""
    for tag in wanted:
        asked = tag.strip().lower().replace("_", "-")
        same = [each for each in tags() if each.lower() == asked]
        kindred = [each for each in tags() if each.partition("-")[0] == asked.partition("-")[0]]
        if same or kindred:
            return (same or kindred)[0]
    return ENGLISH.tag


async def language_for(*wanted: str) -> Language:
    """A catalogue is read when first needed, and on a thread, because reading it would delay moves."""
    tag = nearest_tag(wanted)
    return _loaded.get(tag) or await asyncio.to_thread(_load, tag)


def _load(tag: str) -> Language:
    from babel.messages.pofile import read_po

    with _reading:
        if tag not in _loaded:
            with (CATALOGUES / f"{tag.replace('-', '_')}.po").open("rb") as file:
                _loaded[tag] = Translation(tag, read_po(file))
    return _loaded[tag]
