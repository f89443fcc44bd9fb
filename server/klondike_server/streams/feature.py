"""A view for streams."""

from klondike_protocol import requests
from klondike_server.play.limits import DEALS
from klondike_server.races.parts import Races
from klondike_server.streams import keys
from klondike_server.streams.handlers import Streams
from klondike_server.streams.links import PER_ROOM
from klondike_server.tournaments.parts import TournamentParts
from klondike_server.wiring.feature import Feature, Route
from klondike_server.wiring.senders import PLAYER, Sender
from klondike_server.wiring.services import Services


def declare(services: Services, races: Races, parts: TournamentParts) -> Feature:
    streams = Streams(services, races, parts)
    streamer = Sender(
        "a seated player, or whoever can see the tournament; in a private club, an admin",
        streams.require_streamer,
    )
    return Feature(
        offers=["streams"],
        routes=[
            Route(requests.AskStreamLink, streams.link, streamer, DEALS),
            Route(requests.AskStreamLinks, streams.links, streamer),
            Route(requests.RevokeStream, streams.revoke, streamer, DEALS),
            Route(requests.AskStream, streams.stream, PLAYER),
        ],
        keys=keys.ALL,
        limits=[PER_ROOM],
    )
