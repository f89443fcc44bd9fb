"""Being connected."""

from klondike_protocol import requests
from klondike_server.api import limits
from klondike_server.api.conversation import Conversation
from klondike_server.net.server import HELLO_S
from klondike_server.play.declaration import Feature, Route
from klondike_server.play.senders import ANYONE, PLAYER
from klondike_server.play.services import Services
from klondike_server.runtime.throttle import CONNECTIONS_PER_ADDRESS, WRONG_CODES


def declare(services: Services, public_url: str | None, bugs_url: str | None) -> Feature:
    conversation = Conversation(services, public_url, bugs_url)
    return Feature(
        offers=["notices", "standings_changes"],
        routes=[
            Route(requests.Hello, conversation.hello, ANYONE),
            Route(requests.Ping, conversation.ping, ANYONE, is_light=True),
            Route(requests.AskGames, conversation.games, PLAYER),
            Route(requests.Join, conversation.join, PLAYER),
            Route(requests.StepOut, conversation.step_out, PLAYER, is_light=True),
        ],
        every_heartbeat=[services.directory.poll],
        limits=[
            HELLO_S,
            *limits.MESSAGES.limits,
            limits.HEAVY_REQUEST_COST,
            CONNECTIONS_PER_ADDRESS,
            *limits.IDENTITIES.limits,
            *WRONG_CODES.limits,
        ],
        on_stop=services.directory.close,
    )
