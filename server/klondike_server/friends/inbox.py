"""The inbox, in words."""

from klondike_protocol import dicts, requests
from klondike_server.friends.contacts import ContactBook
from klondike_server.play.presence import Visitor, ok
from klondike_server.players.inbox import Item
from klondike_server.players.player import Player
from klondike_server.tournaments.tournaments import Tournaments
from klondike_server.wiring.feature import DataItems
from klondike_server.wiring.services import Services
from klondike_words import Text


class InboxHandlers:
    def __init__(self, services: Services, book: ContactBook, tournaments: Tournaments) -> None:
        self._players = services.players
        self._inboxes = services.inboxes
        self._book, self._tournaments = book, tournaments

    async def inbox(self, visitor: Visitor, _: requests.AskInbox) -> dicts.Inbox:
        items = await self._shown_to(visitor.player.id)
        return {"type": "inbox", "items": items, "unread": sum(not each["read"] for each in items)}

    async def mark_read(self, visitor: Visitor, request: requests.ReadInbox) -> dicts.Ok:
        await self._inboxes.mark_read(visitor.player.id, request.items)
        return ok()

    async def data_of(self, player_id: str, after: str) -> DataItems:
        for item in sorted(await self._shown_to(player_id), key=lambda each: each["id"]):
            if item["id"] > after:
                yield item["id"], item

    async def _shown_to(self, player_id: str) -> list[dicts.InboxItem]:
        """What came from someone who is now deleted or blocked is left out, as is a request that was
        accepted.
        """
        if not (items := await self._inboxes.items(player_id)):
            return []
        contacts = await self._book.of(player_id)
        items = [item for item in items if not (item.kind == "friend_request" and item.by in contacts.added)]
        senders = {item.by for item in items if item.by} - set(contacts.blocked)
        named = await self._players.shown(senders)
        views = [
            await self._view(item, named.get(item.by)) for item in reversed(items) if item.by in ("", *named)
        ]
        return [view for view in views if view]

    async def _view(self, item: Item, sender: Player | None) -> dicts.InboxItem | None:
        if (message := await self._words(item, sender.name if sender else "")) is None:
            return None
        return {
            "id": item.id,
            "kind": item.kind,
            "at": item.at,
            "read": item.is_read,
            "message": message,
            "player": sender.view() if sender else None,
            "challenge": item.subject if item.kind in ("challenge", "challenge_result") else None,
            "tournament": item.subject if item.kind == "tournament" else None,
            "room": item.subject if item.kind == "invitation" else None,
        }

    async def _words(self, item: Item, name: str) -> Text | None:
        if item.decision:
            return item.decision.message
        if item.kind == "tournament":
            found = await self._tournaments.read(item.subject)
            if found is None:
                return None
            return Text("It is time for deal {deal} of {name}.", deal=item.number, name=found.terms.name)
        return {
            "challenge": Text("{name} has challenged you.", name=name),
            "challenge_result": Text("A challenge of yours is over. See how it went."),
            "friend_request": Text("{name} would like to be friends.", name=name),
            "new_friend": Text("You and {name} are now friends.", name=name),
            "invitation": Text("{name} invites you to race", name=name),
        }.get(item.kind)
