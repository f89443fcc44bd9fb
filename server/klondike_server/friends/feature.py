"""Friends and the inbox."""

from klondike_protocol import requests
from klondike_server.friends import keys, limits
from klondike_server.friends.contacts import ContactBook
from klondike_server.friends.handlers import FriendHandlers
from klondike_server.friends.inbox import InboxHandlers
from klondike_server.friends.presence import Presence
from klondike_server.play.limits import DEALS
from klondike_server.players.inbox import INBOX_ITEMS
from klondike_server.races.race import RACE
from klondike_server.tournaments.tournaments import Tournaments
from klondike_server.wiring.feature import Feature, Route
from klondike_server.wiring.senders import PLAYER, SEATED
from klondike_server.wiring.services import Services


def declare(services: Services, tournaments: Tournaments) -> Feature:
    book, presence = ContactBook(services), Presence(services)
    friends, inbox = FriendHandlers(services, book, presence), InboxHandlers(services, book, tournaments)

    async def forget(player_id: str) -> None:
        await book.forget(player_id)
        await services.inboxes.forget(player_id)

    return Feature(
        offers=["friends", "inbox"],
        routes=[
            Route(requests.AddFriend, friends.add, PLAYER, limits.REQUESTS),
            Route(requests.RemoveFriend, friends.remove, PLAYER, DEALS),
            Route(requests.Block, friends.block, PLAYER, DEALS),
            Route(requests.FriendSettings, friends.settings, PLAYER, DEALS),
            Route(requests.AskFriends, friends.friends, PLAYER),
            Route(requests.InviteFriend, friends.invite, SEATED, limits.INVITATIONS, origin=RACE),
            Route(requests.AskInbox, inbox.inbox, PLAYER),
            Route(requests.ReadInbox, inbox.mark_read, PLAYER),
        ],
        every_heartbeat=[presence.note],
        keys=keys.ALL,
        limits=[limits.FRIENDS, limits.BLOCKS, INBOX_ITEMS],
        friends_of=book.friends_of,
        on_deletion=forget,
        data={"friends": friends.data_of, "inbox": inbox.data_of},
    )
