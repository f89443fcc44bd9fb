"""What happened to a player, for when they come back. An item holds ids, and its words are made when it is
read.
"""

from dataclasses import dataclass, field
from typing import Literal

from klondike_server.players import keys
from klondike_server.players.conduct import Decision
from klondike_server.players.notices import notify
from klondike_server.runtime import documents
from klondike_server.runtime.changes import change_document, change_key
from klondike_server.runtime.clock import DAY, Clock
from klondike_server.runtime.limits import Limit
from klondike_server.store import Store, ops
from klondike_server.store.ops import Op

INBOX_ITEMS = Limit(
    "inbox_items", 50, "Items in an inbox. The oldest make way, and those that were read go first."
)
_KEPT_MS = 90 * DAY

Kind = Literal[
    "challenge", "challenge_result", "friend_request", "new_friend", "invitation", "tournament", "decision"
]


@dataclass
class Item:
    kind: Kind
    #: The id of a challenge, a room, a tournament or a moderator's action.
    subject: str = ""
    #: The id of the player whom it is from.
    by: str = ""
    #: A tournament's deal.
    number: int = 0
    decision: Decision | None = None
    at: int = 0
    is_read: bool = False

    @property
    def id(self) -> str:
        """It follows from what happened, so that telling of that again adds nothing."""
        return f"{self.kind}-{self.subject}-{self.by}-{self.number}"


@dataclass
class _Inbox:
    #: The oldest first.
    items: list[Item] = field(default_factory=list)


class Inboxes:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    async def items(self, player_id: str) -> list[Item]:
        return (await documents.read(self._store, _Inbox, keys.inbox(player_id)) or _Inbox()).items

    async def deliver(self, player_id: str, item: Item, *, again_after_ms: int | None = None) -> None:
        now = self._clock.now()

        async def add(stored: bytes | None) -> list[Op]:
            inbox = documents.decode(_Inbox, stored) if stored else _Inbox()
            same = next((each for each in inbox.items if each.id == item.id), None)
            is_news = same is None or (again_after_ms is not None and now - same.at >= again_after_ms)
            if not is_news or (player := await self._store.get(keys.player(player_id))) is None:
                return []
            items = [each for each in inbox.items if each is not same]
            if len(items) >= INBOX_ITEMS:
                items.remove(next((each for each in items if each.is_read), items[0]))
            inbox.items = [*items, documents.replace(item, at=now)]
            saved = ops.put(keys.inbox(player_id), documents.encode(inbox), _KEPT_MS)
            return [
                ops.expect(keys.player(player_id), player),
                saved,
                *notify(player_id, {"type": "inbox_changed"}),
            ]

        await change_key(self._store, keys.inbox(player_id), add)

    async def mark_read(self, player_id: str, item_ids: list[str] | None) -> None:
        def mark(inbox: _Inbox) -> list[Op]:
            unread = [
                each for each in inbox.items if not each.is_read and (item_ids is None or each.id in item_ids)
            ]
            for item in unread:
                item.is_read = True
            return notify(player_id, {"type": "inbox_changed"}) if unread else []

        await change_document(self._store, _Inbox, keys.inbox(player_id), mark)

    async def forget(self, player_id: str) -> None:
        await self._store.commit([ops.delete(keys.inbox(player_id))])
