"""Leaderboards, ratings, profiles and replays."""

from functools import partial

from klondike_protocol import requests
from klondike_server.games import keys as game_keys
from klondike_server.games.progress import Progress
from klondike_server.games.stored import StoredGame
from klondike_server.records import keys, limits
from klondike_server.records.leaderboard_requests import LeaderboardRequests
from klondike_server.records.parts import Records
from klondike_server.records.released_ratings import finish_rating
from klondike_server.wiring.feature import Feature, Route
from klondike_server.wiring.senders import PLAYER, club_viewer
from klondike_server.wiring.services import Services


def declare(services: Services, records: Records) -> Feature:
    profiles, results, ratings = records.profiles, records.results, records.ratings
    leaderboards = LeaderboardRequests(services, records.leaderboards)

    async def rate_again(game: StoredGame, _: Progress) -> None:
        if game.rated_race:
            await ratings.rate(game.rated_race)

    async def forget(player_id: str) -> None:
        await results.forget(player_id)
        await ratings.forget(player_id)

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
            ),
            Route(requests.AskProfile, profiles.profile, PLAYER),
            Route(requests.AskRatingHistory, profiles.rating_history, PLAYER),
            Route(requests.AskHistory, profiles.history, PLAYER),
            Route(requests.AskReplay, profiles.replay, PLAYER),
        ],
        jobs={
            "result": services.follow_result,
            "revise": services.follow_revision,
            "rating": ratings.rate,
            "rate": partial(finish_rating, services, records.leaderboards),
        },
        every_heartbeat=[leaderboards.push],
        keys=[*game_keys.ALL, *keys.ALL],
        limits=[limits.KEPT_GAMES, limits.KEPT_MOVES, limits.PASSING_GAMES],
        on_revision=rate_again,
        on_rename=results.show_anew,
        on_deletion=forget,
        data={"games": profiles.all_games},
        on_stop=leaderboards.watched.close,
    )
