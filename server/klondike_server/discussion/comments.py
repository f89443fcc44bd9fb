"""Comments in the store. Each holds its author's id, and the name is read when it is shown."""

import asyncio
from dataclasses import dataclass, field

from klondike_protocol import dicts
from klondike_protocol.errors import ErrorCode
from klondike_server.daily.days import date_of
from klondike_server.discussion import keys, limits
from klondike_server.players.player import Player, StoredPlayer
from klondike_server.runtime import documents
from klondike_server.runtime.changes import change_document
from klondike_server.runtime.keys import is_id
from klondike_server.runtime.lists import with_or_without
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.wiring.feature import DataItems
from klondike_server.wiring.services import Services
from klondike_words import Plural, Text


@dataclass
class Comment:
    id: str
    #: The daily's.
    code: str
    author: str
    text: str
    said_at: int
    game: str | None = None
    move: int | None = None
    #: The moderators' actions that keep it out of its thread.
    removed_by: list[str] = field(default_factory=list)

    def view(self, author: Player) -> dicts.Comment:
        return {
            "id": self.id,
            "date": str(date_of(self.code)),
            "draw": int(self.code[-1]),
            "player": author.view(),
            "text": self.text,
            "said_at": self.said_at,
            "game": self.game,
            "move": self.move,
        }

    def listing(self) -> Op:
        thread = keys.thread(self.code)
        return ops.unrank(thread, self.id) if self.removed_by else ops.rank(thread, self.id, self.said_at)


class Comments:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._players = services.players

    async def read(self, comment_id: str) -> Comment | None:
        return (
            await documents.read(self._store, Comment, keys.comment(comment_id))
            if is_id(comment_id)
            else None
        )

    async def named(self, comment_id: str) -> Comment:
        """Read a comment that a request names."""
        if (comment := await self.read(comment_id)) and not comment.removed_by:
            return comment
        raise RefusedError(ErrorCode.NOT_FOUND, Text("That comment is gone."))

    async def add(self, comment: Comment) -> None:
        """The author's index comes first, so that a deletion finds every comment."""
        index, daily = keys.comments_of(comment.author), int(comment.code[1:])
        total, up_to, before, in_thread = await asyncio.gather(
            *(self._store.count(index, below) for below in (None, daily + 1, daily)),
            self._store.count(keys.thread(comment.code)),
        )
        if in_thread >= limits.PER_DAILY:
            raise _too_many(
                Plural(
                    "This discussion has {count} comment, which is the most.",
                    "This discussion has {count} comments, which is the most.",
                    limits.PER_DAILY,
                )
            )
        if up_to - before >= limits.PER_PLAYER_AND_DAILY:
            raise _too_many(
                Plural(
                    "On this daily, you have {count} comment, which is the most.",
                    "On this daily, you have {count} comments, which is the most.",
                    limits.PER_PLAYER_AND_DAILY,
                )
            )
        if total >= limits.PER_PLAYER:
            raise _too_many(
                Plural(
                    "You have {count} comment, which is the most.",
                    "You have {count} comments, which is the most.",
                    limits.PER_PLAYER,
                )
            )

        def note(stored: StoredPlayer) -> list[Op]:
            stored.kept = True
            return [ops.rank(index, comment.id, daily)]

        await self._players.change_existing(comment.author, note)
        await self._store.commit(
            [ops.put(keys.comment(comment.id), documents.encode(comment)), comment.listing()]
        )

    async def page(
        self, code: str, offset: int, limit: int, reader_id: str
    ) -> tuple[list[dicts.Comment], int]:
        listed = await self._store.page(keys.thread(code), offset, limit)
        views = await asyncio.gather(*(self._view(comment_id, reader_id) for comment_id, _ in listed))
        return [view for view in views if view], await self._store.count(keys.thread(code))

    async def _view(self, comment_id: str, reader_id: str) -> dicts.Comment | None:
        comment = await self.read(comment_id)
        author = await self._players.read(comment.author) if comment else None
        if not (comment and author):
            return None
        policy = self._players.policy
        is_hidden = policy.gag(author.player) or policy.is_newcomer(author.player, author.conduct)
        return None if is_hidden and reader_id != comment.author else comment.view(author.player)

    async def ids_of(self, player_id: str) -> list[str]:
        return [comment_id for comment_id, _ in await self._store.whole(keys.comments_of(player_id))]

    async def delete(self, player_id: str, comment_id: str) -> None:
        if comment := await self.read(comment_id):
            unlist = ops.unrank(keys.thread(comment.code), comment_id)
            await self._store.commit([ops.delete(keys.comment(comment_id)), unlist])
        await self._store.commit([ops.unrank(keys.comments_of(player_id), comment_id)])

    async def set_removed(self, comment_id: str, action_id: str, is_removed: bool) -> None:
        def mark(comment: Comment) -> list[Op]:
            comment.removed_by = with_or_without(comment.removed_by, action_id, is_in=is_removed)
            return [comment.listing()]

        await change_document(self._store, Comment, keys.comment(comment_id), mark)

    async def data_of(self, player_id: str, after: str) -> DataItems:
        for comment_id in sorted(each for each in await self.ids_of(player_id) if each > after):
            if view := await self._view(comment_id, player_id):
                yield comment_id, view

    async def forget(self, player_id: str) -> None:
        for comment_id in await self.ids_of(player_id):
            await self.delete(player_id, comment_id)


def _too_many(message: Text) -> RefusedError:
    return RefusedError(ErrorCode.LIMIT_REACHED, message)
