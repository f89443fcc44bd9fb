"""Whatever is due in a tournament. It is safe at any time, from any node, any number of times."""

import asyncio
from functools import partial
from typing import Literal

from klondike_protocol import dicts
from klondike_server.games.progress import Progress
from klondike_server.games.stored import StoredGame
from klondike_server.heats.heat import Heat
from klondike_server.players.inbox import Item
from klondike_server.players.notices import notify
from klondike_server.records import facts
from klondike_server.runtime import documents
from klondike_server.runtime.background import run_each
from klondike_server.runtime.clock import MINUTE
from klondike_server.store import ops
from klondike_server.tournaments import keys, limits
from klondike_server.tournaments.parts import TournamentParts
from klondike_server.tournaments.tournament import COUNTDOWN_MS, League, Tournament, new_tournament_id
from klondike_server.tournaments.tournaments import tend_at
from klondike_server.wiring.services import Services

#: How long a deal waits for entrants who are not there, when all the others are done.
LATECOMERS_MS = 2 * MINUTE
#: How long before a deal opens its entrants are told, wherever they are.
CALL_MS = MINUTE
_AT_ONCE = 25


class Scheduler:
    def __init__(self, services: Services, parts: TournamentParts) -> None:
        self._store = services.store
        self._clock = services.clock
        self._uptime = services.uptime
        self._state = services.state
        self._inboxes = services.inboxes
        self._database = services.database
        self._clubs, self._tournaments, self._roster = parts.clubs, parts.tournaments, parts.roster
        self._attempts, self._results = parts.attempts, parts.results

    async def tend(self, tournament_id: str, _cause: str = "") -> None:
        """The "tournament" job."""
        key = keys.tournament(tournament_id)
        while stored := await self._store.get(key):
            await self._uptime.catch_up()
            tournament, now = (
                documents.decode(Tournament, stored).allowing_for(self._uptime),
                self._clock.now(),
            )
            if not await self._take_a_step(tournament, now):
                await self._tournaments.index(tournament)
                await run_each(follow(tournament) for follow in self._tournaments.on_change)
                moments = (
                    at
                    for each in tournament.rounds
                    if not (each.is_settled or tournament.is_cancelled)
                    for at in (
                        each.opens_at - CALL_MS,
                        each.opens_at - 2 * COUNTDOWN_MS,  # a last look for maintenance
                        each.opens_at,
                        each.opens_at + LATECOMERS_MS,
                        each.ends_at,
                    )
                )
                if (due := min((at for at in moments if at > now), default=None)) is None:
                    return
                if await self._store.commit([ops.expect(key, stored), tend_at(tournament_id, due)]):
                    return

    async def _take_a_step(self, tournament: Tournament, now: int) -> bool:
        """Return false if nothing was due."""
        change, league = partial(self._tournaments.change, tournament.id), tournament.league
        has_started = now >= tournament.terms.starts_at and not tournament.is_cancelled
        if league and not league.is_followed and (has_started or league.is_skipped):
            await self._hold_again(tournament, league, now)
            await change(lambda tournament: setattr(tournament.league, "is_followed", True))
            return True
        number = next((n for n, each in enumerate(tournament.rounds, 1) if not each.is_settled), None)
        if number is None or tournament.is_cancelled:
            return False
        if not (current := tournament.rounds[number - 1]).seed or now < current.opens_at - CALL_MS:
            return False
        may_wait = now < current.opens_at - COUNTDOWN_MS and not tournament.terms.open_s
        if may_wait and (await self._state.read()).is_in_maintenance:
            await change(partial(_put_off, number, now + 2 * CALL_MS))
            return True
        if not current.is_called and now < current.opens_at + LATECOMERS_MS:
            await self._call_entrants(tournament, number)
            await change(partial(_note_call, number))
            return True
        return now >= current.opens_at and await self._move_towards_end(tournament, number, now)

    async def _call_entrants(self, tournament: Tournament, number: int) -> None:
        event = dicts.Starting(
            type="starting",
            tournament=tournament.id,
            name=tournament.terms.name,
            deal=number,
            deals=len(tournament.rounds),
            opens_at=tournament.rounds[number - 1].opens_at,
        )

        async def call(player_id: str) -> None:
            await self._store.commit(notify(player_id, event))
            if number == 1 or tournament.terms.open_s:  # else they are at the table already
                await self._inboxes.deliver(player_id, Item("tournament", tournament.id, number=number))

        called = await self._roster.ids(tournament.id)
        for first in range(0, len(called), _AT_ONCE):
            await asyncio.gather(*map(call, called[first : first + _AT_ONCE]))

    async def _move_towards_end(self, tournament: Tournament, number: int, now: int) -> bool:
        change, current = partial(self._tournaments.change, tournament.id), tournament.rounds[number - 1]
        if now >= current.ends_at:
            if not await self._gather_results(tournament.heat(number), was_early=current.is_closed):
                return False  # the end of each game that credit keeps going will call again
            await change(partial(_mark, number, "is_settled", current.ends_at))
        elif tournament.terms.open_s or not await self._are_all_done(tournament, number, now):
            return False
        elif not current.is_closed:
            # A latecomer's entry expects the document, so the look after this one is final.
            await change(partial(_mark, number, "is_closed", current.ends_at))
        else:
            await change(partial(_end_if_open, number, now))
        return True

    async def _are_all_done(self, tournament: Tournament, number: int, now: int) -> bool:
        """Whoever cannot play has had their game stopped and is off the list, so nobody waits for them."""
        heat, playing = tournament.heat(number), keys.playing(tournament.id, str(number))
        while first := await self._store.page(playing, 0, 1):
            found = await self._attempts.read(first[0][0], heat.name)
            if found is None or found[1].status == "playing":
                return False
            await self._results.record([found])
        dealt = {each for each, _ in await self._store.whole(keys.dealt(tournament.id, str(number)))}
        is_late = now >= tournament.rounds[number - 1].opens_at + LATECOMERS_MS
        return bool(dealt) and (is_late or dealt.issuperset(await self._roster.ids(tournament.id)))

    async def _gather_results(self, heat: Heat, *, was_early: bool) -> bool:
        """Return whether every game is over. The deal is then revealed."""
        playing, going_on = keys.playing(heat.code, str(heat.number)), 0
        while few := [each for each, _ in await self._store.page(playing, going_on, _AT_ONCE)]:
            stopped = await asyncio.gather(*(self._stop(each, heat, at_once=was_early) for each in few))
            if ended := [each for each in stopped if each and each[1].status != "playing"]:
                await self._results.record(ended)
            late = {each[0].player.id for each in stopped if each and each[1].status == "playing"}
            if done := [ops.unrank(playing, player_id) for player_id in few if player_id not in late]:
                await self._store.commit(done)
            going_on += len(late)
        if going_on or await self._store.count(playing):
            return False
        await self._database.write(facts.reveal_heat, heat.code, heat.number, heat.deal.due_at)
        await self._store.commit([ops.delete(keys.dealt(heat.code, str(heat.number)))])
        return True

    async def _stop(self, player_id: str, heat: Heat, *, at_once: bool) -> tuple[StoredGame, Progress] | None:
        found = await self._attempts.read(player_id, heat.name)
        progress = found and await self._attempts.time_out(found[0], at_once=at_once)
        return (found[0], progress) if found and progress else None

    async def _hold_again(self, tournament: Tournament, league: League, now: int) -> None:
        """Those whose whole time has passed, while no node ran, are left out."""
        terms, starts_at = tournament.terms, tournament.next_slot()
        has_club = await self._clubs.read(tournament.club or "")
        if starts_at is None or league.empty >= limits.EMPTY_EDITIONS or not has_club:
            return
        following = Tournament(
            league.next_id,
            documents.replace(terms, starts_at=starts_at),
            tournament.organiser,
            tournament.club,
            league=await self._league_after(tournament, league),
        )
        while terms.timetable(starts_at, terms.deals)[-1][1] <= now:
            starts_at = following.next_slot() or now
            following.terms = documents.replace(terms, starts_at=starts_at)
        following.schedule([])
        await self._tournaments.add(following)

    async def _league_after(self, tournament: Tournament, league: League) -> League:
        """One that is skipped hands its place in the season on."""
        if league.is_skipped:
            return documents.replace(league, next_id=new_tournament_id(), slot_at=None, is_skipped=False)
        is_new_season = len(tournament.season_ids) >= tournament.terms.season
        was_entered = league.last and await self._store.count(keys.entrants(league.last))
        return League(
            league.first_at,
            new_tournament_id(),
            edition=league.edition + 1,
            season=league.season + 1 if is_new_season else league.season,
            earlier=[] if is_new_season else tournament.season_ids,
            last=tournament.id,
            empty=0 if was_entered or not league.last else league.empty + 1,
        )


def _mark(
    number: int, state: Literal["is_closed", "is_settled"], ends_at: int, tournament: Tournament
) -> None:
    """From now on its end is a fact, which no outage moves."""
    current = tournament.rounds[number - 1]
    if not (current.is_closed or current.is_settled):
        current.ends_at = ends_at
    setattr(current, state, True)


def _put_off(number: int, opens_at: int, tournament: Tournament) -> None:
    if number <= len(tournament.rounds):
        tournament.reschedule(number, opens_at)


def _note_call(number: int, tournament: Tournament) -> None:
    for each in tournament.rounds[number - 1 : number]:  # it is gone if the organiser has ended early
        each.is_called = True


def _end_if_open(number: int, now: int, tournament: Tournament) -> None:
    if now < tournament.rounds[number - 1].ends_at:  # else another node has ended it
        tournament.end_early(number, now)
