"""Tournaments as clients see them. Each field is named here, so no seed can slip through."""

import asyncio
from contextlib import suppress
from itertools import islice

from klondike_engine import commitment
from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.clubs.club import Club
from klondike_server.clubs.clubs import Clubs
from klondike_server.games.views import rules_view
from klondike_server.play.presence import Visitor
from klondike_server.players.player import UNNAMED, Player
from klondike_server.runtime.clock import SECOND
from klondike_server.runtime.refusal import RefusedError
from klondike_server.tournaments import keys
from klondike_server.tournaments.table import Table, with_places
from klondike_server.tournaments.tables import Tables
from klondike_server.tournaments.tournament import Tournament
from klondike_server.tournaments.tournaments import TournamentNotFoundError, Tournaments, may_organise
from klondike_server.wiring.feature import DataItems
from klondike_server.wiring.services import Services


def personal(
    page: dicts.TournamentPage, tournament: Tournament, club: Club | None, table: Table, player: Player
) -> dicts.TournamentPage:
    own = table.view(player) if player.id in table.rows else None
    return {**page, "you": own, "may_organise": may_organise(tournament, club, player.id)}


class Pages:
    def __init__(self, services: Services, clubs: Clubs, tournaments: Tournaments, tables: Tables) -> None:
        self._store = services.store
        self._clock = services.clock
        self._players = services.players
        self._clubs = clubs
        self._tournaments = tournaments
        self.tables = tables

    async def view(self, tournament: Tournament, club: Club | None) -> dicts.Tournament:
        terms, league, now = tournament.terms, tournament.league, self._clock.now()
        organiser = await self._players.read(tournament.organiser or "")
        following = await self._tournaments.read(league.next_id) if league and league.is_followed else None
        return {
            "id": tournament.id,
            "name": terms.name,
            "phase": tournament.phase(now),
            "organiser": organiser.player.view() if organiser else None,
            "club": tournament.club,
            "club_name": club.name if club else None,
            "starts_at": terms.starts_at,
            "ends_at": tournament.rounds[-1].ends_at,
            "deals": terms.deals,
            "rules": rules_view(terms.rules),
            "time_limit_s": terms.game_ms // SECOND,
            "open_s": terms.open_s,
            "break_s": terms.break_s,
            "drop_worst": terms.drop_worst,
            "entry": terms.entry,
            "repeat_days": terms.repeat_days,
            "season": terms.season,
            "timezone": terms.timezone,
            "timetable": [
                {
                    "opens_at": each.opens_at,
                    "ends_at": each.ends_at,
                    "commitment": commitment(each.seed),
                    "seed": each.seed if each.is_settled else None,
                }
                for each in tournament.rounds
            ],
            "entrants": await self._store.count(keys.entrants(tournament.id)),
            "edition": league.edition if league else None,
            "next": following.id if following else None,
        }

    async def _named(self, player_ids: list[str]) -> list[tuple[Player, bool]]:
        """Return each player, and whether they are gone."""
        found = await asyncio.gather(*map(self._players.read, player_ids))
        return [
            (stored.player if stored else Player(player_id, UNNAMED), stored is None)
            for player_id, stored in zip(player_ids, found, strict=True)
        ]

    async def page(
        self, view: dicts.Tournament, table: Table, offset: int, limit: int
    ) -> dicts.TournamentPage:
        named = await self._named(list(islice(table.rows, offset, offset + limit)))
        return {
            "type": "tournament",
            "tournament": view,
            "standings": [table.view(player, is_gone=is_gone) for player, is_gone in named],
            "offset": offset,
            "total": len(table.rows),
            "you": None,
            "may_organise": False,
        }

    async def page_for(
        self, player: Player, tournament_id: str, offset: int = 0, limit: int = 50
    ) -> dicts.TournamentPage:
        tournament = await self._tournaments.existing(tournament_id)
        club = await self._clubs.read(tournament.club or "")
        table = await self.tables.of(tournament)
        page = await self.page(await self.view(tournament, club), table, offset, limit)
        return personal(page, tournament, club, table, player)

    async def tournaments(self, visitor: Visitor, request: requests.AskTournaments) -> dicts.Tournaments:
        player_id = visitor.player.id
        if request.club is None:
            await self._tournaments.unfinished_of(player_id)  # which puts them in order
            index = keys.tournaments_of(player_id)
        else:
            index = keys.of_club(request.club)
        listed = await self._store.page(index, request.offset, request.limit)
        views = await asyncio.gather(*(self._view_for(player_id, each) for each, _ in listed))
        return {
            "type": "tournaments",
            "tournaments": [each for each in views if each],
            "total": await self._store.count(index),
        }

    async def _view_for(self, player_id: str, tournament_id: str) -> dicts.Tournament | None:
        with suppress(TournamentNotFoundError):
            return await self.view(*await self._tournaments.seen_by(player_id, tournament_id))
        return None

    async def season(self, visitor: Visitor, request: requests.AskSeason) -> dicts.Season:
        tournament = await self._tournaments.existing(request.tournament)
        if (league := tournament.league) is None:
            raise RefusedError(ErrorCode.NOT_FOUND, "That tournament is not part of a league.")
        held = [each for each in await asyncio.gather(*map(self._tournaments.read, league.earlier)) if each]
        tables = [(await self.tables.of(each)).rows for each in (*held, tournament)]
        points: dict[str, list[int]] = {}
        for number, rows in enumerate(tables):
            for player_id, (_, total) in rows.items():
                points.setdefault(player_id, [0] * len(tables))[number] = -total.negated_points
            await asyncio.sleep(0)
        placed = with_places((-sum(each), player_id) for player_id, each in points.items())

        def row(player: Player) -> dicts.SeasonStanding:
            place, total = placed[player.id]
            return {
                "player": player.view(),
                "place": place,
                "points": -total,
                "by_tournament": points[player.id],
            }

        named = await self._named(list(islice(placed, request.offset, request.offset + request.limit)))
        return {
            "type": "season",
            "season": league.season,
            "tournaments": [each.id for each in (*held, tournament)],
            "standings": [row(player) for player, _ in named],
            "total": len(placed),
            "you": row(visitor.player) if visitor.player.id in placed else None,
        }

    async def data_of(self, player_id: str, after: str) -> DataItems:
        """Only their own part: they may have left the club since."""
        player = (await self._players.existing(player_id)).player
        for tournament in sorted(await self._tournaments.all_of(player_id), key=lambda each: each.id):
            if tournament.id > after:
                table = await self.tables.of(tournament)
                yield (
                    tournament.id,
                    {
                        "tournament": tournament.id,
                        "name": tournament.terms.name,
                        "organised": tournament.organiser == player_id,
                        "standing": table.view(player) if player_id in table.rows else None,
                    },
                )
