"""Open rooms, races to watch, and today's leaders."""

from klondike_protocol import requests
from klondike_server.live import keys, limits
from klondike_server.live.overview import Overview
from klondike_server.live.pulses import Pulses
from klondike_server.races.parts import Races
from klondike_server.records.leaderboards import Leaderboards
from klondike_server.wiring.feature import Feature, Route
from klondike_server.wiring.senders import PLAYER
from klondike_server.wiring.services import Services


def declare(services: Services, races: Races, leaderboards: Leaderboards) -> Feature:
    pulses = Pulses(services, races)
    overview = Overview(services, races, pulses, leaderboards)
    return Feature(
        offers=["live"],
        routes=[Route(requests.AskLive, overview.live, PLAYER, shared=overview.shared)],
        every_heartbeat=[pulses.send, overview.expire],
        keys=keys.ALL,
        limits=[limits.ROOMS_SHOWN],
    )
