"""Dataclasses as stored documents."""

from functools import cache
from typing import Any, TypeVar

import orjson
from pydantic import TypeAdapter

from klondike_server.store import Store

_T = TypeVar("_T")


def encode(value: object) -> bytes:
    return orjson.dumps(value, default=tuple)  # named tuples are stored as arrays


def encode_to_keep(value: object) -> bytes:
    """orjson leaves even the shortest result in a 4 kB block, so copy one that will be held for long."""
    return b"%b" % orjson.dumps(value)


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def decode(kind: type[_T], document: bytes | str) -> _T:
    decoded: _T = _adapter(kind).validate_json(document)  # type: ignore[arg-type]
    return decoded


async def read(store: Store, kind: type[_T], key: str) -> _T | None:
    document = await store.get(key)
    return None if document is None else decode(kind, document)
