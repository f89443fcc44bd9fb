"""What a tournament's games count for."""

import asyncio
from collections.abc import Sequence

import sqlalchemy as sa

from klondike_protocol import dicts
from klondike_server.database.tables import results
from klondike_server.games.progress import Progress
from klondike_server.games.result import Result
from klondike_server.games.stored import StoredGame
from klondike_server.heats.attempts import Attempts
from klondike_server.players.player import Player
from klondike_server.records import facts
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.tournaments import keys
from klondike_server.tournaments.tables import was_played
from klondike_server.tournaments.tournament import TOURNAMENT, Tournament
from klondike_server.tournaments.tournaments import Tournaments, revised, tend_at
from klondike_server.wiring.services import Services


class TournamentResults:
    def __init__(self, services: Services, tournaments: Tournaments, attempts: Attempts) -> None:
        self._store = services.store
        self._clock = services.clock
        self._tournaments = tournaments
        self._attempts = attempts
        self._database = services.database
        self._players = services.players
        self._games = services.games

    async def record(self, ended: Sequence[tuple[StoredGame, Progress]]) -> None:
        """Store results of one deal, which then waits for their players no more."""
        await self._attempts.record(ended)
        code, playing = ended[0][0].code, keys.playing(ended[0][0].code, str(ended[0][0].heat))
        tournament, number = await self._tournaments.read(code), ended[0][0].heat or 1
        if tournament and (revealed_at := tournament.heat(number).deal.revealed_at):  # as after a restore
            await self._database.write(facts.reveal_heat, code, number, revealed_at)
        await self._note_change(code, *(ops.unrank(playing, game.player.id) for game, _ in ended))

    async def _note_change(self, tournament_id: str, *also: Op) -> None:
        if await self._store.get(keys.tournament(tournament_id)):  # else it went with its club
            await self._store.commit(
                [*also, revised(tournament_id), tend_at(tournament_id, self._clock.now(), "result")]
            )

    async def conclude(self, game: StoredGame, progress: Progress) -> None:
        try:
            await self.record([(game, progress)])
        finally:  # the room hears of it even while the database is down
            if stored := await self._players.read(game.player.id):
                is_listed = game.player.id not in await self._disqualified_from(game.code)
                await self._attempts.announce_ending(stored.player, game, progress, is_listed=is_listed)

    async def _disqualified_from(self, tournament_id: str) -> list[str]:
        tournament = await self._tournaments.read(tournament_id)
        return tournament.disqualified if tournament else []

    async def revise(self, result: Result) -> None:
        if result.game.origin == TOURNAMENT:
            await self._note_change(result.game.code)
            await self._relist(result)

    async def _relist(self, result: Result) -> None:
        is_out = result.struck or result.game.player.id in await self._disqualified_from(result.game.code)
        await self._attempts.relist(result.game, result.progress, is_listed=not is_out)

    async def _present_game(
        self, tournament: Tournament, player_id: str
    ) -> tuple[StoredGame, Progress] | None:
        return await self._attempts.read(
            player_id, tournament.heat(tournament.stage(self._clock.now())[0]).name
        )

    async def games_in_play(self, tournament: Tournament) -> list[tuple[StoredGame, Progress]]:
        """Return those of the present deal that have a move, and may have no result yet."""
        heat = tournament.heat(tournament.stage(self._clock.now())[0])
        playing = await self._store.whole(keys.playing(tournament.id, str(heat.number)))
        found = await asyncio.gather(*(self._attempts.read(each, heat.name) for each, _ in playing))
        return [each for each in found if each and each[1].seq]

    async def stop_game(self, tournament: Tournament, player_id: str) -> None:
        """End a player's game in the present deal, where it stands."""
        found = await self._present_game(tournament, player_id)
        if found and found[1].status == "playing":
            await self._attempts.time_out(found[0], at_once=True)
        if found:
            await self._attempts.conclude(found[0].id)

    async def show_as_it_counts(self, tournament: Tournament, player_id: str) -> None:
        """Bring the present deal's standings in line with a disqualification, or its undoing."""
        found = await self._present_game(tournament, player_id)
        if found and found[1].status != "playing" and (result := await self._games.find(found[0].id)):
            await self._relist(result)

    async def place_of(self, result: Result) -> int:
        """One that has no move, or is held, struck or disqualified, comes after all that count."""
        ahead = sa.select(sa.func.count()).where(
            *was_played(result.game.code), results.c.held.is_(None), results.c.heat == result.game.heat
        )
        disqualified = await self._disqualified_from(result.game.code)
        ahead = ahead.where(results.c.player.not_in(disqualified))
        is_out = result.struck or result.progress.held or result.game.player.id in disqualified
        if result.progress.seq and not is_out:
            ahead = ahead.where(results.c.sort_key < result.progress.sort_key)
        return int(await self._database.read(lambda db: db.execute(ahead).scalar_one())) + 1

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
            if tournament.organiser == player_id:
                tournament.organiser = None
            if tournament.notice and tournament.notice.by == player_id:
                tournament.notice = None

        for tournament in await self._tournaments.all_of(player_id):
            numbers = range(1, len(tournament.rounds) + 1)
            for number in numbers:
                await self._attempts.erase(player_id, tournament.id, tournament.heat(number).name)
            out = [ops.unrank(keys.playing(tournament.id, str(number)), player_id) for number in numbers]
            await self._tournaments.change(
                tournament.id, disown, *out, ops.unrank(keys.entrants(tournament.id), player_id)
            )
        await self._store.commit([ops.delete(keys.tournaments_of(player_id))])
