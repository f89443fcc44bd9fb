"""Talking about a daily, once it is revealed."""

from klondike_protocol import requests
from klondike_server.daily.days import Days
from klondike_server.discussion import keys, limits
from klondike_server.discussion.comments import Comments
from klondike_server.discussion.handlers import DiscussionHandlers
from klondike_server.wiring.feature import Feature, Route
from klondike_server.wiring.senders import PLAYER, Sender
from klondike_server.wiring.services import Services


def declare(services: Services, comments: Comments, days: Days, *, needs_sign_in: bool) -> Feature:
    handlers = DiscussionHandlers(services, comments, days, needs_sign_in=needs_sign_in)
    commenter = Sender("a player who has signed in or, with no sign-in, any", handlers.require_commenter)
    return Feature(
        offers=["comments"],
        routes=[
            Route(requests.AskComments, handlers.comments, PLAYER),
            Route(requests.PostComment, handlers.post, commenter, limits.COMMENTS, speech="text"),
            Route(requests.DeleteComment, handlers.delete, Sender("its author", handlers.require_author)),
        ],
        keys=keys.ALL,
        limits=[limits.PER_DAILY, limits.PER_PLAYER_AND_DAILY, limits.PER_PLAYER],
        on_deletion=comments.forget,
        data={"comments": comments.data_of},
    )
