"""A tournament's entrants. The list holds only those whom the rule of eligibility admits."""

import asyncio

from klondike_protocol.errors import ErrorCode
from klondike_server.clubs.clubs import Clubs
from klondike_server.players.player import Player
from klondike_server.runtime import jobs
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.tournaments import keys, limits
from klondike_server.tournaments.eligibility import bar_to
from klondike_server.tournaments.results import TournamentResults
from klondike_server.tournaments.tournament import Tournament
from klondike_server.tournaments.tournaments import Tournaments, revised, tend_at
from klondike_server.wiring.services import Services
from klondike_words import Plural, Text

_AT_ONCE = 25


class Roster:
    def __init__(
        self, services: Services, clubs: Clubs, tournaments: Tournaments, results: TournamentResults
    ) -> None:
        self._store = services.store
        self._clock = services.clock
        self._players = services.players
        self._storage = services.storage
        self._clubs, self._tournaments, self._results = clubs, tournaments, results

    async def has(self, tournament_id: str, player_id: str) -> bool:
        return await self._store.score(keys.entrants(tournament_id), player_id) is not None

    async def ids(self, tournament_id: str) -> list[str]:
        return [player_id for player_id, _ in await self._store.whole(keys.entrants(tournament_id))]

    async def _clubs_for(self, tournament: Tournament, player_id: str) -> list[str]:
        """In a match, whoever has a side keeps it."""
        clubs = tournament.clubs
        if tournament.terms.team_size:
            side = await self._store.score(keys.sides(tournament.id), player_id)
            clubs = clubs if side is None else [tournament.sides[int(side)].club]
        return [each for each in clubs if await self._clubs.has_member(each, player_id)]

    async def bar_to(self, tournament: Tournament, player: Player) -> Text | None:
        return bar_to(tournament, player, await self._clubs_for(tournament, player.id))

    async def require_eligible(self, player: Player, tournament_id: str) -> None:
        tournament, _ = await self._tournaments.seen_by(player.id, tournament_id)
        if why := await self.bar_to(tournament, player):
            raise RefusedError(ErrorCode.NOT_ALLOWED, why)

    async def sign_up(self, player_id: str, address: str, tournament: Tournament, club: str | None) -> None:
        if await self.has(tournament.id, player_id):
            return
        if tournament.is_over:
            raise RefusedError(ErrorCode.WRONG_PHASE, Text("That tournament is over."))
        if await self._store.count(keys.entrants(tournament.id)) >= limits.ENTRANTS:
            message = Plural(
                "This tournament is full, with {count} player.",
                "This tournament is full, with {count} players.",
                limits.ENTRANTS,
            )
            raise RefusedError(ErrorCode.ROOM_FULL, message)
        await self._storage.reserve(address, len(tournament.rounds))
        await self._tournaments.note(player_id, tournament.id)
        await self._enter(player_id, tournament, club)

    async def _enter(self, player_id: str, tournament: Tournament, club: str | None) -> None:
        entry = [ops.rank(keys.entrants(tournament.id), player_id, self._clock.now()), revised(tournament.id)]
        if tournament.terms.team_size:
            own = [each for each in await self._clubs_for(tournament, player_id) if club in (None, each)]
            if not own:
                raise RefusedError(
                    ErrorCode.NOT_ALLOWED, Text("You cannot play for that club."), field="club"
                )
            side = [each.club for each in tournament.sides].index(own[0])
            entry.append(ops.rank(keys.sides(tournament.id), player_id, side))
        # They may have become ineligible since they were checked.
        await self._store.commit([*entry, self.vet_soon(tournament.id, player_id)])

    async def reinstate(self, player_id: str, tournament: Tournament) -> None:
        if not tournament.is_over and await self._may_play(tournament, player_id):
            await self._tournaments.note(player_id, tournament.id)
            await self._enter(player_id, tournament, None)

    async def strike_off(self, player_id: str, tournament: Tournament) -> None:
        """Once it has begun, their results stay, and so do their side and their index's entry."""
        is_untouched = tournament.phase(self._clock.now()) == "scheduled"
        lists = [keys.entrants, keys.sides] if is_untouched else [keys.entrants]
        off = [ops.unrank(kind(tournament.id), player_id) for kind in lists]
        tended = tend_at(tournament.id, self._clock.now(), "changed")
        await self._store.commit([*off, revised(tournament.id), tended])
        is_author = player_id in (tournament.organiser, tournament.notice and tournament.notice.by)
        if is_untouched and not is_author:
            await self._store.commit([ops.unrank(keys.tournaments_of(player_id), tournament.id)])

    def vet_soon(self, tournament_id: str, *player_id: str) -> Op:
        due = self._clock.now() + jobs.BACKSTOP_MS
        return jobs.schedule(ops.partition_for(tournament_id), due, "vet", tournament_id, *player_id)

    async def vet(self, tournament_id: str, player_id: str | None = None) -> None:
        """The "vet" job: bring the list and the deal in line with the rule, for one player or for all."""
        if (tournament := await self._tournaments.read(tournament_id)) is None:
            return
        player_ids = [player_id] if player_id else await self.ids(tournament_id)
        for first in range(0, len(player_ids), _AT_ONCE):
            await asyncio.gather(
                *(self._vet(tournament, each) for each in player_ids[first : first + _AT_ONCE])
            )
        if player_id:
            await self._results.show_as_it_counts(tournament, player_id)

    async def _vet(self, tournament: Tournament, player_id: str) -> None:
        if not (tournament.is_over or await self._may_play(tournament, player_id)):
            await self._results.stop_game(tournament, player_id)
            if await self.has(tournament.id, player_id):
                await self.strike_off(player_id, tournament)

    async def _may_play(self, tournament: Tournament, player_id: str) -> bool:
        stored = await self._players.read(player_id)
        if stored is None or stored.conduct.ban(self._clock.now()):
            return False
        return await self.bar_to(tournament, stored.player) is None

    async def review(self, player_id: str) -> None:
        """Something has changed about a player that the rule asks."""
        for tournament in await self._tournaments.unfinished_of(player_id):
            await self._vet(tournament, player_id)

    async def forget_club(self, club_id: str) -> None:
        def withdraw(tournament: Tournament) -> None:
            for side in tournament.sides:
                side.is_in &= side.club != club_id

        index = keys.of_club(club_id)
        for tournament_id, _ in await self._store.whole(index):
            tournament = await self._tournaments.read(tournament_id)
            if tournament and tournament.club == club_id:
                await self._tournaments.erase(tournament)
            elif tournament:
                await self._tournaments.change(tournament_id, withdraw, self.vet_soon(tournament_id))
            await self._store.commit([ops.unrank(index, tournament_id)])
