"""How a player's race went: where time was won and lost, and what it did to their records."""

from collections.abc import Callable

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.games.progress import Progress
from klondike_server.games.stored import StoredGame
from klondike_server.play.limits import MOVES_PER_GAME
from klondike_server.play.presence import Visitor
from klondike_server.players.player import Player
from klondike_server.races.mirror import race_mirror
from klondike_server.races.race import Race
from klondike_server.races.rivalries import Rivalries
from klondike_server.races.timelines import Timeline
from klondike_server.records.leaderboards import Leaderboard, Leaderboards
from klondike_server.runtime.refusal import RefusedError
from klondike_server.wiring.services import Services

_STAGES: dict[str, Callable[[Progress], bool]] = {
    "The first 7 cards turned over": lambda step: step.face_down <= 14,
    "The next 7": lambda step: step.face_down <= 7,
    "The last 7": lambda step: step.face_down == 0,
    "The finish": lambda step: step.status == "won",
}


class Debriefs:
    def __init__(self, services: Services, leaderboards: Leaderboards, rivalries: Rivalries) -> None:
        self._games = services.games
        self._worker = services.workers.hints
        self._leaderboards = leaderboards
        self._rivalries = rivalries

    async def debrief(self, visitor: Visitor, _: requests.AskDebrief) -> dicts.Debrief:
        mirror, own_id = race_mirror(visitor), visitor.player.id
        race, standings = mirror.room.race, mirror.standings()
        if not (race and race.ended and own_id in race.entries and visitor.game):
            raise RefusedError(ErrorCode.WRONG_PHASE, "You have no game in a race that has ended.")
        game, progress = await self._games.over(race.entries[own_id].game)
        runners = {player.id: player for player, _ in race.runners() if player.id != own_id}
        rivals = [runners[row["player"]["id"]] for row in standings if row["player"]["id"] in runners]
        await self._rivalries.count(game)  # its job may not have run yet
        tallies, previous_ms = (await self._rivalries.of(own_id)).against, await self._best_besides(game)
        is_listed = game.is_ranked(progress) and not game.deal.easy
        return {
            "type": "debrief",
            "against": rivals[0].view() if rivals else None,
            "splits": await self._splits(race, own_id, rivals[0]) if rivals else [],
            "personal_best": is_listed
            and progress.sort_key < (previous_ms or Progress(foundation=52).sort_key),
            "previous_best_ms": previous_ms,
            "rivals": [
                {
                    "player": rival.view(),
                    "won": max(tally.get("won", 0), 0),
                    "lost": max(tally.get("lost", 0), 0),
                    "tied": max(tally.get("tied", 0), 0),
                }
                for rival in rivals
                if (tally := tallies.get(rival.id))
            ],
        }

    async def _best_besides(self, game: StoredGame) -> int | None:
        board = Leaderboard("fastest", game.deal.rules.draw, game.player.bot)
        best = await self._leaderboards.best(board, game.player.id, besides=game.id)
        return int(best[1]) if best else None

    async def _splits(self, race: Race, own_id: str, rival: Player) -> list[dicts.Split]:
        own, theirs = [await self._run_of(race, each, own_id) for each in (own_id, rival.id)]
        return [
            {"stage": stage, "own_ms": _first(own, is_reached), "rival_ms": _first(theirs, is_reached)}
            for stage, is_reached in _STAGES.items()
        ]

    async def _run_of(self, race: Race, runner_id: str, who: str) -> list[tuple[int, Progress]]:
        if (pacer := race.pacers.get(runner_id)) and pacer.timeline:
            until = (race.ended_at or 0) - race.starts_at
            return [frame for frame in pacer.timeline.frames if frame[0] <= until]
        if race.entries[runner_id].erased:
            return []
        log, deal = (await self._games.revealed(race.entries[runner_id].game)).log, race.deal
        return (
            await self._worker.run(who, Timeline.of, deal.seed, deal.rules, log, int(MOVES_PER_GAME))
        ).frames


def _first(frames: list[tuple[int, Progress]], is_reached: Callable[[Progress], bool]) -> int | None:
    return next((at_ms for at_ms, step in frames if is_reached(step)), None)
