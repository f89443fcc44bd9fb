"""Which names look alike, by Unicode's confusables data (UTS #39)."""

import unicodedata
from functools import lru_cache

from confusable_homoglyphs.confusables import confusables_data

from klondike_protocol.text import without_blanks

_LEFT_TO_RIGHT = "\u200e"  # the data has one on each side of a right-to-left letter


def look_alike(one: str, other: str) -> bool:
    """Whether two names differ only by look-alike letters, by what does not show, or by case."""
    (as_written, folded), (other_as_written, other_folded) = _skeletons(one), _skeletons(other)
    return as_written == other_as_written or folded == other_folded


@lru_cache(4096)
def _skeletons(name: str) -> tuple[str, str]:
    """Case and shape are judged apart. Together they would make `Ian` the same as `Lan`."""
    shown = without_blanks(unicodedata.normalize("NFKD", name))
    return skeleton(shown), skeleton(shown.casefold())


def skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_PROTOTYPES))


def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways, so a group's prototype is the member with the most partners."""

    def rank(text: str) -> tuple[int, int, str]:
        return (
            len(confusables_data[text]),
            len(unicodedata.normalize("NFD", text.strip(_LEFT_TO_RIGHT))),
            text,
        )

    prototypes = {}
    for text, partners in confusables_data.items():
        if len(letter := text.strip(_LEFT_TO_RIGHT)) == 1:
            prototype = max([text, *(partner["c"] for partner in partners)], key=rank)
            prototypes[ord(letter)] = prototype.strip(_LEFT_TO_RIGHT)
    return prototypes


_PROTOTYPES = _prototypes()
