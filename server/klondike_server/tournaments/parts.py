"""The parts of tournaments that a node has one of, and that the features above them share."""

from klondike_server.clubs.clubs import Clubs
from klondike_server.heats.attempts import Attempts
from klondike_server.tournaments.pages import Pages
from klondike_server.tournaments.results import TournamentResults
from klondike_server.tournaments.roster import Roster
from klondike_server.tournaments.seasons import Seasons
from klondike_server.tournaments.tables import Tables
from klondike_server.tournaments.tournaments import Tournaments
from klondike_server.wiring.services import Services


class TournamentParts:
    def __init__(self, services: Services, clubs: Clubs, attempts: Attempts) -> None:
        self.clubs, self.attempts = clubs, attempts
        self.tournaments = Tournaments(services, clubs)
        self.tables = Tables(services)
        self.pages = Pages(services, clubs, self.tournaments, self.tables)
        self.seasons = Seasons(services, self.tournaments, self.tables)
        self.results = TournamentResults(services, self.tournaments, attempts)
        self.roster = Roster(services, clubs, self.tournaments, self.results)
