"""A challenge's room on one node. Each player sees the others' runs by their own clock, as numbers alone."""

from typing import cast

from klondike_engine import commitment
from klondike_protocol import dicts
from klondike_server.challenges.challenges import CHALLENGE, Challenge, Challenges
from klondike_server.games.cached import CachedGame
from klondike_server.games.counting import note_on_deal
from klondike_server.games.log import LoggedMove
from klondike_server.games.progress import Progress
from klondike_server.games.standings import places, standing
from klondike_server.games.views import rules_view
from klondike_server.heats.attempts import Attempts
from klondike_server.heats.mirror import HeatMirror
from klondike_server.play.presence import Visitor
from klondike_server.players.player import Player
from klondike_server.races.timelines import Timeline
from klondike_server.wiring.services import Services


def challenge_mirror(visitor: Visitor) -> "ChallengeMirror":
    """For the handler of a route that holds only in a challenge's room."""
    return cast(ChallengeMirror, visitor.require_mirror())


class ChallengeMirror(HeatMirror):
    origin = CHALLENGE

    def __init__(
        self, challenge: Challenge, services: Services, challenges: Challenges, attempts: Attempts
    ) -> None:
        super().__init__(challenge.heat, services, attempts)
        self.challenge, self._challenges = challenge, challenges
        #: By player: their game's id, its progress so far, and how that came about.
        self._runs: dict[str, tuple[str, Progress, Timeline]] = {}
        self._named: dict[str, Player] = {}
        self._sent: dict[Visitor, list[dicts.Standing]] = {}

    def room_view(self) -> dicts.Room:
        deal = self.challenge.heat.deal
        return {
            "code": self.code,
            "kind": "challenge",
            "race": 1,
            "phase": "finished" if deal.revealed_at else "racing",
            "host": None,
            "rules": rules_view(deal.rules),
            "starts_at": None,
            "ends_at": self.challenge.ends_at,
            "commitment": commitment(deal.seed),
            "seed": deal.seed if deal.revealed_at else None,
            "hints": False,
            "ranked": False,
            "ranked_note": note_on_deal(deal),
            "settings": None,
        }

    def snapshot_for(self, visitor: Visitor, room: dicts.Room | None = None) -> dicts.RoomSnapshot:
        return {**super().snapshot_for(visitor, room), "standings": self._standings_for(visitor)}

    def _standings_for(self, visitor: Visitor) -> list[dicts.Standing]:
        if (game := visitor.game) is None:
            return []
        own = game.progress
        elapsed_ms = self._clock.now() - game.starts_at - own.credit_ms - own.paused_ms
        runs = [(visitor.player, game.id, own)]
        for player_id, (game_id, latest, timeline) in self._runs.items():
            if player_id != visitor.player.id and player_id in self._named:
                is_past_it = own.status != "playing" or timeline.next_change(elapsed_ms) is None
                runs.append(
                    (self._named[player_id], game_id, latest if is_past_it else timeline.at(elapsed_ms))
                )
        runs.sort(key=lambda run: run[2].sort_key)
        placed = zip(runs, places([run[2].sort_key for run in runs]), strict=True)
        return [standing(player, game_id, place, progress) for (player, game_id, progress), place in placed]

    async def catch_up(self) -> None:
        before, self.challenge = self.challenge, await self._challenges.read(self.code) or self.challenge
        self._named = await self._services.players.shown(self.challenge.players)
        for player_id in self.challenge.started:
            known = self._runs.get(player_id)
            if (known is None or known[1].status == "playing") and (
                found := await self._attempts.read(player_id, self.code)
            ):
                game, progress = found
                if known is None or known[1] != progress:
                    log = [
                        LoggedMove.decode(each.encode())
                        for each in await self._services.games.live_log(game.id)
                    ]
                    self._runs[player_id] = (
                        game.id,
                        progress,
                        Timeline.of(game.deal.seed, game.deal.rules, log),
                    )
        if self.challenge.revealed_at and not before.revealed_at:
            for visitor in self.listeners():
                self.show_anew(visitor)

    def progressed(self, visitor: Visitor, game: CachedGame) -> None:
        if game.progress.status != "playing":  # there is no ranking to keep
            super().progressed(visitor, game)

    async def beat(self) -> None:
        await self.catch_up()
        sent, self._sent = self._sent, {each: self._standings_for(each) for each in self.visitors.values()}
        for visitor, rows in self._sent.items():
            if rows != sent.get(visitor, []):
                visitor.send(
                    dicts.Standings(type="standings", code=self.code, race=1, standings=rows, total=len(rows))
                )
        await self.check_overdue()
