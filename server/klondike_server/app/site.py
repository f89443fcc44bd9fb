"""The whole site, wired once."""

from klondike_server.app import formats
from klondike_server.app.settings import Settings
from klondike_server.clubs import feature as clubs
from klondike_server.clubs.clubs import Clubs
from klondike_server.clubs.senders import ClubSenders
from klondike_server.coaching import feature as coaching
from klondike_server.daily import feature as daily
from klondike_server.daily.days import Days
from klondike_server.discussion import feature as discussion
from klondike_server.discussion.comments import Comments
from klondike_server.heats import feature as heats
from klondike_server.heats.attempts import Attempts
from klondike_server.identity import feature as identity
from klondike_server.live import feature as live
from klondike_server.matchmaking import feature as matchmaking
from klondike_server.moderation import feature as moderation
from klondike_server.moderation.actions import Actions
from klondike_server.moderation.effects import Effects
from klondike_server.moderation.reports import Reports
from klondike_server.moderation.words import read_words
from klondike_server.previews import feature as previews
from klondike_server.races import feature as races
from klondike_server.races.parts import Races
from klondike_server.read_api import feature as read_api
from klondike_server.records import feature as records
from klondike_server.records.parts import Records
from klondike_server.runtime.calendar import Calendar
from klondike_server.runtime.clock import Clock, StoreClock
from klondike_server.runtime.heartbeats import Heartbeats
from klondike_server.runtime.throttle import Throttle
from klondike_server.signin import feature as signin
from klondike_server.signin.logins import Logins
from klondike_server.sockets import feature as sockets
from klondike_server.streams import feature as streams
from klondike_server.tournaments import feature as tournaments
from klondike_server.tournaments.parts import TournamentParts
from klondike_server.webhooks import feature as webhooks
from klondike_server.wiring.feature import Feature
from klondike_server.wiring.reader import Reader
from klondike_server.wiring.services import Services


class Site:
    """Each part is built here, and handed to the features that need it. Nothing is opened or started."""

    def __init__(self, settings: Settings, clock: Clock | None = None, *, exclusive: bool = True) -> None:
        store = settings.store(exclusive=exclusive)
        clock = clock or StoreClock(store)
        self.services = services = Services(
            store,
            clock,
            Calendar(clock, settings.timezone),
            Heartbeats(store, settings.heartbeat_s, formats.current()),
            Throttle(enabled=not settings.no_rate_limits),
            boards_need_sign_in=settings.boards_need_sign_in,
            deal_stock=settings.deal_stock,
        )
        self.logins = Logins(services)
        self.records = Records(services)
        self.attempts = Attempts(services)
        self.days = Days(services)
        self.races = Races(services)
        self.comments = Comments(services)
        self.clubs = Clubs(services)
        self.tournaments = TournamentParts(services, self.clubs)
        self.reports = Reports(services, self.races, self.clubs, self.comments)
        effects = Effects(services, self.races, self.comments, self.reports)
        self.actions = Actions(services, self.reports, self.comments, effects)
        services.features += self._features(settings)

    def _features(self, settings: Settings) -> list[Feature]:
        services, url, leaderboards = self.services, settings.public_url, self.records.leaderboards
        club_senders = ClubSenders(self.clubs, services.shared_throttle)
        reader = Reader(services)
        blocked_words = read_words(settings.blocked_words) if settings.blocked_words else ()
        return [
            sockets.declare(services, url, settings.bugs_url),
            identity.declare(services, self.records.profiles),
            signin.declare(services, self.logins, settings, url),
            coaching.declare(services),
            records.declare(services, self.records),
            heats.declare(self.attempts),
            daily.declare(services, self.days, self.attempts, self.records),
            races.declare(services, self.races, self.records),
            matchmaking.declare(services, self.races),
            live.declare(services, self.races, leaderboards),
            discussion.declare(services, self.comments, self.days, needs_sign_in=settings.has_provider),
            clubs.declare(services, self.clubs, club_senders, self.races),
            tournaments.declare(
                services,
                self.clubs,
                self.tournaments,
                self.attempts,
                self.records,
                url,
                has_sign_in=settings.has_provider,
            ),
            streams.declare(services, self.races, self.clubs, self.tournaments),
            webhooks.declare(
                services,
                self.clubs,
                club_senders,
                self.tournaments,
                leaderboards,
                settings.webhook_hosts,
                url,
            ),
            read_api.declare(services, reader),
            previews.declare(services, self.races, reader),
            moderation.declare(services, self.reports, self.actions, blocked_words),
        ]
