"""A race's results: handing them to the database, and showing them from there."""

from functools import partial

from klondike_engine import commitment
from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.games.games import let_expire
from klondike_server.games.result import Result
from klondike_server.games.views import deck_view, rules_view, seed_view
from klondike_server.play.presence import Visitor
from klondike_server.races import keys
from klondike_server.races.ended_race import EndedRace
from klondike_server.races.past_races import PastRace, race_by_code, race_by_id
from klondike_server.races.race import RACE
from klondike_server.races.room import Room
from klondike_server.races.rooms import Rooms
from klondike_server.records.results import Results
from klondike_server.runtime import documents
from klondike_server.runtime.codes import is_code
from klondike_server.runtime.refusal import RefusedError
from klondike_server.runtime.retention import RECORDED_GAME_MS
from klondike_server.store import ops
from klondike_server.wiring.services import Services
from klondike_words import Text


class RaceResults:
    def __init__(self, services: Services, rooms: Rooms, results: Results) -> None:
        self._store = services.store
        self._database = services.database
        self._players = services.players
        self._features = services.features
        self._throttle = services.shared_throttle
        self._rooms = rooms
        self._results = results

    async def record(self, code: str, number: str) -> None:
        """The job that follows a race's end. Its games stay in the live store until the database has them."""
        key = keys.ended_race(code, number)
        if (ended := await documents.read(self._store, EndedRace, key)) is None:
            return
        await self._store.confirm(ops.partition_of(key))
        await self._results.record_race(ended.to_row(), ended.results(), ended.rated)
        expiries = [op for game_id in ended.games for op in let_expire(game_id, RECORDED_GAME_MS)]
        await self._store.commit([*expiries, ops.expire(key, RECORDED_GAME_MS)])
        if ended.rated:
            await self._show(ended.games[0])

    async def _show(self, race_id: str) -> None:
        """Bring a room in line with a race's rows. Another node may have shown newer ones, so look again."""
        shown = None
        while (past := await self._database.read(race_by_id, race_id)) and past != shown:
            await self._rooms.tend(past.code, partial(_show_race, past))
            shown = past

    async def revise(self, result: Result) -> None:
        if result.game.origin == RACE:
            await self._rooms.tend(result.game.code, partial(_show_ruling, result), settle=True)
            if result.race:
                await self._show(result.race)

    async def place_of(self, result: Result) -> int:
        if result.place is None and (room := await self._rooms.find(result.game.code)):  # it has no row yet
            entry = room.entry_of(result.game.player.id)
            if room.race and entry and entry.game == result.game.id:
                return room.race.places(await self._rooms.progress_in(room.race))[entry.player.id]
        return result.place or 1

    async def _read(self, code: str, number: int) -> PastRace | None:
        if not is_code(code):
            return None
        if past := await self._database.read(race_by_code, code, number):
            return past
        await self.record(code, str(number))  # its job may not have run yet
        return await self._database.read(race_by_code, code, number)

    async def race(self, visitor: Visitor, request: requests.AskRace) -> dicts.RaceResult:
        async with self._throttle.guessing(visitor.connection.address):
            past = await self._read(request.code, request.race)
            if past is None or (
                past.club and not (await self._features.membership_of(past.club)).admits(visitor.player.id)
            ):
                raise RefusedError(ErrorCode.NOT_FOUND, Text("No such race has ended."))
        first, deal = past.results[0], past.results[0].game.deal
        return {
            "type": "race",
            "code": past.code,
            "race": past.number,
            "rules": rules_view(deal.rules),
            "seed": seed_view(deal.seed),
            "deck": deck_view(deal.seed),
            "commitment": commitment(deal.seed),
            "starts_at": first.game.starts_at,
            "ended_at": first.ended_at or 0,
            "ranked": deal.ranked,
            "standings": await past.standings(self._players),
        }


def _show_race(past: PastRace, room: Room) -> None:
    room.revise(past.number, past.finishers, past.struck, past.held)
    for result in past.results:
        if (entry := room.entry_of(result.game.player.id)) and entry.game == result.game.id:
            entry.rating_change = result.rating_change


def _show_ruling(result: Result, room: Room) -> None:
    if (entry := room.entry_of(result.game.player.id)) and entry.game == result.game.id:
        entry.released = not result.progress.held
    if result.race is None:
        room.strike_in_play(result.game.id, result.struck)
