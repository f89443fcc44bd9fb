"""Leaderboards, ratings, profiles and replays."""

from klondike_protocol import requests
from klondike_server.games import keys as game_keys
from klondike_server.records import limits
from klondike_server.records.leaderboard_requests import LeaderboardRequests
from klondike_server.records.parts import Records
from klondike_server.wiring.feature import Feature, Route
from klondike_server.wiring.senders import PLAYER, club_viewer
from klondike_server.wiring.services import Services


def declare(services: Services, records: Records) -> Feature:
    profiles, results = records.profiles, records.results
    leaderboards = LeaderboardRequests(services, records.leaderboards)
    return Feature(
        offers=[
            "leaderboards",
            "replays",
            "profiles",
            "history",
            "rating_history",
            *(["boards_need_sign_in"] if services.boards_need_sign_in else []),
        ],
        routes=[
            Route(
                requests.AskLeaderboard,
                leaderboards.leaderboard,
                club_viewer(services.features.membership_of),
                shared=leaderboards.shared,
            ),
            Route(requests.AskProfile, profiles.profile, PLAYER),
            Route(requests.AskRatingHistory, profiles.rating_history, PLAYER),
            Route(requests.AskHistory, profiles.history, PLAYER),
            Route(requests.AskReplay, profiles.replay, PLAYER),
        ],
        every_heartbeat=[results.drop_old_replays],
        keys=game_keys.ALL,
        limits=[limits.KEPT_MOVES],
        on_rename=results.show_anew,
        on_deletion=results.forget,
        data={"games": profiles.all_games, "rivals": profiles.rivals},
    )
