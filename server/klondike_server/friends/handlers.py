"""The requests about friends. Whoever is turned down or blocked gets the same answers as anyone."""

from collections.abc import Iterable

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.friends import limits
from klondike_server.friends.contacts import REMEMBERED, ContactBook, Contacts
from klondike_server.friends.presence import Presence
from klondike_server.play.presence import Visitor, ok
from klondike_server.players.inbox import Item
from klondike_server.runtime.clock import MINUTE
from klondike_server.runtime.lists import with_or_without
from klondike_server.runtime.refusal import RefusedError
from klondike_server.wiring.feature import DataItems
from klondike_server.wiring.services import Services
from klondike_words import Text


class FriendHandlers:
    def __init__(self, services: Services, book: ContactBook, presence: Presence) -> None:
        self._clock = services.clock
        self._players = services.players
        self._inboxes = services.inboxes
        self._book, self._presence = book, presence

    async def _other(self, visitor: Visitor, player_id: str) -> str:
        if (await self._players.named(player_id)).player.id == visitor.player.id:
            raise RefusedError(ErrorCode.NOT_ALLOWED, Text("That is you."), field="player")
        return player_id

    async def add(self, visitor: Visitor, request: requests.AddFriend) -> dicts.Ok:
        own_id, other_id = visitor.player.id, await self._other(visitor, request.player)
        theirs = await self._book.of(other_id)
        if own_id not in theirs.added:  # a request shows a name to a stranger
            visitor.conduct.require_voice(self._clock.now())

        def add(own: Contacts) -> None:
            own.added = with_or_without(own.added, other_id, is_in=True)
            own.declined = with_or_without(own.declined, other_id, is_in=False)
            own.blocked = with_or_without(own.blocked, other_id, is_in=False)
            if len(own.added) > limits.FRIENDS:
                raise RefusedError(
                    ErrorCode.LIMIT_REACHED,
                    Text("You have added as many players as you can. Remove one first."),
                )

        def hear(contacts: Contacts) -> None:
            contacts.heard = with_or_without(contacts.heard, own_id, is_in=True)[-REMEMBERED:]

        await self._book.change(own_id, add)
        theirs = await self._book.of(other_id)  # they may be adding at this very moment
        if own_id in theirs.added:
            await self._inboxes.deliver(other_id, Item("new_friend", by=own_id))
            await self._inboxes.mark_read(own_id, [Item("friend_request", by=other_id).id])
        elif own_id not in theirs.heard and theirs.listens_to(own_id):
            await self._inboxes.deliver(other_id, Item("friend_request", by=own_id))
        await self._book.change(other_id, hear)
        return ok()

    async def remove(self, visitor: Visitor, request: requests.RemoveFriend | requests.Block) -> dicts.Ok:
        own_id, other_id = visitor.player.id, await self._other(visitor, request.player)
        own, theirs = await self._book.of(own_id), await self._book.of(other_id)
        if own_id not in theirs.added:  # only their own request is taken back
            await self._book.change(own_id, lambda own: own.drop(other_id))
            return ok()
        await self._book.change(own_id, lambda own: own.decline(other_id))
        if other_id in own.added:
            await self._book.change(other_id, lambda theirs: theirs.drop(own_id))
        await self._inboxes.mark_read(own_id, [Item("friend_request", by=other_id).id])
        return ok()

    async def block(self, visitor: Visitor, request: requests.Block) -> dicts.Ok:
        def mark(own: Contacts) -> None:
            own.blocked = with_or_without(own.blocked, request.player, is_in=request.blocked)
            if len(own.blocked) > limits.BLOCKS:
                raise RefusedError(
                    ErrorCode.LIMIT_REACHED, Text("You have blocked as many players as you can.")
                )

        if request.blocked:
            await self.remove(visitor, request)
        await self._book.change(visitor.player.id, mark)
        return ok()

    async def settings(self, visitor: Visitor, request: requests.FriendSettings) -> dicts.Ok:
        def choose(own: Contacts) -> None:
            if request.appear_offline is not None:
                own.appears_offline = request.appear_offline
            if request.take_requests is not None:
                own.takes_requests = request.take_requests

        await self._book.change(visitor.player.id, choose)
        return ok()

    async def friends(self, visitor: Visitor, _: requests.AskFriends) -> dicts.Friends:
        own_id = visitor.player.id
        own = await self._book.of(own_id)
        unanswered = [each for each in own.heard if each not in own.added and own.listens_to(each)]
        theirs = await self._book.of_each([*own.added, *unanswered])
        friends = [each for each in own.added if own_id in theirs[each].added]
        online = await self._presence.online_among(
            [each for each in friends if not theirs[each].appears_offline]
        )
        named = await self._players.shown([*theirs, *own.blocked])

        def views(player_ids: Iterable[str]) -> list[dicts.Player]:
            return [named[each].view() for each in player_ids if each in named]

        in_order = sorted(
            views(friends), key=lambda each: (each["id"] not in online, each["name"].casefold())
        )
        return {
            "type": "friends",
            "friends": [{"player": each, "online": each["id"] in online} for each in in_order],
            "requests": views(each for each in reversed(unanswered) if own_id in theirs[each].added),
            "asked": views(each for each in own.added if each not in friends),
            "blocked": views(own.blocked),
            "appear_offline": own.appears_offline,
            "take_requests": own.takes_requests,
        }

    async def invite(self, visitor: Visitor, request: requests.InviteFriend) -> dicts.Ok:
        if request.player not in await self._book.friends_of(visitor.player.id):
            raise RefusedError(ErrorCode.NOT_ALLOWED, Text("That is only for friends."), field="player")
        item = Item("invitation", visitor.require_mirror().code, visitor.player.id)
        await self._inboxes.deliver(request.player, item, again_after_ms=MINUTE)
        return ok()

    async def data_of(self, player_id: str, after: str) -> DataItems:
        own = await self._book.of(player_id)
        if not after and own != Contacts():
            chosen = {"appear_offline": own.appears_offline, "take_requests": own.takes_requests}
            yield player_id, {"added": own.added, "declined": own.declined, "blocked": own.blocked, **chosen}
