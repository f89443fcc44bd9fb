"""Those who watch a tournament's table. A page is built once for all who look at it."""

from dataclasses import dataclass

from klondike_protocol import dicts, requests
from klondike_server.clubs.clubs import Clubs
from klondike_server.heats.mirror import in_batches
from klondike_server.play.presence import Visitor
from klondike_server.runtime.background import run_each
from klondike_server.tournaments.pages import Pages, personal
from klondike_server.tournaments.table import Table
from klondike_server.tournaments.tournaments import Tournaments
from klondike_server.wiring.membership import Membership


@dataclass
class _Watch:
    request: requests.AskTournament
    #: What was last sent.
    view: dicts.Tournament | None = None
    table: Table | None = None


class TableWatchers:
    def __init__(self, clubs: Clubs, tournaments: Tournaments, pages: Pages) -> None:
        self._clubs, self._tournaments, self._pages = clubs, tournaments, pages
        self._watches: dict[Visitor, _Watch] = {}

    async def tournament(self, visitor: Visitor, request: requests.AskTournament) -> dicts.TournamentPage:
        if request.watch is not None:
            self._watches.pop(visitor, None)
        page = await self._pages.page_for(visitor.player, request.tournament, request.offset, request.limit)
        if request.watch:
            self._watches[visitor] = _Watch(request)
        return page

    async def push(self) -> None:
        self._watches = {who: watch for who, watch in self._watches.items() if who.connection.is_open}
        by_tournament: dict[str, dict[Visitor, _Watch]] = {}
        for visitor, watch in self._watches.items():
            by_tournament.setdefault(watch.request.tournament, {})[visitor] = watch
        await run_each(self._push(*each) for each in by_tournament.items())

    async def _push(self, tournament_id: str, watches: dict[Visitor, _Watch]) -> None:
        if (tournament := await self._tournaments.read(tournament_id)) is None:
            return
        club = await self._clubs.read(tournament.club or "")
        view, table = await self._pages.view(tournament, club), await self._pages.tables.of(tournament)
        behind = [who for who, watch in watches.items() if watch.table is not table or watch.view != view]
        membership = (
            await self._clubs.membership_of(tournament.club)
            if tournament.club and behind
            else Membership(is_open=True)
        )
        pages: dict[tuple[int, int], dicts.TournamentPage] = {}
        async for few in in_batches(behind):
            for visitor in few:
                watch, connection = watches[visitor], visitor.connection
                if (span := (watch.request.offset, watch.request.limit)) not in pages:
                    pages[span] = await self._pages.page(view, table, *span)
                is_reading = connection.unread_since and connection.is_behind()
                if (
                    self._watches.get(visitor) is watch
                    and membership.admits(visitor.player.id)
                    and not is_reading
                ):
                    watch.view, watch.table = view, table
                    visitor.send(personal(pages[span], tournament, club, table, visitor.player))
                    connection.ask_for_receipt()
