"""Bring every catalogue in line with the texts in the code. Given a language's tag, begin its catalogue."""

import sys
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from klondike_words.languages import CATALOGUES, names_in

ROOT = Path(__file__).resolve().parent.parent
_SOURCES: list[tuple[str, str, list[str], dict[str, Any]]] = [
    (
        "python",
        "*.py",
        ["engine/klondike_engine", "protocol/klondike_protocol", "server/klondike_server"],
        {"Text": (1,), "Plural": (1, 2)},
    ),
    (
        "javascript",
        "*.js",
        ["clients/web/klondike_web/static"],
        {"t": (1,), "rich": (1,), "plural": (1, 2), "tIn": ((1, "c"), 2)},
    ),
]
_OPTIONS = {"jsx": False, "template_string": True, "parse_template_string": True}
_HEADER = "# Klondike Race. docs/how-to/add-a-language.md says how to fill in this catalogue."


def template() -> Catalog:
    found = Catalog()
    for method, pattern, folders, keywords in _SOURCES:
        for folder in folders:
            for file in sorted((ROOT / folder).rglob(pattern)):
                place = file.relative_to(ROOT / folder).as_posix()
                for _, text, notes, context in extract_from_file(
                    method, file, keywords, ["Translators:"], _OPTIONS, strip_comment_tags=True
                ):
                    found.add(text, locations=[(place, 0)], auto_comments=notes, context=context)
    return found


def updated(catalogue: Catalog, texts: Catalog) -> Catalog:
    catalogue.update(texts, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        source = message.id if isinstance(message.id, str) else message.id[-1]
        message.flags -= {"python-format", "python-brace-format"}
        if names_in(source):
            message.flags.add("python-brace-format")
    return catalogue


def main(new_tags: list[str]) -> None:
    texts = template()
    for file in {*CATALOGUES.glob("*.po"), *(CATALOGUES / f"{tag.replace('-', '_')}.po" for tag in new_tags)}:
        if file.exists():
            with file.open("rb") as old:
                catalogue = read_po(old)
        else:
            catalogue = Catalog(
                file.stem,
                header_comment=_HEADER,
                project="Klondike Race",
                version="",
                msgid_bugs_address=" ",
                last_translator=" ",
                language_team=file.stem,
                fuzzy=False,
            )
        with file.open("wb") as new:
            write_po(new, updated(catalogue, texts), 0, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    main(sys.argv[1:])
