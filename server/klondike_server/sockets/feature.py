"""Being connected, and making moves in any kind of room."""

from klondike_protocol import requests
from klondike_server.net.server import HELLO_S
from klondike_server.play.limits import MOVES_PER_GAME
from klondike_server.play.outage_news import OutageNews
from klondike_server.runtime import budgets
from klondike_server.runtime.storage import NEW_GAMES
from klondike_server.runtime.throttle import CONNECTIONS_PER_ADDRESS, WRONG_CODES
from klondike_server.sockets import limits
from klondike_server.sockets.conversation import Conversation
from klondike_server.sockets.following import Following
from klondike_server.wiring.feature import Feature, Route
from klondike_server.wiring.senders import ANYONE, IN_ROOM, PLAYER
from klondike_server.wiring.services import Services


def declare(
    services: Services, following: Following, public_url: str | None, bugs_url: str | None
) -> Feature:
    conversation = Conversation(services, public_url, bugs_url)
    return Feature(
        offers=[
            "notices",
            "standings_changes",
            "lean_moves",
            "error_fields",
            "finish",
            "legal_moves",
            "credit",
            "outages",
            "follow",
            "languages",
            "redo",
        ],
        routes=[
            Route(requests.Hello, conversation.hello, ANYONE),
            Route(requests.Ping, conversation.ping, ANYONE, is_light=True),
            Route(requests.AskGames, conversation.games, PLAYER),
            Route(requests.Unfollow, following.unfollow, PLAYER, is_light=True),
            Route(requests.Join, conversation.join, PLAYER),
            Route(requests.StepOut, conversation.step_out, PLAYER, is_light=True),
            Route(requests.MakeMove, services.referee.move, IN_ROOM, is_light=True),
            Route(requests.Resign, services.referee.resign, IN_ROOM),
        ],
        every_heartbeat=[
            services.directory.poll,
            following.look,
            services.storage.measure,
            OutageNews(services.uptime, services.directory).tell,
        ],
        limits=[
            HELLO_S,
            limits.FOLLOWS,
            *limits.MESSAGES.limits,
            *budgets.LIMITS,
            CONNECTIONS_PER_ADDRESS,
            *limits.IDENTITIES.limits,
            *WRONG_CODES.limits,
            *NEW_GAMES.limits,
            MOVES_PER_GAME,
        ],
        on_stop=services.directory.close,
    )
