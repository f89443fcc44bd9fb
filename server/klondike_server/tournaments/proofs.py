"""Finding a tournament's deals, in the moments when nobody waits to play."""

import asyncio
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from klondike_engine import Rules
from klondike_server.runtime.clock import MINUTE
from klondike_server.runtime.refusal import RefusedError
from klondike_server.tournaments.tournament import Tournament
from klondike_server.tournaments.tournaments import Tournaments, prove_at
from klondike_server.wiring.services import Services

#: A job has a minute, so it hands on to another before that.
_STINT_S = 40
#: From so near its start, people do wait for a deal.
_URGENT_MS = 2 * MINUTE


class Proofs:
    def __init__(self, services: Services, tournaments: Tournaments) -> None:
        self._store = services.store
        self._clock = services.clock
        self._dealer = services.dealer
        self._tournaments = tournaments
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def prove(self, tournament_id: str) -> None:
        """The "prove" job."""
        try:
            async with asyncio.timeout(_STINT_S), self._turns.setdefault(tournament_id, asyncio.Lock()):
                while (tournament := await self._tournaments.read(tournament_id)) and tournament.lacks_seeds:
                    with suppress(RefusedError):  # no deal turned up this time
                        await self._prove_one(tournament)
        except TimeoutError:
            await self._store.commit([prove_at(tournament_id, self._clock.now())])

    async def _prove_one(self, tournament: Tournament) -> None:
        rules, due = (
            tournament.terms.rules,
            next(each for each in tournament.rounds if not each.seed).opens_at,
        )
        is_urgent = due - self._clock.now() < _URGENT_MS
        seed = await self._dealer.pick(tournament.id if is_urgent else None, rules, None)
        await self._tournaments.change(tournament.id, partial(self._hand_over, rules, seed))

    def _hand_over(self, rules: Rules, seed: str, tournament: Tournament) -> None:
        if tournament.terms.rules == rules:  # else it was edited meanwhile
            tournament.take_seed(seed, self._clock.now())
