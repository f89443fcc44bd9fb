"""The parts of the records that a node has one of, and that the features above them share."""

from klondike_server.records.leaderboards import Leaderboards
from klondike_server.records.profiles import Profiles
from klondike_server.records.ratings import Ratings
from klondike_server.records.results import Results
from klondike_server.wiring.services import Services


class Records:
    def __init__(self, services: Services) -> None:
        self.leaderboards = Leaderboards(services)
        self.results = Results(services, self.leaderboards)
        self.ratings = Ratings(services, self.leaderboards)
        self.profiles = Profiles(services, self.leaderboards, self.ratings)
