"""The results of races that have ended. They hold ids, so names and strikes are read when they are shown."""

import asyncio
from dataclasses import dataclass

from klondike_engine import commitment
from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.games.progress import Progress
from klondike_server.games.standings import places, standing
from klondike_server.games.stored import Deal
from klondike_server.games.views import deck_view, rules_view, seed_view
from klondike_server.play.presence import Visitor
from klondike_server.players.player import UNNAMED, Player
from klondike_server.races import keys
from klondike_server.races.race import Race, penalty_for
from klondike_server.races.room import Room
from klondike_server.runtime import documents, jobs, retention
from klondike_server.runtime.codes import is_code
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services

#: The kind of job that is queued when a race in a club's room ends.
CLUB_RACE = "club_race"


@dataclass(frozen=True)
class Runner:
    id: str
    bot: bool
    progress: Progress
    #: A player has a game, and a pacer a label.
    game: str | None = None
    label: str | None = None


@dataclass(frozen=True)
class PastRace:
    code: str
    number: int
    deal: Deal
    starts_at: int
    ended_at: int
    club: str | None
    runners: list[Runner]


def keep_result(room: Room, race: Race, progress: dict[str, Progress], now: int) -> list[Op]:
    runners = [
        Runner(each.player.id, each.player.bot, progress[each.game], each.game)
        for each in race.entries.values()
    ]
    was_played = any(runner.progress.seq for runner in runners)
    if room.is_solo and not was_played:
        return []
    lasts = was_played and len(runners) > 1 and race.deal.ranked
    runners += [
        Runner(key, each.player.bot, progress[key], label=each.player.name if each.level else "Ghost")
        for key, each in race.pacers.items()
    ]
    past = PastRace(room.code, room.number, race.deal, race.starts_at, now, room.club, runners)
    key = keys.past_race(room.code, str(room.number))
    parts = [ops.put(key, documents.encode(past), None if lasts else retention.UNRANKED_GAME_MS)]
    if room.club and was_played:
        parts.append(jobs.schedule(ops.partition_of(key), now, CLUB_RACE, room.club, room.code, room.number))
    return parts


class PastRaces:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._players = services.players
        self._games = services.games
        self._features = services.features
        self._throttle = services.shared_throttle

    async def read(self, code: str, number: int) -> PastRace | None:
        key = keys.past_race(code, str(number))
        return await documents.read(self._store, PastRace, key) if is_code(code) else None

    async def race(self, visitor: Visitor, request: requests.AskRace) -> dicts.RaceResult:
        async with self._throttle.guessing(visitor.connection.address):
            past = await self.read(request.code, request.race)
            if past is None or (
                past.club and not (await self._features.membership_of(past.club)).admits(visitor.player.id)
            ):
                raise RefusedError(
                    ErrorCode.NOT_FOUND, "No such race has ended. Its results may have expired."
                )
        return {
            "type": "race",
            "code": past.code,
            "race": past.number,
            "rules": rules_view(past.deal.rules),
            "seed": seed_view(past.deal.seed),
            "deck": deck_view(past.deal.seed),
            "commitment": commitment(past.deal.seed),
            "starts_at": past.starts_at,
            "ended_at": past.ended_at,
            "ranked": past.deal.ranked,
            "standings": await self.standings(past),
        }

    async def standings(self, past: PastRace) -> list[dicts.Standing]:
        rows = await asyncio.gather(*map(self._row, past.runners))
        sort_keys = [
            runner.progress.sort_key + penalty_for(row.get("struck", False))
            for runner, row in zip(past.runners, rows, strict=True)
        ]
        for row, place in zip(rows, places(sort_keys), strict=True):
            row["place"] = place
        return sorted(rows, key=lambda row: row["place"])

    async def _row(self, runner: Runner) -> dicts.Standing:
        stored, found = await self._players.read(runner.id), await self._games.summary(runner.game or "")
        player = stored.player if stored else Player(runner.id, runner.label or UNNAMED, runner.bot)
        if not (stored and found):
            return standing(player, None, 0, runner.progress)
        row = standing(player, runner.game, 0, found[1])
        row["struck"], row["rating_change"] = found[0].struck, found[0].rating_change
        return row
