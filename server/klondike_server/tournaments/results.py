"""What a tournament's games count for."""

from klondike_protocol import dicts
from klondike_server.games.progress import Progress
from klondike_server.games.stored import StoredGame
from klondike_server.heats.attempts import Attempts
from klondike_server.players.player import Player
from klondike_server.records import history
from klondike_server.records.results import Listing, Results
from klondike_server.store import ops
from klondike_server.tournaments import keys
from klondike_server.tournaments.tournament import TOURNAMENT, Tournament
from klondike_server.tournaments.tournaments import Tournaments, revised, tend_at
from klondike_server.wiring.services import Services


class TournamentResults:
    def __init__(
        self, services: Services, tournaments: Tournaments, attempts: Attempts, results: Results
    ) -> None:
        self._store = services.store
        self._clock = services.clock
        self._tournaments = tournaments
        self._attempts = attempts
        self._results = results

    async def record(self, game: StoredGame, progress: Progress) -> None:
        """Give a game that is over its place in its deal, unless it has no move or is struck."""
        key, results = keys.tournament(game.code), keys.results(game.code, str(game.heat))
        member, counts = f"{game.player.id} {game.id}", progress.seq and not game.struck
        if await self._store.get(key):  # else it went with its club
            await self._store.commit(
                [
                    ops.rank(results, member, progress.sort_key) if counts else ops.unrank(results, member),
                    ops.unrank(keys.playing(game.code, str(game.heat)), game.player.id),
                    revised(game.code),
                    tend_at(game.code, self._clock.now(), "result"),
                ]
            )

    async def _listing(self, game: StoredGame, progress: Progress) -> Listing:
        return Listing([], keep=progress.seq > 0 and await history.has_room_for(self._store, game, progress))

    async def count(self, game: StoredGame, progress: Progress) -> None:
        if game.origin != TOURNAMENT:
            return
        await self.record(game, progress)
        if player := await self._results.count(game, progress, await self._listing(game, progress)):
            await self._attempts.announce_ending(player, game, progress, is_listed=not game.struck)

    async def revise(self, game: StoredGame, progress: Progress) -> None:
        if game.origin == TOURNAMENT:
            await self.record(game, progress)
            await self._results.relist(game, progress, await self._listing(game, progress))
            await self._attempts.relist(game, progress, is_listed=not game.struck)

    async def place_of(self, game: StoredGame, progress: Progress) -> int:
        below = progress.sort_key if progress.seq and not game.struck else None
        return await self._store.count(keys.results(game.code, str(game.heat)), below) + 1

    async def open_games(self, player_id: str) -> list[dicts.OpenGame]:
        now = self._clock.now()
        heats = [each.heat(each.stage(now)[0]) for each in await self._tournaments.unfinished_of(player_id)]
        return [game for heat in heats if (game := await self._attempts.open_game(player_id, heat.name))]

    async def show_new_name(self, player: Player) -> None:
        for tournament in await self._tournaments.unfinished_of(player.id):
            await self._attempts.show_anew(tournament.id)
            await self._store.commit([revised(tournament.id)])

    async def forget(self, player_id: str) -> None:
        """Their results stay, under no name, so that nobody else's points change."""

        def disown(tournament: Tournament) -> None:
            tournament.organiser = None

        for tournament in await self._tournaments.all_of(player_id):
            numbers = range(1, len(tournament.rounds) + 1)
            for number in numbers:
                await self._attempts.erase(player_id, tournament.id, tournament.heat(number).name)
            out = [ops.unrank(keys.playing(tournament.id, str(number)), player_id) for number in numbers]
            await self._store.commit([*out, tend_at(tournament.id, self._clock.now(), "result")])
            await self._tournaments.strike_off(player_id, tournament)
            if tournament.organiser == player_id:
                await self._tournaments.change(tournament.id, disown)
        await self._store.commit([ops.delete(keys.tournaments_of(player_id))])
