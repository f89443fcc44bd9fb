"""The whole site, wired once."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from klondike_server.app import formats
from klondike_server.app.pairing import Pairing
from klondike_server.app.settings import Settings
from klondike_server.challenges import feature as challenges
from klondike_server.clubs import feature as clubs
from klondike_server.clubs.clubs import Clubs
from klondike_server.clubs.senders import ClubSenders
from klondike_server.coaching import feature as coaching
from klondike_server.console import feature as console
from klondike_server.console.console import Console
from klondike_server.daily import feature as daily
from klondike_server.daily.days import Days
from klondike_server.discussion import feature as discussion
from klondike_server.discussion.comments import Comments
from klondike_server.friends import feature as friends
from klondike_server.habits import feature as habits
from klondike_server.heats import feature as heats
from klondike_server.heats.attempts import Attempts
from klondike_server.identity import feature as identity
from klondike_server.live import feature as live
from klondike_server.matchmaking import feature as matchmaking
from klondike_server.moderation import feature as moderation
from klondike_server.moderation.actions import Actions
from klondike_server.moderation.cases import Cases
from klondike_server.moderation.effects import Effects
from klondike_server.moderation.reports import Reports
from klondike_server.moderation.words import read_words
from klondike_server.players.policy import Policy
from klondike_server.previews import feature as previews
from klondike_server.races import feature as races
from klondike_server.races.parts import Races
from klondike_server.read_api import feature as read_api
from klondike_server.records import feature as records
from klondike_server.records.parts import Records
from klondike_server.runtime import keys
from klondike_server.runtime.calendar import Calendar
from klondike_server.runtime.clock import Clock, StoreClock
from klondike_server.runtime.heartbeats import Heartbeats
from klondike_server.runtime.throttle import Throttle
from klondike_server.signin import feature as signin
from klondike_server.signin.logins import Logins
from klondike_server.sockets import feature as sockets
from klondike_server.sockets.following import Following
from klondike_server.store import StoreSetupError
from klondike_server.streams import feature as streams
from klondike_server.tournaments import feature as tournaments
from klondike_server.tournaments.parts import TournamentParts
from klondike_server.webhooks import feature as webhooks
from klondike_server.website.branding import Brand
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
            Calendar(store, clock, settings.timezone),
            Heartbeats(store, settings.heartbeat_s, formats.current()),
            Throttle(enabled=not settings.no_rate_limits),
            boards_need_sign_in=settings.boards_need_sign_in,
            deal_stock=settings.deal_stock,
            live_folder=None if settings.redis else settings.data_dir.expanduser(),
            least_free_mb=settings.least_free_mb,
            credit_cap_ms=settings.credit_cap_ms,
            policy=Policy(settings.access == "members", settings.chat, settings.trust_new_guests),
            site_name=settings.site_name,
        )
        self.public_url = settings.public_url
        self.brand = Brand.read(settings.site_name, settings.site_logo, settings.site_pages)
        self.pairing = Pairing(settings, store, services.database)
        self.following = Following()
        self.logins = Logins(services)
        self.records = Records(services, settings.replay_days)
        self.attempts = Attempts(services, self.records.results)
        self.days = Days(services)
        self.races = Races(services)
        self.comments = Comments(services)
        self.clubs = Clubs(services)
        self.tournaments = TournamentParts(services, self.clubs, self.attempts)
        self.reports = Reports(services, self.races, self.tournaments, self.comments)
        effects = Effects(services, self.races, self.comments, self.reports, self.records.results)
        self.actions = Actions(services, self.reports, self.comments, effects)
        self.cases = Cases(services, self.reports, self.actions)
        self.console = Console(services, self.actions, self.reports, self.cases, settings.public_url)
        services.features += self._features(settings)

    @asynccontextmanager
    async def opened(self, *, needs_database: bool = False) -> AsyncIterator[None]:
        """Open the live store alone, and see that this version can read it."""
        store = self.services.store
        if needs_database:
            self.pairing.require_a_lasting_place()
        await store.open()
        try:
            await formats.check_store(store)
            yield
        finally:
            await self.services.database.close()
            await store.close()

    async def make_current(self, *, database_may_be_down: bool = False) -> None:
        """Open the database too, and migrate whatever is of an older format."""
        store = self.services.store
        if await store.get(keys.importing()):
            raise StoreSetupError(f"An import into {store.description} did not finish. Run it again.")
        is_current = await formats.format_in(store) == formats.current()
        await self.pairing.open(may_be_down=database_may_be_down and is_current)
        await formats.upgrade(self.services)

    def _features(self, settings: Settings) -> list[Feature]:
        services, url, leaderboards = self.services, settings.public_url, self.records.leaderboards
        club_senders = ClubSenders(self.clubs, services.shared_throttle)
        reader = Reader(services)
        blocked_words = read_words(settings.blocked_words) if settings.blocked_words else ()
        return [
            sockets.declare(services, self.following, url, settings.bugs_url),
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
                services, self.tournaments, self.races, url, has_sign_in=settings.has_provider
            ),
            friends.declare(services, self.tournaments.tournaments),
            challenges.declare(services, self.attempts),
            habits.declare(services, self.days, self.races, leaderboards),
            streams.declare(services, self.races, self.tournaments),
            webhooks.declare(
                services,
                self.clubs,
                club_senders,
                self.tournaments,
                leaderboards,
                settings.webhook_hosts,
                url,
                has_logo=bool(self.brand.icons),
            ),
            read_api.declare(services, reader, self.records.profiles),
            previews.declare(services, self.races, reader, self.brand.icons.get(192)),
            moderation.declare(services, self.reports, self.actions, self.cases, blocked_words),
            console.declare(services, self.console),
        ]
