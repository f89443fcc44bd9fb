"""The requests of those who run a tournament."""

import math
from contextlib import suppress

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.play.presence import Visitor, ok
from klondike_server.races.room import PublicName
from klondike_server.runtime import documents
from klondike_server.runtime.clock import MINUTE
from klondike_server.runtime.lists import with_or_without
from klondike_server.runtime.refusal import BadFieldError, RefusedError
from klondike_server.tournaments import limits
from klondike_server.tournaments.parts import TournamentParts
from klondike_server.tournaments.proofs import Proofs
from klondike_server.tournaments.rulings import rule
from klondike_server.tournaments.terms import Terms
from klondike_server.tournaments.tournament import League, Side, Tournament, new_tournament_id
from klondike_server.wiring.services import Services
from klondike_words import Plural, Text

#: A start that lies this little in the past means "now", by a slow clock or a slow line.
_LEEWAY_MS = MINUTE
_PROOFS_S = 0.5
_PREVIEWED_ROWS = 10


class Organising:
    def __init__(
        self, services: Services, parts: TournamentParts, proofs: Proofs, *, has_sign_in: bool
    ) -> None:
        self._clock = services.clock
        self._uptime = services.uptime
        self._calendar = services.calendar
        self._background = services.background
        self._tournaments, self._pages, self._roster = parts.tournaments, parts.pages, parts.roster
        self._tables, self._results, self._proofs = parts.tables, parts.results, proofs
        self._has_sign_in = has_sign_in

    def _chosen(self, terms: Terms, request: requests.TermsChoice, club: str | None) -> Terms:
        """Return terms with the fields that a request names changed."""
        changes = request.model_dump(
            exclude_unset=True, exclude={"type", "id", "club", "tournament", "only_this"}
        )
        changes["rules"] = documents.replace(terms.rules, **changes.get("rules") or {})
        for name in ("name", "starts_at", "timezone"):
            changes[name] = getattr(terms, name) if changes.get(name) is None else changes[name]
        terms = documents.replace(terms, **changes)
        terms.check(has_club=club is not None)
        if terms.starts_at < self._clock.now() - _LEEWAY_MS:
            raise BadFieldError(
                "starts_at", Text("The start lies in the past. Instants are Unix milliseconds.")
            )
        if terms.entry == "signed_in" and not self._has_sign_in:
            raise BadFieldError("entry", Text("This server has no sign-in, so nobody could enter."))
        return terms

    def _adopt(self, tournament: Tournament, terms: Terms, *, only_this: bool = False) -> None:
        league, before = tournament.league, tournament.terms
        tournament.terms = terms = documents.replace(terms, starts_at=max(terms.starts_at, self._clock.now()))
        tournament.schedule([each.seed for each in tournament.rounds] if terms.rules == before.rules else [])
        if terms.repeat_days is None and not (league and league.edition > 1):
            tournament.league = None
        elif league is None:
            tournament.league = League(terms.starts_at, new_tournament_id())
        elif only_this and terms.repeat_days == before.repeat_days:
            tournament.terms = documents.replace(terms, timezone=before.timezone)
            league.slot_at = league.slot_at or before.starts_at
            if tournament.rounds[-1].ends_at > (tournament.next_slot() or math.inf):
                message = Text("It would not end before the league's next tournament. Skip it instead.")
                raise BadFieldError("starts_at", message)
        elif _calendar_of(before) != _calendar_of(terms):
            league.first_at, league.slot_at = terms.starts_at, None

    async def _page_once_saved(self, visitor: Visitor, tournament: Tournament) -> dicts.TournamentPage:
        """Usual deals are in stock, so a moment's wait lets the reply hold their commitments."""
        if tournament.lacks_seeds:
            await self._background.wait_briefly(self._proofs.prove(tournament.id), _PROOFS_S)
        return await self._pages.page_for(visitor.player, tournament.id)

    async def create(self, visitor: Visitor, request: requests.CreateTournament) -> dicts.TournamentPage:
        plain = Terms(request.name, request.starts_at, self._calendar.zone)
        terms = self._chosen(plain, request, request.club)
        tournament = Tournament(new_tournament_id(), terms, visitor.player.id, request.club)
        await self._tournaments.note(visitor.player.id, tournament.id)
        self._adopt(tournament, terms)
        await self._tournaments.add(tournament)
        return await self._page_once_saved(visitor, tournament)

    async def edit(self, visitor: Visitor, request: requests.EditTournament) -> dicts.TournamentPage:
        def edit(tournament: Tournament) -> None:
            tournament.require_unstarted(self._clock.now())
            terms = self._chosen(tournament.terms, request, tournament.club)
            if bool(terms.team_size) != bool(tournament.terms.team_size):
                message = Text("A tournament cannot become a match of club against club, or stop being one.")
                raise BadFieldError("team_size", message)
            self._adopt(tournament, terms, only_this=request.only_this)
            tournament.edits += 1

        edited = await self._tournaments.change(
            request.tournament, edit, self._roster.vet_soon(request.tournament)
        )
        await self._tournaments.index(edited)
        await self._background.wait_briefly(self._roster.vet(edited.id))
        return await self._page_once_saved(visitor, edited)

    async def cancel(self, visitor: Visitor, request: requests.CancelTournament) -> dicts.Ok:
        def cancel(tournament: Tournament) -> None:
            tournament.require_unstarted(self._clock.now())
            tournament.is_cancelled = True
            if tournament.league and tournament.terms.repeat_days:
                tournament.league.is_skipped = request.only_this

        await self._tournaments.index(await self._tournaments.change(request.tournament, cancel))
        return ok()

    async def run(self, visitor: Visitor, request: requests.RunTournament) -> dicts.RulingEffect:
        effect = ""

        def apply(tournament: Tournament) -> None:
            nonlocal effect
            effect = rule(tournament, self._uptime, self._clock.now(), request.action, request.deal)

        if request.preview:
            apply(tournament := await self._tournaments.existing(request.tournament))
        else:
            tournament = await self._tournaments.change(request.tournament, apply)
        stopping = await self._results.games_in_play(tournament) if request.action == "end" else []
        rows = await self._pages.rows(await self._tables.afresh(tournament, stopping), 0, _PREVIEWED_ROWS)
        return {"type": "ruling", "effect": effect, "standings": rows}

    async def post_notice(self, visitor: Visitor, request: requests.PostNotice) -> dicts.Ok:
        def post(tournament: Tournament) -> None:
            tournament.notice = PublicName(request.text, visitor.player.id) if request.text else None

        if request.text:
            await self._tournaments.note(visitor.player.id, request.tournament)
        await self._tournaments.change(request.tournament, post)
        return ok()

    async def enter_club(self, visitor: Visitor, request: requests.EnterClub) -> dicts.Ok:
        def enter(tournament: Tournament) -> None:
            if not tournament.terms.team_size:
                raise RefusedError(ErrorCode.NOT_ALLOWED, Text("That is no match of club against club."))
            if tournament.is_over:
                raise RefusedError(ErrorCode.WRONG_PHASE, Text("That tournament is over."))
            if side := next((each for each in tournament.sides if each.club == request.club), None):
                side.is_in = request.entered
            elif len(tournament.sides) >= limits.SIDES:
                raise RefusedError(ErrorCode.LIMIT_REACHED, Text("This match has no room for another club."))
            elif request.entered:
                tournament.sides.append(Side(request.club))

        match = await self._tournaments.change(
            request.tournament, enter, self._roster.vet_soon(request.tournament)
        )
        await self._tournaments.index(match)
        await self._background.wait_briefly(self._roster.vet(match.id))
        return ok()

    async def disqualify(self, visitor: Visitor, request: requests.Disqualify) -> dicts.Ok:
        def mark(tournament: Tournament) -> None:
            marked = with_or_without(tournament.disqualified, request.player, is_in=request.disqualified)
            if len(marked) > limits.DISQUALIFIED:
                message = Plural(
                    "At most {count} player can be disqualified.",
                    "At most {count} players can be disqualified.",
                    limits.DISQUALIFIED,
                )
                raise RefusedError(ErrorCode.LIMIT_REACHED, message)
            is_early = request.disqualified and tournament.phase(self._clock.now()) == "scheduled"
            tournament.disqualified = marked
            tournament.turned_away = with_or_without(tournament.turned_away, request.player, is_in=is_early)

        before = await self._tournaments.existing(request.tournament)
        was_out = request.player in before.disqualified
        if was_out == request.disqualified:
            return ok()
        if not (was_out or request.player in (await self._tables.of(before, may_lag=False)).rows):
            raise RefusedError(ErrorCode.NOT_FOUND, Text("No entrant has that id."))
        after = await self._tournaments.change(
            before.id, mark, self._roster.vet_soon(before.id, request.player)
        )
        if was_out:
            with suppress(RefusedError):  # they have entered as many others as they may
                await self._roster.reinstate(request.player, after)
        await self._background.wait_briefly(self._roster.vet(before.id, request.player))
        return ok()


def _calendar_of(terms: Terms) -> tuple[int, int | None, str]:
    return terms.starts_at, terms.repeat_days, terms.timezone
