"""What a node hands to every feature."""

from klondike_server.games.games import Games
from klondike_server.play.directory import Directory
from klondike_server.play.referee import Referee
from klondike_server.players.credentials import Credentials
from klondike_server.players.players import Players
from klondike_server.runtime.background import Background
from klondike_server.runtime.calendar import Calendar
from klondike_server.runtime.clock import Clock
from klondike_server.runtime.heartbeats import Heartbeats
from klondike_server.runtime.jobs import JobRunner
from klondike_server.runtime.metrics import Metrics
from klondike_server.runtime.shared_throttle import SharedThrottle
from klondike_server.runtime.throttle import Throttle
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
    ) -> None:
        self.boards_need_sign_in = boards_need_sign_in
        self.store = store
        self.clock = clock
        self.calendar = calendar
        self.heartbeats = heartbeats
        self.node_id = heartbeats.node_id
        self.throttle = throttle
        self.shared_throttle = SharedThrottle(store, clock, throttle)
        self.metrics = Metrics()
        self.background = Background()
        self.jobs = JobRunner(store, clock, self.background, self.metrics)
        self.workers = Workers()
        self.dealer = Dealer(store, self.workers.deals, deal_stock)
        self.players = Players(store, clock)
        self.credentials = Credentials(store, clock, self.players)
        self.games = Games(store, clock, self.players)
        self.prover = Prover(self.workers.proofs)
        self.referee = Referee(store, self.prover)
        self.directory = Directory(store, clock, self.players, self.background)
        self.features = Features()

    async def follow_result(self, game_id: str) -> None:
        """The "result" job."""
        if found := await self.games.summary(game_id):
            await self.features.follow_result(*found)

    async def follow_revision(self, game_id: str) -> None:
        """The "revise" job."""
        if found := await self.games.summary(game_id):
            await self.features.follow_revision(*found)

    async def follow_rename(self, player_id: str) -> None:
        """The "rename" job."""
        if stored := await self.players.read(player_id):
            await self.features.follow_rename(stored.player)
