"""Statistics, and the calendar of dailies."""

from klondike_protocol import requests
from klondike_server.daily.days import Days
from klondike_server.habits.dailies import Dailies
from klondike_server.habits.stats import Stats
from klondike_server.races.limits import ROOMS_AND_RACES
from klondike_server.races.parts import Races
from klondike_server.records.leaderboards import Leaderboards
from klondike_server.wiring.feature import Feature, Route
from klondike_server.wiring.senders import PLAYER
from klondike_server.wiring.services import Services


def declare(services: Services, days: Days, races: Races, leaderboards: Leaderboards) -> Feature:
    dailies = Dailies(services, days, races, leaderboards)
    return Feature(
        offers=["stats", "make_ups", "spread"],
        routes=[
            Route(requests.AskStats, Stats(services).stats, PLAYER),
            Route(requests.AskMonth, dailies.month, PLAYER),
            Route(requests.AskSpread, dailies.spread, PLAYER),
            Route(requests.MakeUp, dailies.make_up, PLAYER, ROOMS_AND_RACES),
        ],
    )
