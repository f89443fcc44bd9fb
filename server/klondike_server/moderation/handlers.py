"""A moderator's lists, and their requests."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_protocol.requests import Request
from klondike_server.games.progress import Progress
from klondike_server.games.standings import standing
from klondike_server.games.stored import StoredGame
from klondike_server.moderation import keys
from klondike_server.moderation.actions import Actions
from klondike_server.moderation.reports import Reports
from klondike_server.play.presence import Visitor, ok
from klondike_server.players.conduct import Conduct, in_force
from klondike_server.players.player import UNNAMED, Player
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import ops
from klondike_server.wiring.feature import DataItems
from klondike_server.wiring.senders import Sender
from klondike_server.wiring.services import Services

_T = TypeVar("_T")


async def _require_moderator(visitor: Visitor, _: Request) -> None:
    if not visitor.conduct.is_moderator:
        raise RefusedError(ErrorCode.NOT_ALLOWED, "Only a moderator can do that.")


MODERATOR = Sender("a moderator", _require_moderator)


def _awaits_a_moderator(game: StoredGame, progress: Progress) -> bool:
    return bool(progress.held) and game.deal.ranked and not game.struck


class ModerationHandlers:
    def __init__(self, services: Services, reports: Reports, actions: Actions) -> None:
        self._store = services.store
        self._clock = services.clock
        self._players = services.players
        self._games = services.games
        self._reports = reports
        self._actions = actions

    async def moderate(self, visitor: Visitor, request: requests.Moderate) -> dicts.Ok:
        await self._actions.take(
            visitor.player.id, request.action, request.target, for_s=request.for_s, reason=request.reason
        )
        return ok()

    async def undo(self, visitor: Visitor, request: requests.UndoAction) -> dicts.Ok:
        await self._actions.undo(visitor.player.id, request.action)
        return ok()

    async def note_hold(self, game: StoredGame, progress: Progress) -> None:
        if _awaits_a_moderator(game, progress):
            await self._store.commit([ops.rank(keys.held(), game.id, -game.starts_at)])

    async def note_revision(self, game: StoredGame, progress: Progress) -> None:
        await self._store.commit([ops.unrank(keys.held(), game.id)])
        await self.note_hold(game, progress)

    async def lists(self, _: Visitor | None, request: requests.AskModeration) -> dicts.Moderation:
        return {
            "type": "moderation",
            "reports": await self._page(keys.reports(), "reports", request, self._report),
            "held": await self._page(keys.held(), "held", request, self._held_run),
            "log": await self._page(keys.log(), "log", request, self._action),
            "totals": {
                name: await self._store.count(key)
                for name, key in (("reports", keys.reports()), ("held", keys.held()), ("log", keys.log()))
            },
        }

    async def _page(
        self,
        key: str,
        name: str,
        request: requests.AskModeration,
        view: Callable[[str], Awaitable[_T | None]],
    ) -> list[_T]:
        """What has expired or been dealt with leaves its list when it is next looked at."""
        rows: list[_T] = []
        while name == request.list and (
            page := await self._store.page(key, request.offset + len(rows), request.limit - len(rows))
        ):
            for member, _ in page:
                if row := await view(member):
                    rows.append(row)
                else:
                    await self._store.commit([ops.unrank(key, member)])
        return rows

    async def _player(self, player_id: str | None) -> dicts.Player | None:
        stored = await self._players.read(player_id or "")
        return stored.player.view() if stored else None

    async def _run(self, player: Player, game_id: str, progress: Progress) -> dicts.Run:
        found = await self._games.summary(game_id)
        game = found[0] if found else None
        return {
            "result": standing(
                player, game_id, (game.place if game else None) or 1, found[1] if found else progress
            ),
            "starts_at": game.starts_at if game else None,
            "struck": bool(game and game.struck),
            "date": game.deal.date if game else None,
            "has_replay": bool(game and game.deal.is_revealed(self._clock.now())),
        }

    async def _report(self, report_id: str) -> dicts.Report | None:
        if (report := await self._reports.read(report_id)) is None:
            return None
        stored, now = await self._players.read(report.player.id), self._clock.now()
        conduct = stored.conduct if stored else Conduct()
        ban, silence = in_force(conduct.bans, now), in_force(conduct.silences, now)
        return {
            "banned_until": ban.until if ban else None,
            "silenced_until": silence.until if silence else None,
            "report": report.id,
            "kind": report.kind,
            "at": report.at,
            "player": report.player.view(),
            "reporter": await self._player(report.reporter_id),
            "note": report.note,
            "comment": report.comment,
            "lines": [line.view() for line in report.lines],
            "run": await self._run(report.player, report.game, report.progress)
            if report.game and report.progress
            else None,
        }

    async def _held_run(self, game_id: str) -> dicts.Run | None:
        found = await self._games.summary(game_id)
        stored = await self._players.read(found[0].player.id) if found else None
        if not (found and stored and _awaits_a_moderator(*found)):
            return None
        return await self._run(stored.player, game_id, found[1])

    async def _action(self, action_id: str) -> dicts.LoggedAction | None:
        if (action := await self._actions.read(action_id)) is None:
            return None
        return {
            "action": action.id,
            "name": action.name,
            "at": action.at,
            "by": await self._actor(action.by),
            "player": await self._player(action.player_id),
            "target": action.target,
            "old_name": action.old_name,
            "reason": action.reason,
            "until": action.until,
            "undone_at": action.undone_at,
            "undone_by": await self._actor(action.undone_by),
        }

    async def _actor(self, player_id: str | None) -> dicts.Player | None:
        return (await self._player(player_id) or Player(player_id, UNNAMED).view()) if player_id else None

    async def data_of(self, player_id: str, after: str) -> DataItems:
        """Who reported or sanctioned a player is not theirs to know."""
        if after:
            return
        actions, reports = await self._actions.taken_on(player_id), await self._reports.concerning(player_id)
        yield (
            player_id,
            {
                "muted": (await self._players.existing(player_id)).conduct.muted,
                "actions": [
                    {name: getattr(action, name) for name in ("name", "at", "reason", "until", "undone_at")}
                    for action in actions
                    if action.name != "close_report"
                ],
                "reports_made": [
                    {"kind": report.kind, "at": report.at, "player": report.player.id, "note": report.note}
                    for report in reports
                    if report.reporter_id == player_id
                ],
            },
        )
