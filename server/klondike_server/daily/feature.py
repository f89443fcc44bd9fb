"""The daily challenge."""

from klondike_protocol import requests
from klondike_server.daily import keys
from klondike_server.daily.days import DAILY, Days, is_daily_code
from klondike_server.daily.handlers import DailyHandlers
from klondike_server.daily.mirrors import DailyMirrors
from klondike_server.daily.results import DailyResults
from klondike_server.heats.attempts import Attempts
from klondike_server.play.limits import DEALS
from klondike_server.records.parts import Records
from klondike_server.wiring.feature import Feature, Origin, Route
from klondike_server.wiring.senders import IN_ROOM, PLAYER, SEATED
from klondike_server.wiring.services import Services


def declare(services: Services, days: Days, attempts: Attempts, records: Records) -> Feature:
    results = DailyResults(services, attempts, records.leaderboards)
    mirrors = DailyMirrors(services, days, attempts)
    daily = DailyHandlers(services, days, results, mirrors, attempts, records.leaderboards)
    return Feature(
        offers=["daily"],
        routes=[
            Route(requests.JoinDaily, daily.join_daily, PLAYER),
            Route(requests.AskDaily, daily.daily, PLAYER),
            Route(requests.AskArchive, daily.archive, PLAYER),
            Route(requests.Start, daily.start, SEATED, DEALS, origin=DAILY),
            Route(requests.Leave, daily.leave, IN_ROOM, origin=DAILY),
        ],
        origin=Origin(
            name=DAILY,
            has_code=is_daily_code,
            join=daily.join,
            open_games=results.open_games,
            place_of=results.place_of,
            conclude=results.conclude,
        ),
        every_heartbeat=[mirrors.beat],
        ahead=[days.prepare],
        keys=keys.ALL,
        on_revision=results.revise,
        on_rename=results.show_new_name,
        on_deletion=results.forget,
        on_stop=mirrors.close,
    )
