"""The features of a node."""

from klondike_server.app import formats
from klondike_server.app.settings import Settings
from klondike_server.clubs import feature as clubs
from klondike_server.clubs.clubs import Clubs
from klondike_server.coaching import feature as coaching
from klondike_server.daily import feature as daily
from klondike_server.discussion import feature as discussion
from klondike_server.heats import feature as heats
from klondike_server.identity import feature as identity
from klondike_server.live import feature as live
from klondike_server.matchmaking import feature as matchmaking
from klondike_server.moderation import feature as moderation
from klondike_server.moderation.words import read_words
from klondike_server.previews import feature as previews
from klondike_server.races import feature as races
from klondike_server.races.parts import Races
from klondike_server.read_api import feature as read_api
from klondike_server.records import feature as records
from klondike_server.runtime.calendar import Calendar
from klondike_server.runtime.clock import Clock, StoreClock
from klondike_server.runtime.heartbeats import Heartbeats
from klondike_server.runtime.throttle import Throttle
from klondike_server.signin import feature as signin
from klondike_server.sockets import feature as sockets
from klondike_server.streams import feature as streams
from klondike_server.tournaments import feature as tournaments
from klondike_server.tournaments.parts import TournamentParts
from klondike_server.webhooks import feature as webhooks
from klondike_server.wiring.services import Services


def assemble(settings: Settings, clock: Clock | None = None, *, exclusive: bool = True) -> Services:
    """Build the services and the features on them. Nothing is opened or started."""
    store = settings.store(exclusive=exclusive)
    clock = clock or StoreClock(store)
    services = Services(
        store,
        clock,
        Calendar(clock, settings.timezone),
        Heartbeats(store, settings.heartbeat_s, formats.current()),
        Throttle(enabled=not settings.no_rate_limits),
        boards_need_sign_in=settings.boards_need_sign_in,
        deal_stock=settings.deal_stock,
    )
    race_parts, club_store = Races(services), Clubs(services)
    tournament_parts = TournamentParts(services, club_store)
    services.features += [
        sockets.declare(services, settings.public_url, settings.bugs_url),
        identity.declare(services),
        signin.declare(services, settings, settings.public_url),
        coaching.declare(services),
        records.declare(services),
        heats.declare(services),
        daily.declare(services),
        races.declare(services, race_parts),
        matchmaking.declare(services, race_parts),
        live.declare(services, race_parts),
        discussion.declare(services, needs_sign_in=settings.has_provider),
        clubs.declare(services, club_store, race_parts),
        tournaments.declare(
            services, club_store, tournament_parts, settings.public_url, has_sign_in=settings.has_provider
        ),
        streams.declare(services, race_parts, club_store, tournament_parts),
        webhooks.declare(services, club_store, tournament_parts, settings.webhook_hosts, settings.public_url),
        read_api.declare(services),
        previews.declare(services, race_parts),
        moderation.declare(services, read_words(settings.blocked_words) if settings.blocked_words else ()),
    ]
    return services
