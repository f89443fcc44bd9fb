"""Challenges in the store, and what ends one."""

from contextlib import suppress
from dataclasses import dataclass, field

import sqlalchemy as sa

from klondike_engine import Rules
from klondike_protocol import dicts
from klondike_protocol.errors import ErrorCode
from klondike_server.challenges import keys
from klondike_server.database.tables import results
from klondike_server.games.progress import Progress
from klondike_server.games.result import SELECT_RESULTS, Result
from klondike_server.games.standings import penalty_for
from klondike_server.games.stored import Deal, StoredGame
from klondike_server.heats.attempts import Attempts
from klondike_server.heats.heat import Heat
from klondike_server.players.inbox import Item
from klondike_server.records import facts
from klondike_server.runtime import documents, jobs
from klondike_server.runtime.changes import Edit, change_document, writes_of
from klondike_server.runtime.clock import DAY
from klondike_server.runtime.codes import is_code, new_code
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services
from klondike_words import Text

#: The origin of its games.
CHALLENGE = "challenge"
_ID_LENGTH = 14
_OPEN_MS, _KEPT_MS = 7 * DAY, 37 * DAY


def is_challenge_id(text: str) -> bool:
    return is_code(text, _ID_LENGTH)


@dataclass
class Challenge:
    id: str
    seed: str
    draw: int
    ends_at: int
    #: Whoever made it comes first.
    players: list[str]
    #: Each is noted before their game is made, so nobody can start once the deal is revealed.
    started: list[str] = field(default_factory=list)
    declined: list[str] = field(default_factory=list)
    revealed_at: int | None = None

    @property
    def heat(self) -> Heat:
        return Heat(
            self.id,
            Deal(self.seed, Rules(self.draw), self.revealed_at, unranked="challenge", due_at=self.ends_at),
        )

    def waits_for(self, player_id: str, now: int) -> bool:
        has_answered = player_id in self.started or player_id in self.declined
        return player_id in self.players and now < self.ends_at and not has_answered


def order_of(result: Result) -> int:
    """Nothing is at stake but pride, so a hold changes nothing."""
    return result.progress.sort_key + penalty_for(is_struck=result.struck)


def _results_in(db: sa.Connection, code: str) -> dict[str, Result]:
    found = map(
        Result.of_row,
        db.execute(SELECT_RESULTS.where(results.c.code == code, results.c.ended_at.is_not(None))),
    )
    return {each.game.player.id: each for each in found}


