"""Opponents for someone who waits alone, near that player's own pace."""

import secrets
from statistics import median

from klondike_engine import Rules
from klondike_engine.grading import Difficulty
from klondike_server.games.result import Result
from klondike_server.players.player import Player
from klondike_server.races.race import Pacer
from klondike_server.races.timelines import computer_run
from klondike_server.records import queries
from klondike_server.records.profiles import RECENT_GAMES
from klondike_server.runtime.clock import MINUTE
from klondike_server.wiring.services import Services

#: Each one's way of playing, and its time as a share of the player's.
_OPPONENTS: dict[str, tuple[Difficulty, float]] = {
    "Fast": ("hard", 0.85),
    "Even": ("medium", 1.05),
    "Slow": ("easy", 1.3),
}
_NEWCOMERS_MS, _LEAST_MS, _MOST_MS = 6 * MINUTE, MINUTE // 2, 11 * MINUTE
#: About what a win takes at each level's own speed. It sets the pace of a run that loses.
_USUAL_MS = {"hard": 100_000, "medium": 185_000, "easy": 280_000}


class Computers:
    def __init__(self, services: Services) -> None:
        self._database = services.database
        self._worker = services.workers.deals

    async def for_player(self, player_id: str, seed: str, rules: Rules) -> dict[str, Pacer]:
        pace_ms, pacers = await self._pace_of(player_id, rules.draw), {}
        for label, (level, share) in _OPPONENTS.items():
            key = f"computer-{secrets.token_hex(4)}"
            run = await self._worker.run(player_id, computer_run, seed, rules, level, key)
            own_ms = run.frames[-1][1].time_ms or _USUAL_MS[level]
            computer = Player(key, f"{label} computer", bot=True)
            pacers[key] = Pacer(computer, level, run.stretched(pace_ms * share / own_ms))
        return pacers

    async def _pace_of(self, player_id: str, draw: int) -> float:
        """The median of their recent wins."""
        recent: list[Result] = await self._database.glance([], queries.recent, player_id, RECENT_GAMES)
        times = [
            each.progress.time_ms
            for each in recent
            if each.progress.time_ms is not None
            and each.game.deal.rules.draw == draw
            and not each.progress.held
        ]
        return min(max(median(times or [_NEWCOMERS_MS]), _LEAST_MS), _MOST_MS)
