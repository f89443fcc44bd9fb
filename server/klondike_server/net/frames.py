"""A message as the bytes that are sent, in its reader's language."""

from collections.abc import Mapping

import orjson
from websockets.frames import Frame, Opcode

from klondike_words.languages import ENGLISH, Language


def encoded(message: Mapping[str, object], language: Language) -> bytes:
    """A ``Text`` is a string in English already, so only other languages pay for finding them."""
    if language is ENGLISH:
        return orjson.dumps(message)
    return orjson.dumps(message, language.plain, orjson.OPT_PASSTHROUGH_SUBCLASS)


def text_frame(message: Mapping[str, object], language: Language) -> bytes:
    payload = encoded(message, language)
    # The library takes three times as long over these two headers.
    if (size := len(payload)) < 126:
        return b"\x81%c%b" % (size, payload)
    if size < 65_536:
        return b"\x81\x7e" + size.to_bytes(2) + payload
    return Frame(Opcode.TEXT, payload).serialize(mask=False)


class Frames(dict[Language, bytes]):
    """One message for many listeners. It is framed once for each language among them."""

    __slots__ = ("_message",)

    def __init__(self, message: Mapping[str, object]) -> None:
        self._message = message

    def __missing__(self, language: Language) -> bytes:
        frame = self[language] = text_frame(self._message, language)
        return frame
