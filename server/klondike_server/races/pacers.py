"""Making the timelines of ghosts and computer opponents."""

from klondike_server.games.games import Games
from klondike_server.games.stored import Deal
from klondike_server.players.player import UNNAMED, Player
from klondike_server.races.race import Pacer, ghost_name
from klondike_server.races.settings import RoomSettings
from klondike_server.races.timelines import Timeline, computer_run
from klondike_server.runtime.documents import replace
from klondike_server.solving.workers import Worker


class Pacers:
    def __init__(self, games: Games, worker: Worker) -> None:
        self._games = games
        self._worker = worker

    async def ghost_of(self, who: str, game_id: str) -> tuple[Pacer, Deal]:
        """It has no name until its room is in its owner's index."""
        game = await self._games.revealed(game_id)
        deal, runner = game.stored.deal, game.stored.player
        timeline = await self._worker.run(who, Timeline.of, deal.seed, deal.rules, game.log)
        ghost = Player(f"ghost-{game_id}", ghost_name(UNNAMED), runner.bot)
        return Pacer(ghost, timeline=timeline, owner=runner.id), deal

    async def for_deal(
        self, who: str, pacers: dict[str, Pacer], seed: str, settings: RoomSettings
    ) -> dict[str, Pacer]:
        dealt, made = dict(pacers), [settings.opening.logged] if settings.opening else []
        for key, pacer in pacers.items():
            if pacer.level:
                run = await self._worker.run(who, computer_run, seed, settings.rules, pacer.level, key, made)
                dealt[key] = replace(pacer, timeline=run)
        return dealt
