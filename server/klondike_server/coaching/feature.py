"""Hints, pars and reviews."""

from klondike_protocol import requests
from klondike_server.coaching import limits
from klondike_server.coaching.hints import Hints
from klondike_server.coaching.pars import Pars
from klondike_server.coaching.reviews import Reviews
from klondike_server.play.limits import HINTS
from klondike_server.solving import keys
from klondike_server.wiring.feature import Feature, Route
from klondike_server.wiring.senders import IN_ROOM, PLAYER
from klondike_server.wiring.services import Services


def declare(services: Services) -> Feature:
    return Feature(
        offers=["hints", "review", "lessons", "par", "waiting"],
        routes=[
            Route(requests.AskHint, Hints(services).hint, IN_ROOM, HINTS),
            Route(requests.AskReview, Reviews(services).review, PLAYER, limits.REVIEWS),
            Route(requests.AskPar, Pars(services).par, PLAYER, limits.PARS),
        ],
        ahead=[services.dealer.restock],
        keys=keys.ALL,
    )
