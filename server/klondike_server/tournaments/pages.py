"""Tournaments as clients see them. Each field is named here, so no seed can slip through."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice

from klondike_engine import commitment
from klondike_protocol import dicts, requests
from klondike_server.clubs.club import Club
from klondike_server.clubs.clubs import Clubs
from klondike_server.games.views import rules_view
from klondike_server.play.presence import Visitor
from klondike_server.players.player import UNNAMED, Player
from klondike_server.runtime.clock import SECOND
from klondike_server.tournaments import keys
from klondike_server.tournaments.eligibility import bar_to
from klondike_server.tournaments.rulings import told
from klondike_server.tournaments.table import Table
from klondike_server.tournaments.tables import Tables
from klondike_server.tournaments.tournament import Tournament
from klondike_server.tournaments.tournaments import TournamentNotFoundError, Tournaments, may_organise
from klondike_server.wiring.feature import DataItems, Shared
from klondike_server.wiring.services import Services


class Pages:
    def __init__(self, services: Services, clubs: Clubs, tournaments: Tournaments, tables: Tables) -> None:
        self._store = services.store
        self._clock = services.clock
        self._players = services.players
        self._policy = services.policy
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
            "deals": len(tournament.rounds),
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
                    "commitment": commitment(each.seed) if each.seed else None,
                    "seed": each.seed if each.is_settled else None,
                    "void": each.is_void,
                }
                for each in tournament.rounds
            ],
            "entrants": await self._store.count(keys.entrants(tournament.id)),
            "edition": league.edition if league else None,
            "next": following.id if following else None,
            "next_at": following.terms.starts_at if following and not following.is_cancelled else None,
            "listed": terms.listed,
            "team_size": terms.team_size,
            "skipped": bool(league and league.is_skipped),
            "paused": tournament.is_paused(now),
            "notice": await self._notice_of(tournament),
            "rulings": [
                {"action": each.action, "deal": each.deal, "at": each.at, "message": told(each)}
                for each in tournament.rulings
            ],
        }

    async def _named(self, player_ids: list[str]) -> list[tuple[Player, bool]]:
        """Return each player, and whether they are gone."""
        found = await asyncio.gather(*map(self._players.read, player_ids))
        return [
            (stored.player if stored else Player(player_id, UNNAMED), stored is None)
            for player_id, stored in zip(player_ids, found, strict=True)
        ]

    async def rows(self, table: Table, offset: int, limit: int) -> list[dicts.TournamentStanding]:
        named = await self._named(list(islice(table.rows, offset, offset + limit)))
        return [table.view(player, is_gone=is_gone) for player, is_gone in named]

    async def _teams(self, tournament: Tournament, table: Table) -> list[dicts.Team]:
        size = tournament.terms.team_size
        return [
            {
                "club": club.id,
                "name": club.name,
                "place": place,
                "points": points,
                "players": len(members),
                "counted": [player.view() for player, _ in await self._named(members[:size])],
            }
            for club_id, (place, points, members) in (
                table.teams(tournament.clubs, size) if size else {}
            ).items()
            if (club := await self._clubs.read(club_id))
        ]

    async def whole_page(
        self, tournament: Tournament, table: Table, offset: int, limit: int
    ) -> dicts.TournamentPage:
        """As anyone sees it who is not in it."""
        view = await self.view(tournament, await self._clubs.read(tournament.club or ""))
        return {
            "type": "tournament",
            "tournament": view,
            "standings": await self.rows(table, offset, limit),
            "offset": offset,
            "total": len(table.rows),
            "you": None,
            "may_organise": False,
            "removed": [],
            "teams": await self._teams(tournament, table),
        }

    async def _for_each(
        self, tournament: Tournament, offset: int, limit: int
    ) -> tuple[object, Callable[[Player], dicts.TournamentPage | None]]:
        """Return all that the page depends on, and what gives it to a reader who may see it."""
        club, table = await self._clubs.read(tournament.club or ""), await self.tables.of(tournament)
        page = await self.whole_page(tournament, table, offset, limit)
        members = {each: await self._clubs.membership_of(each) for each in tournament.clubs}
        removed = [
            player.view() for player, is_gone in await self._named(tournament.disqualified) if not is_gone
        ]

        def personal(player: Player) -> dicts.TournamentPage | None:
            if tournament.club and not members[tournament.club].admits(player.id):
                return None
            own = table.view(player) if player.id in table.rows else None
            side = own and own["club"]
            clubs = [each for each in members if player.id in members[each].members and side in (None, each)]
            organises = may_organise(tournament, club, player.id)
            return {
                **page,
                "you": own,
                "may_organise": organises,
                "barred": bar_to(tournament, player, clubs),
                "removed": removed if organises else [],
            }

        return (page, table, club, members, removed), personal

    async def page_for(
        self, player: Player, tournament_id: str, offset: int = 0, limit: int = 50
    ) -> dicts.TournamentPage:
        _, personal = await self._for_each(await self._tournaments.existing(tournament_id), offset, limit)
        if page := personal(player):
            return page
        raise TournamentNotFoundError

    async def tournament(self, visitor: Visitor, request: requests.AskTournament) -> dicts.TournamentPage:
        return await self.page_for(visitor.player, request.tournament, request.offset, request.limit)

    async def shared(self, request: requests.AskTournament) -> Shared:
        tournament = await self._tournaments.existing(request.tournament)
        version, personal = await self._for_each(tournament, request.offset, request.limit)

        async def replies(_: Sequence[Visitor]) -> Callable[[Visitor], dicts.Reply | None]:
            return lambda visitor: personal(visitor.player)

        return Shared(version, replies)

    async def tournaments(self, visitor: Visitor, request: requests.AskTournaments) -> dicts.Tournaments:
        player_id = visitor.player.id
        if request.listed:
            index = keys.listed()
        elif request.club is None:
            await self._tournaments.unfinished_of(player_id)  # which puts them in order
            index = keys.tournaments_of(player_id)
        else:
            index = keys.of_club(request.club)
        ids = [each for each, _ in await self._store.page(index, request.offset, request.limit)]
        views = await asyncio.gather(*(self._view_for(player_id, each, request.listed) for each in ids))
        return {
            "type": "tournaments",
            "tournaments": [each for each in views if each],
            "total": await self._store.count(index),
        }

    async def _view_for(self, player_id: str, tournament_id: str, is_public: bool) -> dicts.Tournament | None:
        with suppress(TournamentNotFoundError):
            tournament, club = await self._tournaments.seen_by(player_id, tournament_id)
            is_listed = self._policy.shows_names_by(
                await self._players.read(tournament.organiser or ""), self._clock.now()
            )
            if not is_public or (is_listed and (club is None or club.is_open)):
                return await self.view(tournament, club)
        return None

    async def _notice_of(self, tournament: Tournament) -> str | None:
        if (notice := tournament.notice) is None:
            return None
        author, is_public = await self._players.read(notice.by), tournament.terms.listed
        return (
            notice.text
            if self._policy.shows_text_by(author, self._clock.now(), to_strangers=is_public)
            else None
        )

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
                        "notice": notice.text
                        if (notice := tournament.notice) and notice.by == player_id
                        else None,
                        "standing": table.view(player) if player_id in table.rows else None,
                    },
                )
