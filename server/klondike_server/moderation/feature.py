"""Keeping a server civil, and its leaderboards honest."""

from collections.abc import Sequence

from klondike_protocol import requests
from klondike_server.moderation import keys, limits
from klondike_server.moderation.actions import Actions
from klondike_server.moderation.cases import Cases
from klondike_server.moderation.handlers import MODERATOR, ModerationHandlers
from klondike_server.moderation.held_wins import HeldWinWatch
from klondike_server.moderation.mutes import Mutes
from klondike_server.moderation.reports import Reports
from klondike_server.moderation.words import BlockedWords
from klondike_server.wiring.feature import Feature, Route
from klondike_server.wiring.senders import PLAYER
from klondike_server.wiring.services import Services


def declare(
    services: Services, reports: Reports, actions: Actions, cases: Cases, blocked_words: Sequence[str]
) -> Feature:
    mutes = Mutes(services)
    handlers = ModerationHandlers(services, reports, actions, cases)

    async def forget(player_id: str) -> None:
        await reports.forget(player_id)
        await actions.forget(player_id)
        await services.door.forget(player_id)

    return Feature(
        offers=["mutes", "reports", "moderation"],
        routes=[
            Route(requests.Mute, mutes.mute, PLAYER, limits.MUTES),
            Route(requests.AskMutes, mutes.mutes, PLAYER),
            Route(requests.MakeReport, reports.report, PLAYER, limits.REPORTS),
            Route(requests.AskModeration, handlers.lists, MODERATOR),
            Route(requests.Moderate, handlers.moderate, MODERATOR, limits.ACTIONS),
            Route(requests.AskRun, handlers.run, MODERATOR),
            Route(requests.PauseGuests, handlers.pause_guests, MODERATOR, limits.ACTIONS),
            Route(requests.UndoAction, handlers.undo, MODERATOR, limits.ACTIONS),
        ],
        jobs={"action": actions.carry_out},
        every_heartbeat=[HeldWinWatch(services).look],
        keys=keys.ALL,
        limits=[limits.MUTES_PER_PLAYER],
        is_blocked=BlockedWords(blocked_words).are_in if blocked_words else None,
        on_deletion=forget,
        data={"moderation": handlers.data_of},
    )
