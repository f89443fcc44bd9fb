"""What a node hands to every feature."""

from pathlib import Path

from klondike_server.database.database import Database
from klondike_server.games.games import Games
from klondike_server.play.directory import Directory
from klondike_server.play.referee import Referee
from klondike_server.players.credentials import Credentials
from klondike_server.players.door import Door
from klondike_server.players.inbox import Inboxes
from klondike_server.players.players import Players
from klondike_server.players.policy import Policy
from klondike_server.runtime.background import Background
from klondike_server.runtime.budgets import Budgets
from klondike_server.runtime.calendar import Calendar
from klondike_server.runtime.clock import Clock
from klondike_server.runtime.heartbeats import Heartbeats
from klondike_server.runtime.jobs import JobRunner
from klondike_server.runtime.metrics import Metrics
from klondike_server.runtime.shared_throttle import SharedThrottle
from klondike_server.runtime.site_state import SiteState
from klondike_server.runtime.storage import Storage
from klondike_server.runtime.throttle import Throttle
from klondike_server.runtime.uptime import Uptime
from klondike_server.solving.dealer import Dealer
from klondike_server.solving.prover import Prover
from klondike_server.solving.workers import Workers
from klondike_server.store import Store
from klondike_server.wiring.feature import Features


class Services:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        calendar: Calendar,
        heartbeats: Heartbeats,
        throttle: Throttle,
        *,
        boards_need_sign_in: bool,
        deal_stock: int,
        live_folder: Path | None,
        least_free_mb: int,
        credit_cap_ms: int,
        policy: Policy,
        site_name: str,
    ) -> None:
        self.boards_need_sign_in = boards_need_sign_in
        self.policy, self.site_name = policy, site_name
        self.store = store
        self.state = SiteState(store)
        self.clock = clock
        self.uptime = Uptime(store, clock)
        self.calendar = calendar
        self.heartbeats = heartbeats
        self.node_id = heartbeats.node_id
        self.throttle = throttle
        self.shared_throttle = SharedThrottle(store, clock, throttle)
        self.budgets = Budgets(enabled=throttle.enabled)
        self.database = Database()
        self.storage = Storage(self.database, self.shared_throttle, self.state, live_folder, least_free_mb)
        self.metrics = Metrics()
        self.background = Background()
        self.jobs = JobRunner(store, clock, self.background, self.metrics)
        self.workers = Workers()
        self.dealer = Dealer(store, self.workers.deals, deal_stock)
        self.players = Players(store, clock, policy)
        self.credentials = Credentials(store, clock, self.players)
        self.door = Door(store, clock, self.credentials, policy, self.state)
        self.inboxes = Inboxes(store, clock)
        self.games = Games(store, self.database, self.uptime, self.players)
        self.prover = Prover(self.workers.proofs)
        self.referee = Referee(store, self.prover, credit_cap_ms)
        self.directory = Directory(store, clock, self.players, self.background)
        self.features = Features()

    async def follow_rename(self, player_id: str) -> None:
        """The "rename" job."""
        if stored := await self.players.read(player_id):
            await self.features.follow_rename(stored.player)
