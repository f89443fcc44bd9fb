"""Playing a game, in any kind of room."""

from klondike_protocol import requests
from klondike_server.games import keys
from klondike_server.play import limits
from klondike_server.play.coach import Coach
from klondike_server.play.declaration import Feature, Route
from klondike_server.play.senders import IN_ROOM, PLAYER
from klondike_server.play.services import Services
from klondike_server.solving import keys as solving_keys


def declare(services: Services) -> Feature:
    referee, coach = services.referee, Coach(services)
    return Feature(
        offers=["finish", "legal_moves", "hints", "review", "waiting"],
        routes=[
            Route(requests.MakeMove, referee.move, IN_ROOM, is_light=True),
            Route(requests.Resign, referee.resign, IN_ROOM),
            Route(requests.AskHint, coach.hint, IN_ROOM, limits.HINTS),
            Route(requests.AskReview, coach.review, PLAYER, limits.REVIEWS),
        ],
        jobs={"result": services.follow_result, "revise": services.follow_revision},
        ahead=[services.dealer.restock],
        keys=[*keys.ALL, *solving_keys.ALL],
        limits=[limits.MOVES_PER_GAME],
    )
