"""Playing a game, in any kind of room."""

from klondike_protocol import requests
from klondike_server.games import keys
from klondike_server.play import limits
from klondike_server.play.coach import Coach
from klondike_server.play.declaration import Feature, Route
from klondike_server.play.senders import IN_ROOM, PLAYER
from klondike_server.play.services import Services


def declare(services: Services) -> Feature:
    referee, coach = services.referee, Coach(services)
    return Feature(
        offers=["finish", "legal_moves", "hints", "review"],
        routes=[
            Route(requests.MakeMove, referee.move, IN_ROOM, is_light=True),
            Route(requests.Resign, referee.resign, IN_ROOM),
            Route(requests.AskHint, coach.hint, IN_ROOM, limits.HINTS),
            Route(requests.AskReview, coach.review, PLAYER, limits.REVIEWS),
        ],
        jobs={"result": services.follow_result, "revise": services.follow_revision},
        keys=keys.ALL,
        limits=[limits.MOVES_PER_GAME],
    )
