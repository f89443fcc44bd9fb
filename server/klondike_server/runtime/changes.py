"""Changing what other nodes may be changing too: read, decide, and commit if it is still as it was read."""

from collections.abc import Awaitable, Callable, Sequence
from inspect import isawaitable
from typing import TypeAlias, TypeVar

from klondike_server.runtime.documents import Document, decode, encode
from klondike_server.store import Store, ops
from klondike_server.store.ops import Op

_T = TypeVar("_T")
#: It returns what to commit, and may be async. It may run several times, and may refuse by raising.
Edit: TypeAlias = Callable[[_T], Sequence[Op] | Awaitable[Sequence[Op]] | None]


async def writes_of(edit: Edit[_T], subject: _T) -> Sequence[Op]:
    writes = edit(subject)
    return await writes if isawaitable(writes) else writes or ()


async def change_key(store: Store, key: str, decide: Edit[bytes | None]) -> bytes | None:
    """Commit what ``decide`` makes of a key's content, if anything. Return the content that it last saw."""
    while True:
        stored = await store.get(key)
        writes = await writes_of(decide, stored)
        if not writes or await store.commit([ops.expect(key, stored), *writes]):
            return stored


async def change_document(
    store: Store, kind: type[Document], key: str, edit: Edit[Document]
) -> Document | None:
    """Let ``edit`` change a document in place, unless it is gone. The edit's own writes come after it."""
    document: Document | None = None

    async def decide(stored: bytes | None) -> Sequence[Op]:
        nonlocal document
        document = decode(kind, stored) if stored else None
        if document is None:
            return ()
        writes = await writes_of(edit, document)
        edited = encode(document)
        return writes if edited == stored else [ops.amend(key, edited), *writes]

    await change_key(store, key, decide)
    return document
