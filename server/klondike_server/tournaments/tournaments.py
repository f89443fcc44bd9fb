"""Tournaments in the store, and who may see and run them."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Sequence

from klondike_protocol.errors import ErrorCode
from klondike_server.clubs.club import Club
from klondike_server.clubs.clubs import Clubs
from klondike_server.players.player import Player, StoredPlayer
from klondike_server.runtime import documents, jobs
from klondike_server.runtime.changes import change_document
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.tournaments import keys, limits
from klondike_server.tournaments.terms import Terms
from klondike_server.tournaments.tournament import Tournament, is_tournament_id
from klondike_server.wiring.membership import ClubNotFoundError
from klondike_server.wiring.services import Services

#: In a player's index, in place of the negated instant at which a tournament ended.
_UNFINISHED = -(2**50)


class TournamentNotFoundError(RefusedError):
    def __init__(self) -> None:
        super().__init__(ErrorCode.NOT_FOUND, "There is no such tournament, or it is for a private club.")


def revised(tournament_id: str) -> Op:
    return ops.put(keys.revision(tournament_id), secrets.token_hex(6).encode())


def tend_at(tournament_id: str, due: int, cause: str = "due") -> Op:
    return jobs.schedule(ops.partition_for(tournament_id), due, "tournament", tournament_id, cause)


def may_organise(tournament: Tournament, club: Club | None, player_id: str) -> bool:
    return club.is_run_by(player_id) if club else player_id == tournament.organiser


class Tournaments:
    def __init__(self, services: Services, clubs: Clubs) -> None:
        self._store = services.store
        self._clock = services.clock
        self._players = services.players
        self._dealer = services.dealer
        self._clubs = clubs
        #: Each is called by a job after any change to a tournament, and at other times too.
        self.on_change: list[Callable[[Tournament], Awaitable[object]]] = []

    async def read(self, tournament_id: str) -> Tournament | None:
        key = keys.tournament(tournament_id)
        return await documents.read(self._store, Tournament, key) if is_tournament_id(tournament_id) else None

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

    async def require_entrant(self, player: Player, tournament_id: str) -> None:
        tournament, _ = await self.seen_by(player.id, tournament_id, to_play=True)
        if player.id in tournament.disqualified:
            raise RefusedError(ErrorCode.NOT_ALLOWED, "The organiser has disqualified you.")
        tournament.terms.require_eligible(player)

    async def seeds_for(self, who: str, terms: Terms, kept: Sequence[str] = ()) -> list[str]:
        return [
            *kept,
            *[await self._dealer.pick(who, terms.rules, None) for _ in range(terms.deals - len(kept))],
        ]

    async def add(self, tournament: Tournament) -> None:
        """Store a tournament, unless it is there."""
        await self.list_in_club(tournament)
        key = keys.tournament(tournament.id)
        saved = ops.put(key, documents.encode(tournament))
        await self._store.commit([ops.expect(key, None), saved, *self._follow_up(tournament.id)])

    async def list_in_club(self, tournament: Tournament) -> None:
        if tournament.club:
            index = keys.of_club(tournament.club)
            await self._store.commit([ops.rank(index, tournament.id, -tournament.terms.starts_at)])

    async def change(self, tournament_id: str, edit: Callable[[Tournament], None]) -> Tournament:
        def edit_and_follow(tournament: Tournament) -> list[Op]:
            edit(tournament)
            return self._follow_up(tournament_id)

        key = keys.tournament(tournament_id)
        if tournament := await change_document(self._store, Tournament, key, edit_and_follow):
            return tournament
        raise TournamentNotFoundError

    def _follow_up(self, tournament_id: str) -> list[Op]:
        return [revised(tournament_id), tend_at(tournament_id, self._clock.now(), "changed")]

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
            message = f"You organise or have entered {len(others)} unfinished tournaments, which is the most."
            raise RefusedError(ErrorCode.LIMIT_REACHED, message)

        def note(stored: StoredPlayer) -> list[Op]:
            stored.kept = True
            return [ops.rank(keys.tournaments_of(player_id), tournament_id, _UNFINISHED)]

        await self._players.change_existing(player_id, note)

    async def all_of(self, player_id: str) -> list[Tournament]:
        listed = await self._store.whole(keys.tournaments_of(player_id))
        return [found for tournament_id, _ in listed if (found := await self.read(tournament_id))]

    async def sign_up(self, player_id: str, tournament: Tournament) -> None:
        entrants = keys.entrants(tournament.id)
        if await self._store.score(entrants, player_id) is not None:
            return
        if tournament.is_over:
            raise RefusedError(ErrorCode.WRONG_PHASE, "That tournament is over.")
        if await self._store.count(entrants) >= limits.ENTRANTS:
            raise RefusedError(
                ErrorCode.ROOM_FULL, f"This tournament is full, with {limits.ENTRANTS} players."
            )
        await self.note(player_id, tournament.id)
        await self._store.commit([ops.rank(entrants, player_id, self._clock.now()), revised(tournament.id)])

    async def strike_off(self, player_id: str, tournament: Tournament) -> None:
        await self._store.commit(
            [ops.unrank(keys.entrants(tournament.id), player_id), revised(tournament.id)]
        )
        if player_id != tournament.organiser:
            await self._store.commit([ops.unrank(keys.tournaments_of(player_id), tournament.id)])

    async def withdraw_from_club(self, club_id: str, player_id: str) -> None:
        """Their results in a tournament that has begun stay."""
        for tournament in await self.unfinished_of(player_id):
            if tournament.club == club_id and tournament.phase(self._clock.now()) == "scheduled":
                await self.strike_off(player_id, tournament)

    async def forget_club(self, club_id: str) -> None:
        index = keys.of_club(club_id)
        for tournament_id, _ in await self._store.whole(index):
            if tournament := await self.read(tournament_id):
                gone = [kind(tournament_id) for kind in (keys.tournament, keys.entrants, keys.revision)]
                numbers = range(1, len(tournament.rounds) + 1)
                gone += [
                    kind(tournament_id, str(each))
                    for kind in (keys.dealt, keys.playing, keys.results)
                    for each in numbers
                ]
                await self._store.commit([ops.delete(key) for key in gone])
            await self._store.commit([ops.unrank(index, tournament_id)])
