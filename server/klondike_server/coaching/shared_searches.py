"""One slow search, for everyone who asks for it while it runs."""

from collections.abc import Awaitable, Callable, Hashable

from klondike_protocol import dicts
from klondike_server.play.presence import Visitor
from klondike_server.runtime.background import Background


class SharedSearch:
    def __init__(self) -> None:
        self.visitors: set[Visitor] = set()

    @property
    def is_unwanted(self) -> bool:
        return not any(visitor.connection.is_open for visitor in self.visitors)

    def tell(self, event: dicts.Event) -> None:
        for visitor in self.visitors:
            visitor.send(event)


class SharedSearches:
    def __init__(self, background: Background) -> None:
        self._background = background
        self._by_subject: dict[Hashable, SharedSearch] = {}

    def join(
        self, subject: Hashable, visitor: Visitor, search: Callable[[SharedSearch], Awaitable[None]]
    ) -> None:
        """The first to ask starts the search."""
        if subject not in self._by_subject:
            self._by_subject[subject] = SharedSearch()
            self._background.spawn(self._run(subject, search))
        self._by_subject[subject].visitors.add(visitor)

    def withdraw(self, visitor: Visitor) -> None:
        for shared in self._by_subject.values():
            shared.visitors.discard(visitor)

    async def _run(self, subject: Hashable, search: Callable[[SharedSearch], Awaitable[None]]) -> None:
        try:
            await search(self._by_subject[subject])
        finally:
            del self._by_subject[subject]
