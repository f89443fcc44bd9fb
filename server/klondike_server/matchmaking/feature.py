"""Racing whoever else is there."""

from functools import partial

from klondike_protocol import requests
from klondike_server.matchmaking import keys, limits
from klondike_server.matchmaking.computers import Computers
from klondike_server.matchmaking.matches import Matches
from klondike_server.matchmaking.tickets import Tickets
from klondike_server.matchmaking.waiting_room import WAITING, WaitingRoom
from klondike_server.play.limits import DEALS
from klondike_server.races.consequences import FILL_RACE
from klondike_server.races.parts import Races
from klondike_server.wiring.feature import Feature, Route
from klondike_server.wiring.senders import IN_ROOM, PLAYER
from klondike_server.wiring.services import Services


def declare(services: Services, races: Races) -> Feature:
    tickets = Tickets(services)
    matches = Matches(services, races, tickets, Computers(services))
    room = WaitingRoom(services, races, tickets, matches)
    return Feature(
        offers=["quick_match"],
        routes=[
            Route(requests.QuickMatch, room.quick_match, PLAYER, DEALS),
            Route(requests.Leave, room.leave, IN_ROOM, origin=WAITING),
        ],
        jobs={"match": matches.make, FILL_RACE: matches.fill},
        every_heartbeat=[room.beat],
        keys=keys.ALL,
        limits=[limits.SEATS, limits.LONGEST_WAIT_S],
        on_deletion=partial(tickets.cancel, applies=lambda _: True),
        on_stop=room.subscriptions.close,
    )