class Challenges:
    def __init__(self, services: Services, attempts: Attempts) -> None:
        self._store = services.store
        self._clock = services.clock
        self._database = services.database
        self._players = services.players
        self._inboxes = services.inboxes
        self._attempts = attempts

    async def read(self, challenge_id: str) -> Challenge | None:
        return (
            await documents.read(self._store, Challenge, keys.challenge(challenge_id))
            if is_challenge_id(challenge_id)
            else None
        )

    async def own(self, player_id: str, challenge_id: str) -> Challenge:
        """It holds the seed, so it is not for clients as it is."""
        if (found := await self.read(challenge_id)) and player_id in found.players:
            return found
        raise RefusedError(ErrorCode.NOT_FOUND, Text("There is no such challenge, or it is not for you."))

    async def of(self, player_id: str, *, open_only: bool = False) -> list[Challenge]:
        oldest = self._clock.now() - (DAY if open_only else _KEPT_MS)
        ids = [
            each
            for each, negated_end in await self._store.whole(keys.challenges_of(player_id))
            if -negated_end > oldest
        ]
        found = [
            documents.decode(Challenge, each)
            for each in await self._store.get_many(map(keys.challenge, ids))
            if each
        ]
        return [each for each in found if not (open_only and each.revealed_at)]

    async def create(self, player_ids: list[str], seed: str, draw: int) -> Challenge:
        now = self._clock.now()
        made = Challenge(new_code(_ID_LENGTH), seed, draw, now + _OPEN_MS, player_ids)
        for index in map(keys.challenges_of, player_ids):
            expired = [
                ops.unrank(index, each)
                for each, negated_end in await self._store.whole(index)
                if -negated_end < now - _KEPT_MS
            ]
            await self._store.commit(
                [*expired, ops.rank(index, made.id, -made.ends_at), ops.expire(index, _KEPT_MS)]
            )
        saved = ops.put(keys.challenge(made.id), documents.encode(made), _KEPT_MS)
        await self._store.commit(
            [saved, self._tend_at(made.id, now, "made"), self._tend_at(made.id, made.ends_at, "due")]
        )
        return made

    def _tend_at(self, challenge_id: str, due: int, cause: str) -> Op:
        return jobs.schedule(ops.partition_for(challenge_id), due, "challenge", challenge_id, cause)

    async def change(self, challenge_id: str, edit: Edit[Challenge]) -> None:
        async def edit_and_tend(challenge: Challenge) -> list[Op]:
            return [
                *await writes_of(edit, challenge),
                self._tend_at(challenge_id, self._clock.now(), "changed"),
            ]

        await change_document(self._store, Challenge, keys.challenge(challenge_id), edit_and_tend)

    async def results_in(self, challenge_id: str) -> dict[str, Result]:
        return await self._database.read(_results_in, challenge_id)

    async def tend(self, challenge_id: str, cause: str) -> None:
        """The "challenge" job: tell those who are challenged, and reveal the deal once nobody can play it."""
        if (challenge := await self.read(challenge_id)) is None:
            return
        for player_id in challenge.players[1:] if cause == "made" else ():
            await self._inboxes.deliver(player_id, Item("challenge", challenge.id, challenge.players[0]))
        if challenge.revealed_at is None and await self._is_over(challenge):
            now = self._clock.now()
            await self._database.write(facts.reveal_heat, challenge.id, None, now)
            for player_id in challenge.started:
                await self._inboxes.deliver(player_id, Item("challenge_result", challenge.id))
            await self.change(challenge.id, lambda stored: setattr(stored, "revealed_at", now))

    async def _is_over(self, challenge: Challenge) -> bool:
        now = self._clock.now()
        if any(challenge.waits_for(each, now) for each in challenge.players):
            return False
        played = await self.results_in(challenge.id)
        unfinished = [each for each in challenge.started if each in challenge.players and each not in played]
        if now < challenge.ends_at:
            return not unfinished
        # A start that was noted, and then lost to a crash, has no game.
        return not any([await self._attempts.read(each, challenge.id) for each in unfinished])

    async def conclude(self, game: StoredGame, progress: Progress) -> None:
        await self._attempts.record([(game, progress)])
        if (challenge := await self.read(game.code)) and challenge.revealed_at:  # as after a restore
            await self._database.write(facts.reveal_heat, game.code, None, challenge.revealed_at)
        await self.change(game.code, lambda _: None)
        if stored := await self._players.read(game.player.id):
            place = await self.place_of(Result(game, progress))
            await self._attempts.announce_ending(stored.player, game, progress, is_listed=False, place=place)

    async def place_of(self, result: Result) -> int:
        return 1 + sum(
            order_of(each) < order_of(result) for each in (await self.results_in(result.game.code)).values()
        )

    async def open_games(self, player_id: str) -> list[dicts.OpenGame]:
        started = [each.id for each in await self.of(player_id, open_only=True) if player_id in each.started]
        return [game for each in started if (game := await self._attempts.open_game(player_id, each))]

    async def forget(self, player_id: str) -> None:
        def leave(challenge: Challenge) -> None:
            for listed in (challenge.players, challenge.started, challenge.declined):
                with suppress(ValueError):
                    listed.remove(player_id)

        for challenge in await self.of(player_id):
            await self._attempts.erase(player_id, challenge.id, challenge.id)
            await self.change(challenge.id, leave)
        await self._store.commit([ops.delete(keys.challenges_of(player_id))])
