"""Dataclasses as stored documents.

A document keeps the fields that a later version added, and is saved with them again. They live in the
object's ``__dict__``, so a stored class has no slots, is copied with ``replace`` below, and is never sent
to a client as it is.
"""

import dataclasses
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

import orjson
from pydantic import TypeAdapter

from klondike_server.store import Store

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Document = TypeVar("Document", bound="DataclassInstance")


def encode(value: object) -> bytes:
    return orjson.dumps(value, default=tuple)  # named tuples are stored as arrays


def encode_to_keep(value: object) -> bytes:
    """orjson leaves even the shortest result in a 4 kB block, so copy one that will be held for long."""
    return b"%b" % orjson.dumps(value)


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def decode(kind: type[Document], document: bytes | str) -> Document:
    decoded: Document = _adapter(kind).validate_json(document, extra="allow")
    return decoded


def replace(document: Document, **changes: Any) -> Document:
    changed = dataclasses.replace(document, **changes)
    vars(changed).update(vars(document) | vars(changed))
    return changed


async def read(store: Store, kind: type[Document], key: str) -> Document | None:
    document = await store.get(key)
    return None if document is None else decode(kind, document)
