"""What a race's games count for."""

from klondike_server.games.progress import Progress
from klondike_server.games.stored import StoredGame
from klondike_server.play.services import Services
from klondike_server.races.race import RACE
from klondike_server.races.rooms import Rooms
from klondike_server.records.leaderboards import Leaderboard
from klondike_server.records.results import Results


class RaceResults:
    def __init__(self, services: Services, rooms: Rooms) -> None:
        self._calendar = services.calendar
        self._results = Results(services)
        self._rooms = rooms

    async def count(self, game: StoredGame, progress: Progress) -> None:
        if game.origin != RACE:
            return
        leaderboards = []
        if game.is_ranked(progress) and progress.time_ms is not None and not game.deal.easy:
            won_on = self._calendar.date_at(game.starts_at + progress.time_ms)
            leaderboards = [
                Leaderboard.of(kind, game.deal.rules.draw, game.player.bot, won_on)
                for kind in ("fastest", "fastest_week")
            ]
        await self._results.count(game, progress, leaderboards, keep=bool(leaderboards) or game.rated)

    async def place_of(self, game: StoredGame, _: Progress) -> int:
        if game.place is None:  # the race is still on, which a given seed allows
            race = (await self._rooms.read(game.code)).race
            if race and game.player.id in race.entries:
                return race.places(await self._rooms.progress_in(race))[game.player.id]
        return game.place or 1
