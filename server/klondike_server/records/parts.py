"""The parts of the records that a node has one of, and that the features above them share."""

from klondike_server.records.leaderboards import Leaderboards
from klondike_server.records.profiles import Profiles
from klondike_server.records.results import Results
from klondike_server.wiring.services import Services


class Records:
    def __init__(self, services: Services, replay_days: int | None) -> None:
        self.leaderboards = Leaderboards(services)
        self.results = Results(services, replay_days)
        self.profiles = Profiles(services)
