"""The parts of tournaments that a node has one of, and that the features above them share."""

from klondike_server.clubs.clubs import Clubs
from klondike_server.tournaments.pages import Pages
from klondike_server.tournaments.tables import Tables
from klondike_server.tournaments.tournaments import Tournaments
from klondike_server.wiring.services import Services


class TournamentParts:
    def __init__(self, services: Services, clubs: Clubs) -> None:
        self.tournaments = Tournaments(services, clubs)
        self.pages = Pages(services, clubs, self.tournaments, Tables(services))
