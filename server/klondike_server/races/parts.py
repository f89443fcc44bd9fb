"""The parts of race rooms that a node has one of, and that the features above them share."""

from klondike_server.play.services import Services
from klondike_server.races.mirrors import RaceMirrors
from klondike_server.races.rooms import Rooms
from klondike_server.races.seats import SeatIndex
from klondike_server.races.traces import Traces


class Races:
    def __init__(self, services: Services) -> None:
        self.rooms = Rooms(services)
        self.mirrors = RaceMirrors(services, self.rooms)
        self.traces = Traces(services, self.rooms)
        self.seats = SeatIndex(services, self.rooms, self.traces)
