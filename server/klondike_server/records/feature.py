"""Leaderboards, ratings, profiles and replays."""

from klondike_protocol import requests
from klondike_server.play.declaration import Feature, Route
from klondike_server.play.senders import PLAYER
from klondike_server.play.services import Services
from klondike_server.records import keys
from klondike_server.records.leaderboard_requests import LeaderboardRequests
from klondike_server.records.profiles import Profiles
from klondike_server.records.ratings import Ratings
from klondike_server.records.results import Results


def declare(services: Services) -> Feature:
    leaderboards, profiles, results = LeaderboardRequests(services), Profiles(services), Results(services)
    return Feature(
        offers=["leaderboards", "replays", "profiles"],
        routes=[
            Route(requests.AskLeaderboard, leaderboards.leaderboard, PLAYER),
            Route(requests.AskProfile, profiles.profile, PLAYER),
            Route(requests.AskReplay, profiles.replay, PLAYER),
        ],
        jobs={"rate": Ratings(services).rate},
        every_heartbeat=[leaderboards.push],
        keys=keys.ALL,
        on_rename=results.show_new_name,
        on_deletion=results.forget,
        data={"games": profiles.all_games},
        on_stop=leaderboards.audiences.close,
    )
