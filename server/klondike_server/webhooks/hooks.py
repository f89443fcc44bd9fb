"""A club's webhooks in the store, each with the posts that wait for it."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from klondike_protocol import dicts
from klondike_server.runtime import documents, jobs, retention
from klondike_server.runtime.changes import change_key
from klondike_server.runtime.clock import DAY
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.webhooks import keys, limits
from klondike_server.webhooks.addresses import Kind, origin_of
from klondike_server.wiring.services import Services
from klondike_words import Text

#: So long after its last post, a podium that changes is still corrected.
_TOLD_MS = 400 * DAY

Event: TypeAlias = Literal["trial", "scheduled", "starting", "cancelled", "podium", "corrected", "daily"]


@dataclass
class Post:
    """Its words are made when it is sent, so none can outlast a name."""

    event: Event
    #: A tournament's id, or a date.
    subject: str
    id: str = field(default_factory=lambda: secrets.token_hex(12))
    failures: int = 0
    #: A tournament's start when the post was queued and, if it was moved, the one before.
    starts_at: int | None = None
    moved_from: int | None = None


@dataclass(frozen=True)
class Told:
    """What a club's channels last heard of a tournament."""

    starts_at: int | None = None
    is_near: bool = False
    is_cancelled: bool = False
    #: A hash of the podium.
    podium: str | None = None


@dataclass(frozen=True)
class Failure:
    cause: Literal["gone", "redirect", "refused", "slow", "unreachable", "forbidden", "denied", "needs_tag"]
    status: int | None = None

    @property
    def message(self) -> Text:
        status = self.status
        return {
            "gone": Text(
                "It answered HTTP {status}: the webhook is gone. Remove it, and add a new one.", status=status
            ),
            "redirect": Text(
                "It answered HTTP {status}, a redirect, which is never followed. Add the new address.",
                status=status,
            ),
            "refused": Text("It answered HTTP {status}.", status=status),
            "denied": Text(
                "It answered HTTP {status}: the webhook may not post there. Check the channel's permissions.",
                status=status,
            ),
            "needs_tag": Text(
                "That forum demands a tag on every post. Make tags optional, "
                "or add ?thread_id= and a thread's id to the address."
            ),
            "slow": Text("It did not answer in time."),
            "unreachable": Text("It could not be reached."),
            "forbidden": Text("The server's operator no longer allows that host."),
        }[self.cause]


@dataclass
class Hook:
    id: str
    url: str
    kind: Kind
    site: str | None
    secret: str | None
    language: str = "en"
    waiting: list[Post] = field(default_factory=list)
    #: The other side's pace, a wait after a failure, or a node's claim while it posts.
    not_before: int = 0
    delivered_at: int | None = None
    failed_at: int | None = None
    fault: Failure | None = None
    is_stopped: bool = False
    #: Discord has said that each post must open a thread.
    is_forum: bool = False

    def queue(self, post: Post) -> None:
        if not self.is_stopped and len(self.waiting) < limits.WAITING:
            self.waiting.append(post)

    @property
    def why_it_failed(self) -> Text:
        if self.fault:
            return self.fault.message
        return Text("That webhook is gone.") if self.is_stopped else Text("It could not be reached.")

    def view(self) -> dicts.Webhook:
        return {
            "id": self.id,
            "kind": self.kind,
            "host": origin_of(self.url)[1],
            "language": self.language,
            "waiting": len(self.waiting),
            "delivered_at": self.delivered_at,
            "failed_at": self.failed_at,
            "failure": self.why_it_failed if self.failed_at else None,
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

    async def change(self, club_id: str, edit: Callable[[dict[str, Hook]], object]) -> dict[str, Hook]:
        """Whatever waits afterwards gets its job."""
        hooks = ClubHooks()

        def decide(stored: bytes | None) -> list[Op]:
            nonlocal hooks
            hooks = documents.decode(ClubHooks, stored) if stored else ClubHooks()
            edit(hooks.by_id)
            return self._saving(club_id, hooks)

        await change_key(self._store, keys.webhooks(club_id), decide)
        is_failing = any((hook.failed_at or 0) > (hook.delivered_at or 0) for hook in hooks.by_id.values())
        await self._note_health(club_id, is_failing=is_failing)
        return hooks.by_id

    async def _note_health(self, club_id: str, *, is_failing: bool) -> None:
        key = keys.failing()
        if is_failing != (await self._store.score(key, club_id) is not None):
            await self._store.commit([ops.rank(key, club_id, 0) if is_failing else ops.unrank(key, club_id)])

    def _saving(self, club_id: str, hooks: ClubHooks) -> list[Op]:
        key, now = keys.webhooks(club_id), self._clock.now()
        deliveries = [
            jobs.schedule(ops.partition_of(key), max(hook.not_before, now), "webhook", club_id, hook.id)
            for hook in hooks.by_id.values()
            if hook.waiting
        ]
        return [ops.put(key, documents.encode(hooks)) if hooks.by_id else ops.delete(key), *deliveries]

    async def told(self, club_id: str, tournament_id: str) -> Told | None:
        return await documents.read(self._store, Told, keys.told(club_id, tournament_id))

    async def tell(self, club_id: str, post: Post, before: Told | None, after: Told) -> bool:
        """Return false if another node has told them something meanwhile."""
        key = keys.told(club_id, post.subject)
        stored = await self._store.get(key)
        if (documents.decode(Told, stored) if stored else None) != before:
            return False
        return await self._queue(club_id, post, key, stored, ops.put(key, documents.encode(after), _TOLD_MS))

    async def announce_daily(self, club_id: str, date: str) -> None:
        marker = keys.announced(club_id, f"daily:{date}:")
        await self._queue(
            club_id, Post("daily", date), marker, None, ops.put(marker, b"done", retention.MARKER_MS)
        )

    async def _queue(self, club_id: str, post: Post, record: str, expected: bytes | None, noted: Op) -> bool:
        """Queue a post for every webhook, together with the record that keeps it from being queued twice."""
        key = keys.webhooks(club_id)
        while (stored := await self._store.get(key)) and await self._store.get(record) == expected:
            hooks = documents.decode(ClubHooks, stored)
            for hook in hooks.by_id.values():
                hook.queue(documents.replace(post, id=secrets.token_hex(12)))
            unchanged = ops.expect(key, stored), ops.expect(record, expected)
            if await self._store.commit([*unchanged, noted, *self._saving(club_id, hooks)]):
                return True
        return False

    async def forget_club(self, club_id: str) -> None:
        await self._store.commit([ops.delete(keys.webhooks(club_id))])
        await self._note_health(club_id, is_failing=False)
