"""A moderator's lists, and their requests."""

from collections.abc import Awaitable, Callable
from functools import partial
from itertools import pairwise
from typing import TypeVar

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_protocol.requests import Request
from klondike_server.games.games import logs_of
from klondike_server.games.log import LoggedMove
from klondike_server.moderation import keys
from klondike_server.moderation.actions import Actions
from klondike_server.moderation.cases import Cases
from klondike_server.moderation.held_wins import held_wins
from klondike_server.moderation.reports import Reports
from klondike_server.play.presence import Visitor, ok
from klondike_server.players import keys as player_keys
from klondike_server.players.conduct import Conduct
from klondike_server.runtime.clock import SECOND
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import ops
from klondike_server.wiring.feature import DataItems
from klondike_server.wiring.senders import Sender
from klondike_server.wiring.services import Services
from klondike_words import Text

_T = TypeVar("_T")
_TIMED_MOVES = 1000


async def _require_moderator(visitor: Visitor, _: Request) -> None:
    if not visitor.conduct.is_moderator:
        raise RefusedError(ErrorCode.NOT_ALLOWED, Text("Only a moderator can do that."))


MODERATOR = Sender("a moderator", _require_moderator)


class ModerationHandlers:
    def __init__(self, services: Services, reports: Reports, actions: Actions, cases: Cases) -> None:
        self._cases = cases
        self._store = services.store
        self._database = services.database
        self._clock = services.clock
        self._state = services.state
        self._players = services.players
        self._games = services.games
        self._reports = reports
        self._actions = actions

    async def moderate(self, visitor: Visitor, request: requests.Moderate) -> dicts.Ok:
        await self._actions.take(
            visitor.player.id,
            request.action,
            request.target,
            for_s=request.for_s,
            reason=request.reason,
            shown_name=request.shown_name,
        )
        return ok()

    async def undo(self, visitor: Visitor, request: requests.UndoAction) -> dicts.Ok:
        await self._actions.undo(visitor.player.id, request.action)
        return ok()

    async def pause_guests(self, visitor: Visitor | None, request: requests.PauseGuests) -> dicts.Ok:
        until = self._clock.now() + request.for_s * SECOND
        await self._state.change(lambda switches: setattr(switches, "guests_paused_until", until))
        await self._actions.note(visitor.player.id if visitor else None, "pause_guests", until=until)
        return ok()

    async def run(self, _: Visitor, request: requests.AskRun) -> dicts.RunTiming:
        result = await self._games.over(request.game)
        log = (await self._database.read(logs_of, [request.game])).get(
            request.game
        ) or await self._games.live_log(request.game)
        times = [0, *(LoggedMove.decode(entry.encode()).at_ms for entry in log[:_TIMED_MOVES])]
        run = self._cases.run((await self._players.named(result.game.player.id)).player, result)
        return {"type": "run", "run": run, "gaps_ms": [later - earlier for earlier, later in pairwise(times)]}

    async def lists(self, visitor: Visitor | None, request: requests.AskModeration) -> dicts.Moderation:
        """With no visitor, it is for a command on the server."""
        reader_id, conduct = (
            (visitor.player.id, visitor.conduct) if visitor else (None, Conduct(is_operator=True))
        )

        async def report(report_id: str, *, of_staff: bool) -> dicts.Report | None:
            found = await self._reports.read(report_id)
            if found and not of_staff and await self._reports.is_about_staff(found):  # appointed since
                await self._reports.set_open(report_id, True)
                return None
            return await self._cases.report(found, reader_id) if found else None

        async def action(action_id: str) -> dicts.LoggedAction | None:
            found = await self._actions.read(action_id)
            return await self._cases.action(found, conduct) if found else None

        held, all_held = await self._database.read(
            held_wins, request.offset, request.limit if request.list == "held" else 0
        )
        named = await self._players.shown(each.game.player.id for each in held)
        reports = await self._page(keys.reports(), "reports", request, partial(report, of_staff=False))
        lists = {"reports": keys.reports(), "arrivals": player_keys.arrivals(), "log": keys.log()}
        arrivals = await self._page(lists["arrivals"], "arrivals", request, self._cases.arrival)
        totals = {name: await self._store.count(key) for name, key in lists.items()}
        if conduct.is_operator:
            reports[:0] = await self._page(
                keys.staff_reports(), "reports", request, partial(report, of_staff=True)
            )
            totals["reports"] += await self._store.count(keys.staff_reports())
        paused_until = (await self._state.read()).guests_paused_until
        return {
            "type": "moderation",
            "reports": reports,
            "held": [
                self._cases.run(named[each.game.player.id], each)
                for each in held
                if each.game.player.id in named
            ],
            "arrivals": arrivals,
            "guests_paused_until": paused_until if paused_until > self._clock.now() else None,
            "log": await self._page(keys.log(), "log", request, action),
            "totals": {**totals, "held": all_held},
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
