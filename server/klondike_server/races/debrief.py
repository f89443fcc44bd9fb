"""How a player's race went: where time was won and lost, and what it did to their records."""

from collections.abc import Callable
from contextlib import suppress

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.games.log import LoggedMove
from klondike_server.games.progress import Progress
from klondike_server.play.limits import MOVES_PER_GAME
from klondike_server.play.presence import Visitor
from klondike_server.players.player import Player
from klondike_server.races.mirror import race_mirror
from klondike_server.races.race import Race
from klondike_server.races.results import RaceResults
from klondike_server.races.timelines import Timeline
from klondike_server.records import queries
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import DatabaseUnavailableError
from klondike_server.wiring.services import Services
from klondike_words import Text

_STAGES: dict[str, Callable[[Progress], bool]] = {
    Text("The first 7 cards turned over"): lambda step: step.face_down <= 14,
    Text("The next 7"): lambda step: step.face_down <= 7,
    Text("The last 7"): lambda step: step.face_down == 0,
    Text("The finish"): lambda step: step.status == "won",
}


class Debriefs:
    def __init__(self, services: Services, results: RaceResults) -> None:
        self._database = services.database
        self._games = services.games
        self._worker = services.workers.hints
        self._results = results

    async def debrief(self, visitor: Visitor, _: requests.AskDebrief) -> dicts.Debrief:
        mirror, own_id = race_mirror(visitor), visitor.player.id
        race, standings = mirror.room.race, mirror.standings()
        if not (race and race.ended and own_id in race.entries and visitor.game):
            raise RefusedError(ErrorCode.WRONG_PHASE, Text("You have no game in a race that has ended."))
        runners = {player.id: player for player, _ in race.runners() if player.id != own_id}
        rivals = [runners[row["player"]["id"]] for row in standings if row["player"]["id"] in runners]
        tallies, previous_ms, is_best = {}, None, False
        with suppress(DatabaseUnavailableError):  # the splits need only the room
            await self._results.record(mirror.code, str(mirror.room.number))  # its job may not have run yet
            result = await self._games.over(race.entries[own_id].game)
            tallies = await self._database.read(queries.rivalries, own_id)
            previous_ms = await self._database.read(queries.best_time_besides, result)
            is_best = result.is_timed and result.progress.sort_key < (
                previous_ms or Progress(foundation=52).sort_key
            )
        return {
            "type": "debrief",
            "against": rivals[0].view() if rivals else None,
            "splits": await self._splits(race, own_id, rivals[0]) if rivals else [],
            "personal_best": is_best,
            "previous_best_ms": previous_ms,
            "rivals": [
                {"player": rival.view(), "won": tally["won"], "lost": tally["lost"], "tied": tally["tied"]}
                for rival in rivals
                if (tally := tallies.get(rival.id))
            ],
        }

    async def _splits(self, race: Race, own_id: str, rival: Player) -> list[dicts.Split]:
        own, theirs = [await self._run_of(race, each, own_id) for each in (own_id, rival.id)]
        return [
            {"stage": stage, "own_ms": _first(own, is_reached), "rival_ms": _first(theirs, is_reached)}
            for stage, is_reached in _STAGES.items()
        ]

    async def _run_of(self, race: Race, runner_id: str, who: str) -> list[tuple[int, Progress]]:
        if runner_id in race.pacers:
            return race.pacer_runs().get(runner_id, [])
        if race.entries[runner_id].erased:
            return []
        entries, deal = await self._games.live_log(race.entries[runner_id].game), race.deal
        log = [LoggedMove.decode(entry.encode()) for entry in entries]
        return (
            await self._worker.run(who, Timeline.of, deal.seed, deal.rules, log, int(MOVES_PER_GAME))
        ).frames


def _first(frames: list[tuple[int, Progress]], is_reached: Callable[[Progress], bool]) -> int | None:
    return next((at_ms for at_ms, step in frames if is_reached(step)), None)
