"""Webhooks."""

from collections.abc import Sequence

from klondike_protocol import requests
from klondike_server.clubs.clubs import Clubs
from klondike_server.clubs.senders import ClubSenders
from klondike_server.records.leaderboards import Leaderboards
from klondike_server.tournaments.parts import TournamentParts
from klondike_server.webhooks import keys, limits
from klondike_server.webhooks.announcements import Announcements
from klondike_server.webhooks.delivery import Delivery
from klondike_server.webhooks.handlers import WebhookHandlers
from klondike_server.webhooks.hooks import Hooks
from klondike_server.wiring.feature import Feature, Route
from klondike_server.wiring.services import Services


def declare(
    services: Services,
    clubs: Clubs,
    senders: ClubSenders,
    parts: TournamentParts,
    leaderboards: Leaderboards,
    hosts: Sequence[str],
    public_url: str | None,
    *,
    has_logo: bool,
) -> Feature:
    hooks = Hooks(services)
    announcements = Announcements(services, parts, hooks, leaderboards)
    handlers, delivery = (
        WebhookHandlers(hooks, announcements, hosts),
        Delivery(services, clubs, hooks, announcements, hosts, public_url, has_logo=has_logo),
    )
    clubs.on_deletion.append(hooks.forget_club)
    parts.tournaments.on_change.append(announcements.tournaments.follow)
    return Feature(
        offers=["webhooks"],
        routes=[
            Route(requests.AskWebhooks, handlers.webhooks, senders.admin),
            Route(requests.AddWebhook, handlers.add, senders.admin, limits.CHANGES),
            Route(requests.TryWebhook, handlers.try_out, senders.admin, limits.CHANGES),
            Route(requests.RemoveWebhook, handlers.remove, senders.admin),
        ],
        jobs={
            "webhook": delivery.deliver,
            "reminder": announcements.tournaments.remind,
            "club_daily": announcements.follow_daily,
        },
        keys=keys.ALL,
        limits=[limits.PER_CLUB, limits.WAITING],
    )
