"""What a race's games count for."""

from functools import partial

from klondike_server.games.progress import Progress
from klondike_server.games.stored import StoredGame
from klondike_server.races import keys
from klondike_server.races.outcome import Outcome
from klondike_server.races.race import RACE
from klondike_server.races.rivalries import Rivalries
from klondike_server.races.room import Room
from klondike_server.races.rooms import Rooms
from klondike_server.records import history
from klondike_server.records.leaderboards import Leaderboard, Leaderboards
from klondike_server.records.results import Listing, Results
from klondike_server.runtime.changes import change_document
from klondike_server.runtime.lists import with_or_without
from klondike_server.wiring.services import Services


class RaceResults:
    def __init__(
        self,
        services: Services,
        rooms: Rooms,
        results: Results,
        leaderboards: Leaderboards,
        rivalries: Rivalries,
    ) -> None:
        self._store = services.store
        self._games = services.games
        self._calendar = services.calendar
        self._results = results
        self._leaderboards = leaderboards
        self._rivalries = rivalries
        self._rooms = rooms

    async def _listing(self, game: StoredGame, progress: Progress) -> Listing:
        leaderboards = []
        if game.deal.ranked and progress.time_ms is not None and not game.deal.easy:
            won_on = self._calendar.date_at(game.starts_at + progress.time_ms)
            leaderboards = [
                Leaderboard.of(kind, game.deal.rules.draw, game.player.bot, won_on)
                for kind in ("fastest", "fastest_week")
            ]
        counts = (game.is_ranked(progress) and progress.seq > 0) or game.rated or game.rated_race is not None
        if counts and not await self._has_room_for(game, progress, leaderboards):
            return Listing(leaderboards[1:], keep=False)  # a week's leaderboard is gone before the game is
        return Listing(leaderboards, keep=counts)

    async def _has_room_for(
        self, game: StoredGame, progress: Progress, leaderboards: list[Leaderboard]
    ) -> bool:
        if await history.has_room_for(self._store, game, progress):
            return True
        best = await self._leaderboards.best(leaderboards[0], game.player.id) if leaderboards else None
        return bool(leaderboards) and (best is None or progress.sort_key < best[1])

    async def count(self, game: StoredGame, progress: Progress) -> None:
        if game.origin == RACE:
            await self._results.count(game, progress, await self._listing(game, progress))
            await self._rivalries.count(game)

    async def revise(self, game: StoredGame, progress: Progress) -> None:
        if game.origin != RACE:
            return
        if game.place is None:  # the rest follows when its race ends
            await self._rooms.tend(game.code, lambda room: room.strike_in_play(game.id, game.struck))
            return
        await self._results.relist(game, progress, await self._listing(game, progress))
        await self._rooms.tend(game.code, partial(_show_hold, game, progress))
        if game.outcome and (outcome := await self._revised_outcome(game.outcome, game)):
            for finisher, place in zip(outcome.finishers, outcome.places(outcome.struck), strict=True):
                await self._games.change(finisher.key, partial(_set_place, place))
            await self._rooms.tend(game.code, lambda room: room.revise(outcome))
            await self._rivalries.revise(outcome)

    async def _revised_outcome(self, outcome_id: str, game: StoredGame) -> Outcome | None:
        def mark(outcome: Outcome) -> None:
            outcome.struck = with_or_without(outcome.struck, game.id, is_in=game.struck)

        return await change_document(self._store, Outcome, keys.outcome(outcome_id), mark)

    async def show_rating_changes(self, code: str, changes: dict[str, int | None]) -> None:
        def show(room: Room) -> None:
            for entry in room.race.entries.values() if room.race else ():
                entry.rating_change = changes.get(entry.game, entry.rating_change)

        await self._rooms.tend(code, show)

    async def place_of(self, game: StoredGame, _: Progress) -> int:
        if game.place is None:  # the race is still on, which a given seed allows
            race = (await self._rooms.read(game.code)).race
            if race and game.player.id in race.entries:
                return race.places(await self._rooms.progress_in(race))[game.player.id]
        return game.place or 1


def _show_hold(game: StoredGame, progress: Progress, room: Room) -> None:
    if (entry := room.entry_of(game.player.id)) and entry.game == game.id:
        entry.released = not progress.held


def _set_place(place: int, game: StoredGame) -> None:
    game.place = place
