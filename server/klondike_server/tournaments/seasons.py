"""A league's seasons and their champions. They come from the tables, so a correction reaches them."""

import asyncio
from itertools import islice
from typing import NamedTuple

from cachetools import LRUCache

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.play.presence import Visitor
from klondike_server.players.player import UNNAMED, Player
from klondike_server.runtime.refusal import RefusedError
from klondike_server.tournaments import keys
from klondike_server.tournaments.table import with_places
from klondike_server.tournaments.tables import Tables
from klondike_server.tournaments.tournament import Tournament
from klondike_server.tournaments.tournaments import Tournaments
from klondike_server.wiring.services import Services
from klondike_words import Text

_MOST_CHAMPIONS = 6


class _Table(NamedTuple):
    #: By player, the best first: their place and their negated points.
    placed: dict[str, tuple[int, int]]
    by_tournament: dict[str, list[int]]


class Seasons:
    def __init__(self, services: Services, tournaments: Tournaments, tables: Tables) -> None:
        self._store = services.store
        self._players = services.players
        self._tournaments, self._tables = tournaments, tables
        #: By the ids and revisions of a season's tournaments.
        self._built: LRUCache[tuple[object, ...], _Table] = LRUCache(
            50_000, lambda table: len(table.placed) + 10
        )
        #: By the id of a tournament that is over: the first of its season, if it was held in one.
        self._season_of: LRUCache[str, str | None] = LRUCache(50_000)

    async def _table(self, tournament: Tournament) -> _Table:
        ids = tournament.season_ids
        version = *ids, *await self._store.get_many(map(keys.revision, ids))
        if (known := self._built.get(version)) is not None:
            return known
        points: dict[str, list[int]] = {}
        for number, held in enumerate(await asyncio.gather(*map(self._tournaments.read, ids))):
            rows = (await self._tables.of(held, may_lag=False)).rows if held else {}
            for player_id, (_, total) in rows.items():
                points.setdefault(player_id, [0] * len(ids))[number] = -total.negated_points
            await asyncio.sleep(0)
        table = _Table(with_places((-sum(each), player_id) for player_id, each in points.items()), points)
        if len(points) < self._built.maxsize / 2:
            self._built[version] = table
        return table

    async def _finals_in(self, club_id: str) -> list[str]:
        """Return the last tournament of each season that is over, latest first."""
        latest: dict[str, str] = {}
        going_on = set()
        for tournament_id, _ in await self._store.whole(keys.of_club(club_id)):
            if tournament_id not in self._season_of and (
                found := await self._tournaments.read(tournament_id)
            ):
                league = found.league
                first = (league.earlier or [found.id])[0] if league else None
                is_followed_soon = (
                    league and not league.is_followed and (league.is_skipped or not found.is_cancelled)
                )
                if found.is_over and not is_followed_soon:
                    self._season_of[found.id] = None if found.is_cancelled else first
                else:
                    going_on.add(first)
            if season := self._season_of.get(tournament_id):
                latest.setdefault(season, tournament_id)
        return [final for season, final in latest.items() if season not in going_on]

    async def _named(self, player_ids: list[str]) -> list[Player]:
        found = await self._players.shown(player_ids)
        return [found.get(each) or Player(each, UNNAMED) for each in player_ids]

    async def _champion(self, final: Tournament) -> dicts.Champion:
        leaders = list(islice((await self._table(final)).placed.items(), _MOST_CHAMPIONS))
        best = [player_id for player_id, (place, negated_points) in leaders if place == 1 and negated_points]
        return {
            "tournament": final.id,
            "name": final.terms.name,
            "season": final.league.season if final.league else 1,
            "ended_at": final.rounds[-1].ends_at,
            "players": [player.view() for player in await self._named(best)],
            "points": -leaders[0][1][1] if best else 0,
        }

    async def champion_with(self, tournament: Tournament) -> dicts.Champion | None:
        """Return the champion of the season that ended with a tournament, if one did."""
        may_be_final = tournament.league and tournament.is_over
        if may_be_final and tournament.id in await self._finals_in(tournament.club or ""):
            return await self._champion(tournament)
        return None

    async def champions(self, _: Visitor, request: requests.AskChampions) -> dicts.Champions:
        finals = await self._finals_in(request.club)
        shown = [await self._tournaments.read(each) for each in finals[request.offset :][: request.limit]]
        champions = [await self._champion(final) for final in shown if final]
        return {"type": "champions", "champions": champions, "total": len(finals)}

    async def season(self, visitor: Visitor, request: requests.AskSeason) -> dicts.Season:
        tournament = await self._tournaments.existing(request.tournament)
        if (league := tournament.league) is None:
            raise RefusedError(ErrorCode.NOT_FOUND, Text("That tournament is not part of a league."))
        placed, by_tournament = await self._table(tournament)

        def row(player: Player) -> dicts.SeasonStanding:
            place, negated_points = placed[player.id]
            return {
                "player": player.view(),
                "place": place,
                "points": -negated_points,
                "by_tournament": by_tournament[player.id],
            }

        shown = await self._named(list(islice(placed, request.offset, request.offset + request.limit)))
        return {
            "type": "season",
            "season": league.season,
            "tournaments": tournament.season_ids,
            "standings": [row(player) for player in shown],
            "total": len(placed),
            "you": row(visitor.player) if visitor.player.id in placed else None,
            "champion": await self.champion_with(tournament),
        }
