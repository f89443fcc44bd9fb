"""Reports, runs and logged actions, as a moderator sees them."""

from typing import get_args

from klondike_protocol import dicts
from klondike_server.games.result import Result
from klondike_server.games.standings import standing
from klondike_server.moderation.actions import Actions
from klondike_server.moderation.effects import Action, Appointment
from klondike_server.moderation.reports import Report, Reports
from klondike_server.players import keys as player_keys
from klondike_server.players.conduct import Conduct, in_force
from klondike_server.players.player import UNNAMED, Player
from klondike_server.wiring.services import Services


class Cases:
    def __init__(self, services: Services, reports: Reports, actions: Actions) -> None:
        self._store = services.store
        self._clock = services.clock
        self._uptime = services.uptime
        self._players = services.players
        self._games = services.games
        self._reports, self._actions = reports, actions

    async def _player(self, player_id: str | None) -> dicts.Player | None:
        stored = await self._players.read(player_id or "")
        return stored.player.view() if stored else None

    async def _actor(self, player_id: str | None) -> dicts.Player | None:
        return (await self._player(player_id) or Player(player_id, UNNAMED).view()) if player_id else None

    def run(self, player: Player, result: Result) -> dicts.Run:
        game = result.game
        return {
            "result": standing(player, game.id, result.place or 1, result.progress),
            "starts_at": game.starts_at,
            "struck": result.struck,
            "date": game.deal.date,
            "has_replay": result.has_replay and game.deal.is_revealed(self._uptime),
        }

    async def _reported_run(self, report: Report) -> dicts.Run | None:
        if not (report.game and report.progress):
            return None
        if result := await self._games.find(report.game):
            return self.run(report.player, result)
        evidence = standing(report.player, report.game, 1, report.progress)
        return {"result": evidence, "starts_at": None, "struck": False, "date": None, "has_replay": False}

    async def report(self, report: Report, reader_id: str | None) -> dicts.Report:
        stored, now = await self._players.read(report.player.id), self._clock.now()
        conduct = stored.conduct if stored else Conduct()
        ban, silence = in_force(conduct.bans, now), in_force(conduct.silences, now)
        since = [each for each in await self._actions.taken_on(report.player.id) if each.at >= report.at]
        is_own = report.player.id == reader_id  # an operator must not learn who reported them either
        return {
            "banned_until": ban.until if ban else None,
            "silenced_until": silence.until if silence else None,
            "report": report.id,
            "kind": report.kind,
            "at": report.at,
            "player": report.player.view(),
            "name_now": stored.player.name if stored and stored.player.name != report.player.name else None,
            "reporter": None if is_own else await self._player(report.reporter_id),
            "note": report.note,
            "comment": report.comment,
            "lines": [line.view() for line in report.lines],
            "run": await self._reported_run(report),
            "done": [
                await self.action(each) for each in since[-5:] if each.stands and each.name != "close_report"
            ],
        }

    async def action(self, action: Action, reader: Conduct | None = None) -> dicts.LoggedAction:
        player = await self._player(action.player_id or action.target)
        has_rank = reader is not None and (reader.is_operator or not action.is_operators)
        return {
            "action": action.id,
            "name": action.name,
            "at": action.at,
            "by": await self._actor(action.by),
            "player": player,
            "target": action.target,
            "old_name": action.old_name,
            "reason": action.reason,
            "until": action.until,
            "undone_at": action.undone_at,
            "undone_by": await self._actor(action.undone_by),
            "may_undo": bool(
                action.player_id
                and player
                and has_rank
                and action.stands
                and action.name not in get_args(Appointment)
            ),
        }

    async def arrival(self, player_id: str) -> dicts.Arrival | None:
        banned_id, _, at = (
            (await self._store.get(player_keys.arrival(player_id)) or b"").decode().partition(" ")
        )
        player, banned = await self._player(player_id), await self._players.read(banned_id)
        if player and banned and banned.conduct.bans:
            return {"player": player, "at": int(at), "banned": banned.player.view()}
        return None
