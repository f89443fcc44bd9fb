"""Whatever is due in a tournament. It is safe at any time, from any node, any number of times."""

import asyncio
from functools import partial
from itertools import count

from klondike_server.clubs.clubs import Clubs
from klondike_server.games.stored import StoredGame
from klondike_server.heats.attempts import Attempts
from klondike_server.heats.heat import Heat
from klondike_server.runtime import documents
from klondike_server.runtime.background import run_each
from klondike_server.runtime.clock import DAY, MINUTE
from klondike_server.store import ops
from klondike_server.tournaments import keys, limits
from klondike_server.tournaments.results import TournamentResults
from klondike_server.tournaments.tournament import League, Tournament, new_tournament_id
from klondike_server.tournaments.tournaments import Tournaments, tend_at
from klondike_server.wiring.services import Services

#: How long a deal waits for entrants who are not there, when all the others are done.
LATECOMERS_MS = 2 * MINUTE
_AT_ONCE = 25


class Scheduler:
    def __init__(
        self,
        services: Services,
        clubs: Clubs,
        tournaments: Tournaments,
        attempts: Attempts,
        results: TournamentResults,
    ) -> None:
        self._store = services.store
        self._clock = services.clock
        self._games = services.games
        self._clubs = clubs
        self._tournaments = tournaments
        self._attempts = attempts
        self._results = results

    async def tend(self, tournament_id: str, _cause: str = "") -> None:
        """The "tournament" job."""
        key = keys.tournament(tournament_id)
        while stored := await self._store.get(key):
            tournament, now = documents.decode(Tournament, stored), self._clock.now()
            if tournament.is_cancelled or not await self._take_a_step(tournament, now):
                await run_each(follow(tournament) for follow in self._tournaments.on_change)
                moments = (
                    at
                    for each in tournament.rounds
                    if not (each.is_settled or tournament.is_cancelled)
                    for at in (each.opens_at, each.opens_at + LATECOMERS_MS, each.ends_at)
                )
                if (due := min((at for at in moments if at > now), default=None)) is None:
                    return
                if await self._store.commit([ops.expect(key, stored), tend_at(tournament_id, due)]):
                    return

    async def _take_a_step(self, tournament: Tournament, now: int) -> bool:
        """Return false if nothing was due."""
        change, league = partial(self._tournaments.change, tournament.id), tournament.league
        if league and not league.is_followed and now >= tournament.terms.starts_at:
            await self._hold_again(tournament, league, now)
            await change(lambda tournament: setattr(tournament.league, "is_followed", True))
            return True
        number = next((n for n, each in enumerate(tournament.rounds, 1) if not each.is_settled), None)
        if number is None or now < (current := tournament.rounds[number - 1]).opens_at:
            return False
        if now >= current.ends_at:
            await self._gather_results(tournament.heat(number), was_early=current.is_closed)
            await change(lambda tournament: setattr(tournament.rounds[number - 1], "is_settled", True))
        elif tournament.terms.open_s or not await self._are_all_done(tournament, number, now):
            return False
        elif not current.is_closed:
            # A latecomer's entry expects the document, so the look after this one is final.
            await change(lambda tournament: setattr(tournament.rounds[number - 1], "is_closed", True))
        else:
            await change(partial(_end_if_open, number, now))
        return True

    async def _are_all_done(self, tournament: Tournament, number: int, now: int) -> bool:
        """Nobody waits for a player who is disqualified."""
        heat, playing = tournament.heat(number), keys.playing(tournament.id, str(number))
        out = tournament.disqualified
        while ids := [
            each for each, _ in await self._store.page(playing, 0, len(out) + 1) if each not in out
        ]:
            found = await self._attempts.read(ids[0], heat.name)
            if found is None or found[1].status == "playing":
                return False
            await self._results.record(*found)
        dealt, entrants = await asyncio.gather(
            self._count_others(keys.dealt(tournament.id, str(number)), out),
            self._count_others(keys.entrants(tournament.id), out),
        )
        is_late = now >= tournament.rounds[number - 1].opens_at + LATECOMERS_MS
        return dealt > 0 and (dealt >= entrants or is_late)

    async def _count_others(self, key: str, player_ids: list[str]) -> int:
        scores = await asyncio.gather(*(self._store.score(key, each) for each in player_ids))
        return await self._store.count(key) - sum(score is not None for score in scores)

    async def _gather_results(self, heat: Heat, *, was_early: bool) -> None:
        playing = keys.playing(heat.code, str(heat.number))
        while few := await self._store.page(playing, 0, _AT_ONCE):
            await asyncio.gather(*(self._stop(player_id, heat) for player_id, _ in few))
            await self._store.commit([ops.unrank(playing, player_id) for player_id, _ in few])
        dealt = keys.dealt(heat.code, str(heat.number))
        while was_early and (few := await self._store.page(dealt, 0, _AT_ONCE)):
            await asyncio.gather(*(self._reveal(player_id, heat) for player_id, _ in few))
            await self._store.commit([ops.unrank(dealt, player_id) for player_id, _ in few])
        await self._store.commit([ops.delete(dealt)])

    async def _stop(self, player_id: str, heat: Heat) -> None:
        found = await self._attempts.read(player_id, heat.name)
        if found and (progress := await self._attempts.time_out(found[0].id)):
            await self._results.record(found[0], progress)

    async def _reveal(self, player_id: str, heat: Heat) -> None:
        """A game has its own copy of when its deal is revealed."""

        def reveal(game: StoredGame) -> None:
            game.deal.revealed_at = heat.deal.revealed_at

        await self._games.change(await self._attempts.game_id(player_id, heat.name) or "", reveal)

    async def _hold_again(self, tournament: Tournament, league: League, now: int) -> None:
        """Those whose whole time has passed, while no node ran, are left out."""
        terms, days = tournament.terms, tournament.terms.repeat_days or 0
        if (
            not days
            or league.empty >= limits.EMPTY_EDITIONS
            or await self._clubs.read(tournament.club or "") is None
        ):
            return
        starts = (terms.later(league.first_at, number * days * DAY) for number in count(1))
        starts_at = next(
            at for at in starts if at > terms.starts_at and terms.timetable(at, terms.deals)[-1][1] > now
        )
        earlier = [*league.earlier, tournament.id]
        is_new_season = len(earlier) >= terms.season
        was_entered = league.last and await self._store.count(keys.entrants(league.last))
        following = Tournament(
            league.next_id,
            documents.replace(terms, starts_at=starts_at),
            tournament.organiser,
            tournament.club,
            league=League(
                league.first_at,
                new_tournament_id(),
                edition=league.edition + 1,
                season=league.season + 1 if is_new_season else league.season,
                earlier=[] if is_new_season else earlier,
                last=tournament.id,
                empty=0 if was_entered or not league.last else league.empty + 1,
            ),
        )
        following.schedule(await self._tournaments.seeds_for(tournament.id, terms))
        await self._tournaments.add(following)


def _end_if_open(number: int, now: int, tournament: Tournament) -> None:
    if now < tournament.rounds[number - 1].ends_at:  # else another node has ended it
        tournament.end_early(number, now)
