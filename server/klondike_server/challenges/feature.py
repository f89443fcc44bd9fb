"""Challenges."""

from klondike_protocol import requests
from klondike_server.challenges import keys
from klondike_server.challenges.challenges import CHALLENGE, Challenges, is_challenge_id
from klondike_server.challenges.handlers import OPEN_CHALLENGES, ChallengeHandlers
from klondike_server.heats.attempts import Attempts
from klondike_server.play.limits import DEALS
from klondike_server.runtime.limits import Limit, Rate
from klondike_server.wiring.feature import Feature, Origin, Route
from klondike_server.wiring.senders import IN_ROOM, PLAYER, SEATED, Sender
from klondike_server.wiring.services import Services
from klondike_words import Text

_CHALLENGES = Rate(
    Text("Too many new challenges."),
    Limit("challenge_burst", 40, "Challenges that a player may make at once."),
    Limit("challenges_per_day", 100),
    period_s=86_400,
)


def declare(services: Services, attempts: Attempts) -> Feature:
    challenges = Challenges(services, attempts)
    handlers = ChallengeHandlers(services, challenges, attempts)
    party = Sender("one of its players", handlers.require_party)
    return Feature(
        offers=["challenges"],
        routes=[
            Route(requests.MakeChallenge, handlers.create, PLAYER, _CHALLENGES),
            Route(requests.AskChallenges, handlers.challenges, PLAYER),
            Route(requests.AskChallenge, handlers.read, party),
            Route(requests.JoinChallenge, handlers.join_challenge, party),
            Route(requests.DeclineChallenge, handlers.decline, party),
            Route(requests.Start, handlers.start, SEATED, DEALS, origin=CHALLENGE),
            Route(requests.Leave, handlers.leave, IN_ROOM, origin=CHALLENGE),
        ],
        origin=Origin(
            name=CHALLENGE,
            has_code=is_challenge_id,
            join=handlers.join,
            open_games=challenges.open_games,
            place_of=challenges.place_of,
            conclude=challenges.conclude,
        ),
        jobs={"challenge": challenges.tend},
        every_heartbeat=[handlers.beat],
        keys=keys.ALL,
        limits=[OPEN_CHALLENGES],
        on_deletion=challenges.forget,
        data={"challenges": handlers.data_of},
        on_stop=handlers.mirrors.close,
    )
