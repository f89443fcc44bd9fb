"""Tournaments in the store, and who may see and run them."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable

from klondike_protocol.errors import ErrorCode
from klondike_server.clubs.club import Club
from klondike_server.clubs.clubs import Clubs
from klondike_server.players.player import StoredPlayer
from klondike_server.runtime import documents, jobs
from klondike_server.runtime.changes import change_document
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.tournaments import keys, limits
from klondike_server.tournaments.tournament import Tournament, is_tournament_id
from klondike_server.wiring.membership import ClubNotFoundError
from klondike_server.wiring.services import Services
from klondike_words import Plural, Text

#: In a player's index, in place of the negated instant at which a tournament ended.
_UNFINISHED = -(2**50)


class TournamentNotFoundError(RefusedError):
    def __init__(self) -> None:
        super().__init__(
            ErrorCode.NOT_FOUND, Text("There is no such tournament, or it is for a private club.")
        )


def revised(tournament_id: str) -> Op:
    return ops.put(keys.revision(tournament_id), secrets.token_hex(6).encode())


def tend_at(tournament_id: str, due: int, cause: str = "due") -> Op:
    return jobs.schedule(ops.partition_for(tournament_id), due, "tournament", tournament_id, cause)


def prove_at(tournament_id: str, due: int) -> Op:
    return jobs.schedule(ops.partition_for(tournament_id), due, "prove", tournament_id)


def may_organise(tournament: Tournament, club: Club | None, player_id: str) -> bool:
    return club.is_run_by(player_id) if club else player_id == tournament.organiser


class Tournaments:
    def __init__(self, services: Services, clubs: Clubs) -> None:
        self._store = services.store
        self._clock = services.clock
        self._uptime = services.uptime
        self._players = services.players
        self._clubs = clubs
        #: Each is called by a job after any change to a tournament, and at other times too.
        self.on_change: list[Callable[[Tournament], Awaitable[object]]] = []

    async def read(self, tournament_id: str) -> Tournament | None:
        stored = (
            await self._store.get(keys.tournament(tournament_id)) if is_tournament_id(tournament_id) else None
        )
        return documents.decode(Tournament, stored).allowing_for(self._uptime) if stored else None

    async def existing(self, tournament_id: str) -> Tournament:
        """It holds every seed, so it is not for clients as it is."""
        if tournament := await self.read(tournament_id):
            return tournament
        raise TournamentNotFoundError

    async def seen_by(
        self, player_id: str, tournament_id: str, *, to_play: bool = False
    ) -> tuple[Tournament, Club | None]:
        tournament = await self.existing(tournament_id)
        if tournament.club is None:
            return tournament, None
        try:
            return tournament, await self._clubs.seen_by(player_id, tournament.club, as_member=to_play)
        except ClubNotFoundError:
            raise TournamentNotFoundError from None

    async def add(self, tournament: Tournament) -> None:
        """Store a tournament, unless it is there."""
        await self.index(tournament)
        key = keys.tournament(tournament.id)
        saved = ops.put(key, documents.encode(tournament))
        await self._store.commit([ops.expect(key, None), saved, *self._follow_up(tournament)])

    async def index(self, tournament: Tournament) -> None:
        """Bring the lists that show it in line."""
        clubs, starts_at = tournament.clubs, tournament.terms.starts_at
        for club_id in {*clubs, *(side.club for side in tournament.sides)}:
            await self._list(keys.of_club(club_id), tournament.id, -starts_at if club_id in clubs else None)
        is_listed = tournament.terms.listed and not tournament.is_over
        await self._list(keys.listed(), tournament.id, starts_at if is_listed else None)

    async def _list(self, key: str, tournament_id: str, score: int | None) -> None:
        if await self._store.score(key, tournament_id) != score:
            change = ops.unrank(key, tournament_id) if score is None else ops.rank(key, tournament_id, score)
            await self._store.commit([change])

    async def change(self, tournament_id: str, edit: Callable[[Tournament], object], *also: Op) -> Tournament:
        def edit_and_follow(tournament: Tournament) -> list[Op]:
            edit(tournament)
            return [*self._follow_up(tournament), *also]

        key = keys.tournament(tournament_id)
        if tournament := await change_document(self._store, Tournament, key, edit_and_follow):
            return tournament.allowing_for(self._uptime)
        raise TournamentNotFoundError

    def _follow_up(self, tournament: Tournament) -> list[Op]:
        now = self._clock.now()
        work = [revised(tournament.id), tend_at(tournament.id, now, "changed")]
        return [*work, prove_at(tournament.id, now)] if tournament.lacks_seeds else work

    # A player's index. An entry is written before what it stands for.

    async def unfinished_of(self, player_id: str) -> list[Tournament]:
        """Those that turn out to be over are filed as such."""
        index = keys.tournaments_of(player_id)
        listed = [
            each for each, at in await self._store.page(index, 0, 2 * limits.UNFINISHED) if at == _UNFINISHED
        ]
        found = dict(zip(listed, await asyncio.gather(*map(self.read, listed)), strict=True))
        for tournament_id, tournament in found.items():
            if tournament is None or tournament.is_over:
                ended_at = min(tournament.rounds[-1].ends_at, self._clock.now()) if tournament else 0
                still_listed = ops.expect_score(index, tournament_id, _UNFINISHED)
                await self._store.commit([still_listed, ops.rank(index, tournament_id, -ended_at)])
        return [each for each in found.values() if each and not each.is_over]

    async def note(self, player_id: str, tournament_id: str) -> None:
        others = [each for each in await self.unfinished_of(player_id) if each.id != tournament_id]
        if len(others) >= limits.UNFINISHED:
            message = Plural(
                "You organise or have entered {count} unfinished tournament, which is the most.",
                "You organise or have entered {count} unfinished tournaments, which is the most.",
                len(others),
            )
            raise RefusedError(ErrorCode.LIMIT_REACHED, message)

        def note(stored: StoredPlayer) -> list[Op]:
            stored.kept = True
            return [ops.rank(keys.tournaments_of(player_id), tournament_id, _UNFINISHED)]

        await self._players.change_existing(player_id, note)

    async def all_of(self, player_id: str) -> list[Tournament]:
        listed = await self._store.whole(keys.tournaments_of(player_id))
        return [found for tournament_id, _ in listed if (found := await self.read(tournament_id))]

    async def erase(self, tournament: Tournament) -> None:
        gone = [kind(tournament.id) for kind in (keys.tournament, keys.entrants, keys.sides, keys.revision)]
        numbers = range(1, len(tournament.rounds) + 1)
        gone += [kind(tournament.id, str(each)) for kind in (keys.dealt, keys.playing) for each in numbers]
        await self._list(keys.listed(), tournament.id, None)
        await self._store.commit([ops.delete(key) for key in gone])
