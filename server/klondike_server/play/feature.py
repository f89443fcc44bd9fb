"""Playing a game, in any kind of room."""

from klondike_protocol import requests
from klondike_server.games import keys
from klondike_server.play import limits
from klondike_server.play.coach import Coach
from klondike_server.play.declaration import Feature, Route
from klondike_server.play.pars import Pars
from klondike_server.play.reviews import Reviews
from klondike_server.play.senders import IN_ROOM, PLAYER
from klondike_server.play.services import Services
from klondike_server.solving import keys as solving_keys


def declare(services: Services) -> Feature:
    referee = services.referee
    return Feature(
        offers=["finish", "legal_moves", "hints", "review", "lessons", "par", "waiting"],
        routes=[
            Route(requests.MakeMove, referee.move, IN_ROOM, is_light=True),
            Route(requests.Resign, referee.resign, IN_ROOM),
            Route(requests.AskHint, Coach(services).hint, IN_ROOM, limits.HINTS),
            Route(requests.AskReview, Reviews(services).review, PLAYER, limits.REVIEWS),
            Route(requests.AskPar, Pars(services).par, PLAYER, limits.PARS),
        ],
        jobs={"result": services.follow_result, "revise": services.follow_revision},
        ahead=[services.dealer.restock],
        keys=[*keys.ALL, *solving_keys.ALL],
        limits=[limits.MOVES_PER_GAME],
    )
