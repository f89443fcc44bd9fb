"""Ratings in the store.

A race's duels are worked out once, and kept. Each player keeps what of them is in their rating, so one step
serves for the first time, for a repeated job, and for a result that is struck or released years later.
"""

from dataclasses import dataclass, field
from functools import partial

from klondike_protocol import dicts
from klondike_server.games.stored import StoredGame
from klondike_server.players.player import Skill, StoredPlayer
from klondike_server.records import keys
from klondike_server.records.leaderboards import RATING_ENTRY, Leaderboard, Leaderboards
from klondike_server.records.rating_model import Balances, Duel, Form, Racer, book_race, duels, form_of
from klondike_server.runtime import documents, jobs
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services


@dataclass
class RatedRace:
    """A race among people, or among bots. It goes by the id of one of its games."""

    code: str
    draw: int
    bots: bool
    ended_at: int
    racers: list[Racer]
    #: By player, and then by rival.
    duels: dict[str, dict[str, Duel]] | None = None
    #: The players whose games are held or struck. Nobody loses to them, or ties with them.
    void: list[str] = field(default_factory=list)

    def submit(self, race_id: str) -> list[Op]:
        return [ops.put(keys.rated_race(race_id), documents.encode(self)), rate_soon(race_id, self.ended_at)]

    def duels_that_count(self, player_id: str) -> dict[str, Duel]:
        return {
            rival_id: duel
            for rival_id, duel in (self.duels or {}).get(player_id, {}).items()
            if not (player_id in self.void and duel.outcome > 0)
            and not (rival_id in self.void and duel.outcome < 1)
        }


def rate_soon(race_id: str, due: int) -> Op:
    return jobs.schedule(race_id[:2], due, "rating", race_id)


@dataclass
class _Booked:
    """What one race has in one player's rating."""

    game: str
    duels: dict[str, Duel] = field(default_factory=dict)

    @property
    def points(self) -> float:
        return sum(duel.points for duel in self.duels.values())


class Ratings:
    def __init__(self, services: Services, leaderboards: Leaderboards) -> None:
        self._store = services.store
        self._players = services.players
        self._games = services.games
        self._features = services.features
        self._leaderboards = leaderboards

    async def rate(self, race_id: str) -> None:
        """The "rating" job: bring every racer's rating in line with the race as it now stands."""
        key, done = keys.rated_race(race_id), None
        while (document := await self._store.get(key)) and document != done:
            race = documents.decode(RatedRace, document)
            race.void = [racer.id for racer in race.racers if await self._is_void(racer, race)]
            if race.duels is None:
                race.duels = duels(
                    race.racers, {racer.id: await self._form_of(racer, race) for racer in race.racers}
                )
            current = documents.encode(race)
            if current == document or await self._store.commit(
                [ops.expect(key, document), ops.put(key, current)]
            ):
                changes = {racer.game: await self._apply(race_id, race, racer) for racer in race.racers}
                await self._features.follow_rating(race.code, changes)
                done = current

    async def _is_void(self, racer: Racer, race: RatedRace) -> bool:
        found = await self._games.summary(racer.game)
        if found is None:  # deleted with its player, which changes nothing for the others
            return racer.id in race.void or (racer.is_held and race.duels is None)
        return found[0].struck or bool(found[1].held)

    async def _form_of(self, racer: Racer, race: RatedRace) -> Form:
        stored = await self._players.read(racer.id)
        skill = stored.skills.get(str(race.draw)) if stored else None
        return form_of(skill or Skill(), await self._balances_of(racer.id, race.draw))

    async def _balances_of(self, player_id: str, draw: int) -> Balances:
        return await documents.read(self._store, Balances, keys.balances(player_id, str(draw))) or Balances()

    async def _apply(self, race_id: str, race: RatedRace, racer: Racer) -> int | None:
        leaderboard, wanted = (
            Leaderboard("rating", race.draw, race.bots),
            _Booked(racer.game, race.duels_that_count(racer.id)),
        )
        await self._players.change(racer.id, partial(self._book, race_id, race, racer, wanted, leaderboard))
        await self._leaderboards.copy_best(leaderboard, racer.id)
        change = round(wanted.points) if wanted.duels else None

        def note(game: StoredGame) -> None:
            game.rated, game.rating_change = change is not None, change

        await self._games.change(racer.game, note)
        return change

    async def _book(
        self,
        race_id: str,
        race: RatedRace,
        racer: Racer,
        wanted: _Booked,
        leaderboard: Leaderboard,
        stored: StoredPlayer,
    ) -> list[Op]:
        draw, key = str(race.draw), keys.booked(racer.id, race_id)
        document = await self._store.get(key)
        booked = documents.decode(_Booked, document) if document else _Booked(racer.game)
        if booked == wanted:
            return []
        skill, balances = (
            stored.skills.setdefault(draw, Skill()),
            await self._balances_of(racer.id, race.draw),
        )
        for own, sign in ((booked, -1), (wanted, 1)):
            book_race(skill, balances, own.duels, racer.time_ms is not None, sign)
        stored.kept, history = True, keys.rating_history(racer.id, draw)
        parts = [
            ops.expect(key, document),
            ops.put(keys.balances(racer.id, draw), documents.encode(balances)),
        ]
        if wanted.duels:
            parts += ops.put(key, documents.encode(wanted)), ops.rank(history, race_id, -race.ended_at)
        else:
            parts += ops.delete(key), ops.unrank(history, race_id)
        if skill.races:
            return parts + leaderboard.enter(racer.id, RATING_ENTRY, -skill.rating)
        del stored.skills[draw]
        return [*parts, leaderboard.withdraw(racer.id, RATING_ENTRY)]

    async def history(self, stored: StoredPlayer, draw: int, limit: int) -> list[dicts.RatingStep]:
        """List the latest changes, oldest first."""
        player_id, skill = stored.player.id, stored.skills.get(str(draw), Skill())
        latest = await self._store.page(keys.rating_history(player_id, str(draw)), 0, limit)
        found = await self._store.get_many(keys.booked(player_id, race_id) for race_id, _ in latest)
        steps: list[dicts.RatingStep] = []
        for (_, score), document in zip(latest, found, strict=True):
            if document:
                booked = documents.decode(_Booked, document)
                steps.append(
                    {
                        "at": int(-score),
                        "game": booked.game,
                        "rating": skill.rating,
                        "change": round(booked.points),
                    }
                )
                skill = documents.replace(skill, points=skill.points - booked.points)
        return steps[::-1]

    async def forget(self, player_id: str) -> None:
        for draw in "13":
            history = keys.rating_history(player_id, draw)
            while batch := [race_id for race_id, _ in await self._store.page(history, 0, 100)]:
                gone = [
                    (ops.delete(keys.booked(player_id, each)), ops.unrank(history, each)) for each in batch
                ]
                await self._store.commit([op for pair in gone for op in pair])
            await self._store.commit([ops.delete(keys.balances(player_id, draw))])
