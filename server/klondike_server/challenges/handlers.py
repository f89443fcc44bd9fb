"""The requests about challenges."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Literal

from klondike_engine import Rules, commitment
from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.challenges.challenges import CHALLENGE, Challenge, Challenges, order_of
from klondike_server.challenges.mirror import ChallengeMirror, challenge_mirror
from klondike_server.games.standings import places, standing
from klondike_server.games.stored import ATTEMPT_MS
from klondike_server.heats.attempts import Attempts
from klondike_server.play.presence import RoomNotFoundError, Visitor, ok
from klondike_server.play.subscriptions import Subscriptions
from klondike_server.players.inbox import Item
from klondike_server.records import queries
from klondike_server.runtime.background import run_each
from klondike_server.runtime.limits import Limit
from klondike_server.runtime.lists import with_or_without
from klondike_server.runtime.refusal import RefusedError
from klondike_server.wiring.feature import DataItems
from klondike_server.wiring.services import Services
from klondike_words import Text

OPEN_CHALLENGES = Limit("challenges_per_player", 20, "Open challenges that one player has made.")


class ChallengeHandlers:
    def __init__(self, services: Services, challenges: Challenges, attempts: Attempts) -> None:
        self._services = services
        self._clock = services.clock
        self._features = services.features
        self._challenges, self._attempts = challenges, attempts
        self.mirrors: Subscriptions[ChallengeMirror] = Subscriptions(services.store)

    async def create(self, visitor: Visitor, request: requests.MakeChallenge) -> dicts.ChallengePage:
        own_id, others = visitor.player.id, list(dict.fromkeys(request.players))
        if not set(others) <= set(await self._features.friends_of(own_id)):
            raise RefusedError(ErrorCode.NOT_ALLOWED, Text("That is only for friends."), field="players")
        made = [
            each for each in await self._challenges.of(own_id, open_only=True) if each.players[:1] == [own_id]
        ]
        if len(made) >= OPEN_CHALLENGES:
            raise RefusedError(
                ErrorCode.LIMIT_REACHED,
                Text("You have as many open challenges as you can. Wait for one to end."),
            )
        await self._services.storage.reserve(visitor.connection.address, len(others))
        seed = await self._services.dealer.pick(own_id, Rules(request.draw), None)
        challenge = await self._challenges.create([own_id, *others], seed, request.draw)
        await self._services.background.wait_briefly(self._challenges.tend(challenge.id, "made"))
        return {"type": "challenge", "challenge": await self._view(challenge, own_id, others, {})}

    async def require_party(self, visitor: Visitor, request: requests.AboutChallenge) -> None:
        await self._challenges.own(visitor.player.id, request.challenge)

    async def read(self, visitor: Visitor, request: requests.AskChallenge) -> dicts.ChallengePage:
        own_id = visitor.player.id
        challenge = await self._challenges.own(own_id, request.challenge)
        records = await self._services.database.read(queries.rivalries, own_id, challenge.players)
        return {
            "type": "challenge",
            "challenge": await self._view(
                challenge, own_id, await self._features.friends_of(own_id), records
            ),
        }

    async def challenges(self, visitor: Visitor, request: requests.AskChallenges) -> dicts.Challenges:
        own_id, now = visitor.player.id, self._clock.now()
        found = sorted(await self._challenges.of(own_id), key=lambda each: not each.waits_for(own_id, now))[
            : request.limit
        ]
        friends = await self._features.friends_of(own_id) if found else []
        return {
            "type": "challenges",
            "challenges": [await self._view(each, own_id, friends, {}) for each in found],
        }

    async def data_of(self, player_id: str, after: str) -> DataItems:
        for challenge in sorted(await self._challenges.of(player_id), key=lambda each: each.id):
            if challenge.id > after:
                yield (
                    challenge.id,
                    {"challenge": challenge.id, "ends_at": challenge.ends_at, "players": challenge.players},
                )

    async def _view(
        self, challenge: Challenge, reader_id: str, friends: list[str], records: Mapping[str, Counter[str]]
    ) -> dicts.Challenge:
        """Each field is named here, so the seed cannot slip through."""
        named = await self._services.players.shown(challenge.players)
        played = await self._challenges.results_in(challenge.id) if challenge.started else {}
        shown = played if challenge.revealed_at or reader_id in (*played, *challenge.declined) else {}
        place_of = dict(zip(shown, places(list(map(order_of, shown.values()))), strict=True))

        def state_of(player_id: str) -> Literal["waiting", "playing", "played", "declined"]:
            if player_id in challenge.started:
                return "played" if player_id in played else "playing"
            return "declined" if player_id in challenge.declined else "waiting"

        def result_of(player_id: str) -> dicts.Standing | None:
            if (result := shown.get(player_id)) is None:
                return None
            row = standing(
                named[player_id], result.game.id, place_of[player_id], result.progress._replace(held=False)
            )
            return {**row, "struck": result.struck}

        return {
            "id": challenge.id,
            "draw": challenge.draw,
            "ends_at": challenge.ends_at,
            "commitment": commitment(challenge.seed),
            "seed": challenge.seed if challenge.revealed_at else None,
            "your_turn": challenge.waits_for(reader_id, self._clock.now())
            or state_of(reader_id) == "playing",
            "players": [
                {
                    "player": player.view(),
                    "state": state_of(each),
                    "result": result_of(each),
                    "friend": each in friends,
                }
                for each, player in named.items()
            ],
            "records": [
                {
                    "player": named[each].view(),
                    "won": tally["won"],
                    "lost": tally["lost"],
                    "tied": tally["tied"],
                }
                for each, tally in records.items()
                if each in named
            ],
        }

    async def decline(self, visitor: Visitor, request: requests.DeclineChallenge) -> dicts.Ok:
        def decline(challenge: Challenge) -> None:
            if visitor.player.id in challenge.started:
                raise RefusedError(ErrorCode.WRONG_PHASE, Text("You have had your one attempt at this deal."))
            challenge.declined = with_or_without(challenge.declined, visitor.player.id, is_in=True)

        await self._challenges.change(request.challenge, decline)
        await self._note_seen(
            visitor.player.id, await self._challenges.own(visitor.player.id, request.challenge)
        )
        return ok()

    async def _note_seen(self, player_id: str, challenge: Challenge) -> None:
        await self._services.inboxes.mark_read(
            player_id, [Item("challenge", challenge.id, challenge.players[0]).id]
        )

    async def join_challenge(self, visitor: Visitor, request: requests.JoinChallenge) -> dicts.RoomSnapshot:
        return await self._enter(
            visitor, await self._challenges.own(visitor.player.id, request.challenge), spectate=False
        )

    async def join(self, visitor: Visitor, request: requests.Join) -> dicts.RoomSnapshot:
        challenge = await self._challenges.read(request.code)
        if challenge is None or visitor.player.id not in challenge.players:
            raise RoomNotFoundError
        return await self._enter(visitor, challenge, spectate=request.spectate)

    async def _enter(self, visitor: Visitor, challenge: Challenge, *, spectate: bool) -> dicts.RoomSnapshot:
        async with self.mirrors.hold(
            ChallengeMirror(challenge, self._services, self._challenges, self._attempts)
        ) as mirror:
            await mirror.catch_up()
            await mirror.enter(visitor, spectate=spectate)
        return mirror.snapshot_for(visitor)

    async def start(self, visitor: Visitor, _: requests.Start) -> dicts.Ok:
        mirror, player = challenge_mirror(visitor), visitor.player

        def note_start(challenge: Challenge) -> None:
            if (
                challenge.revealed_at
                or player.id in challenge.declined
                or self._clock.now() >= challenge.ends_at
            ):
                raise RefusedError(
                    ErrorCode.WRONG_PHASE, Text("That challenge is over, or you have declined it.")
                )
            challenge.started = with_or_without(challenge.started, player.id, is_in=True)

        await self._services.storage.admit(visitor.connection.address)
        await self._challenges.change(mirror.code, note_start)
        now = self._clock.now()
        game = await self._attempts.begin(
            player, mirror.heat, CHALLENGE, now, min(now + ATTEMPT_MS, mirror.challenge.ends_at)
        )
        if game is None and visitor.game is None:  # perhaps a start was stored, and only its answer lost
            game = await self._attempts.load(player.id, mirror.code)
        if game is None or visitor.mirror is not mirror:
            raise RefusedError(ErrorCode.WRONG_PHASE, Text("You have had your one attempt at this deal."))
        visitor.game = game
        visitor.afterwards = partial(self._note_seen, player.id, mirror.challenge)
        asyncio.get_running_loop().call_soon(visitor.send, mirror.dealt_event(visitor, game))
        return ok()

    async def leave(self, visitor: Visitor, _: requests.Leave) -> dicts.Ok:
        await challenge_mirror(visitor).give_up(visitor)
        return ok()

    async def beat(self) -> None:
        self.mirrors.sweep()
        await run_each(mirror.beat() for mirror in self.mirrors)
