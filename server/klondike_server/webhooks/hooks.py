"""A club's webhooks in the store, each with the posts that wait for it."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from klondike_protocol import dicts
from klondike_server.runtime import documents, jobs, retention
from klondike_server.runtime.changes import change_key
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.webhooks import keys, limits
from klondike_server.webhooks.addresses import Kind, origin_of
from klondike_server.wiring.services import Services

Event: TypeAlias = Literal["trial", "scheduled", "starting", "podium", "daily"]


@dataclass
class Post:
    """Its words are made when it is sent, so none can outlast a name."""

    event: Event
    #: A tournament's id, or a date.
    subject: str
    id: str = field(default_factory=lambda: secrets.token_hex(12))
    failures: int = 0


@dataclass
class Hook:
    id: str
    url: str
    kind: Kind
    site: str | None
    secret: str | None
    waiting: list[Post] = field(default_factory=list)
    #: The other side's pace, a wait after a failure, or a node's claim while it posts.
    not_before: int = 0
    delivered_at: int | None = None
    failed_at: int | None = None
    failure: str | None = None
    is_stopped: bool = False

    def queue(self, post: Post) -> None:
        if not self.is_stopped and len(self.waiting) < limits.WAITING:
            self.waiting.append(post)

    def view(self) -> dicts.Webhook:
        return {
            "id": self.id,
            "kind": self.kind,
            "host": origin_of(self.url)[1],
            "waiting": len(self.waiting),
            "delivered_at": self.delivered_at,
            "failed_at": self.failed_at,
            "failure": self.failure,
            "stopped": self.is_stopped,
        }


@dataclass
class ClubHooks:
    by_id: dict[str, Hook] = field(default_factory=dict)


class Hooks:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._clock = services.clock

    async def of(self, club_id: str) -> dict[str, Hook]:
        return (await documents.read(self._store, ClubHooks, keys.webhooks(club_id)) or ClubHooks()).by_id

    async def change(
        self, club_id: str, edit: Callable[[dict[str, Hook]], object], once: str | None = None
    ) -> dict[str, Hook]:
        """Edit them, unless a change called ``once`` was made. Whatever then waits gets its job."""
        key, marker = keys.webhooks(club_id), once and keys.announced(club_id, once)
        hooks = ClubHooks()

        async def decide(stored: bytes | None) -> list[Op]:
            nonlocal hooks
            hooks = documents.decode(ClubHooks, stored) if stored else ClubHooks()
            if marker and (not stored or await self._store.get(marker)):
                return []
            edit(hooks.by_id)
            writes = [ops.put(key, documents.encode(hooks)) if hooks.by_id else ops.delete(key)]
            for hook in hooks.by_id.values():
                if hook.waiting:
                    due = max(hook.not_before, self._clock.now())
                    writes.append(jobs.schedule(ops.partition_of(key), due, "webhook", club_id, hook.id))
            if marker:
                writes += ops.expect(marker, None), ops.put(marker, b"done", retention.MARKER_MS)
            return writes

        await change_key(self._store, key, decide)
        return hooks.by_id

    async def announce(self, club_id: str, event: Event, subject: str, version: object = "") -> None:
        def queue(hooks: dict[str, Hook]) -> None:
            for hook in hooks.values():
                hook.queue(Post(event, subject))

        await self.change(club_id, queue, once=f"{event}:{subject}:{version}")

    async def forget_club(self, club_id: str) -> None:
        await self._store.commit([ops.delete(keys.webhooks(club_id))])
