"""The parts of race rooms that a node has one of, and that the features above them share."""

from klondike_server.races.chat import Chats
from klondike_server.races.mirrors import RaceMirrors
from klondike_server.races.name_copies import NameCopies
from klondike_server.races.rooms import Rooms
from klondike_server.races.seats import SeatIndex
from klondike_server.wiring.services import Services


class Races:
    def __init__(self, services: Services) -> None:
        self.rooms = Rooms(services)
        self.chats = Chats(services)
        self.mirrors = RaceMirrors(services, self.rooms, self.chats)
        self.name_copies = NameCopies(services, self.rooms, self.chats)
        self.seats = SeatIndex(services, self.rooms, self.name_copies)
