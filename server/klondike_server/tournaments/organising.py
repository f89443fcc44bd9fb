"""The requests of those who run a tournament."""

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.play.presence import Visitor, ok
from klondike_server.runtime import documents
from klondike_server.runtime.clock import MINUTE
from klondike_server.runtime.refusal import BadFieldError, RefusedError
from klondike_server.tournaments import limits
from klondike_server.tournaments.pages import Pages
from klondike_server.tournaments.terms import Terms
from klondike_server.tournaments.tournament import League, Tournament, new_tournament_id
from klondike_server.tournaments.tournaments import Tournaments
from klondike_server.wiring.services import Services

#: A start that lies this little in the past means "now", by a slow clock or a slow line.
_LEEWAY_MS = MINUTE


class Organising:
    def __init__(
        self, services: Services, tournaments: Tournaments, pages: Pages, *, has_sign_in: bool
    ) -> None:
        self._clock = services.clock
        self._zone = services.calendar.zone.key
        self._tournaments, self._pages = tournaments, pages
        self._has_sign_in = has_sign_in

    def _chosen(self, terms: Terms, request: requests.TermsChoice, club: str | None) -> Terms:
        """Return terms with the fields that a request names changed."""
        changes = request.model_dump(exclude_unset=True, exclude={"type", "id", "club", "tournament"})
        changes["rules"] = documents.replace(terms.rules, **changes.get("rules") or {})
        for name in ("name", "starts_at", "timezone"):
            changes[name] = getattr(terms, name) if changes.get(name) is None else changes[name]
        terms = documents.replace(terms, **changes)
        terms.check(has_club=club is not None)
        if terms.starts_at < self._clock.now() - _LEEWAY_MS:
            raise BadFieldError("starts_at", "The start lies in the past. Instants are Unix milliseconds.")
        if terms.entry == "signed_in" and not self._has_sign_in:
            raise BadFieldError("entry", "This server has no sign-in, so nobody could enter.")
        return terms

    def _adopt(self, tournament: Tournament, terms: Terms, seeds: list[str]) -> None:
        league, before = tournament.league, tournament.terms
        tournament.terms = terms = documents.replace(terms, starts_at=max(terms.starts_at, self._clock.now()))
        tournament.schedule(seeds)
        if terms.repeat_days is None and not (league and league.edition > 1):
            tournament.league = None
        elif league is None:
            tournament.league = League(terms.starts_at, new_tournament_id())
        elif (before.starts_at, before.repeat_days, before.timezone) != (
            terms.starts_at,
            terms.repeat_days,
            terms.timezone,
        ):
            league.first_at = terms.starts_at

    async def create(self, visitor: Visitor, request: requests.CreateTournament) -> dicts.TournamentPage:
        player_id = visitor.player.id
        terms = self._chosen(Terms(request.name, request.starts_at, self._zone), request, request.club)
        tournament = Tournament(new_tournament_id(), terms, player_id, request.club)
        seeds = await self._tournaments.seeds_for(player_id, terms)
        await self._tournaments.note(player_id, tournament.id)
        self._adopt(tournament, terms, seeds)
        await self._tournaments.add(tournament)
        return await self._pages.page_for(visitor.player, tournament.id)

    async def edit(self, visitor: Visitor, request: requests.EditTournament) -> dicts.TournamentPage:
        before = await self._tournaments.existing(request.tournament)
        before.require_unstarted(self._clock.now())
        terms = self._chosen(before.terms, request, before.club)
        kept = [each.seed for each in before.rounds] if terms.rules == before.terms.rules else []
        seeds = await self._tournaments.seeds_for(visitor.player.id, terms, kept)

        def edit(tournament: Tournament) -> None:
            tournament.require_unstarted(self._clock.now())
            if tournament.terms != before.terms:
                raise RefusedError(ErrorCode.WRONG_PHASE, "The tournament was changed meanwhile. Look again.")
            self._adopt(tournament, terms, seeds)
            tournament.edits += 1

        await self._tournaments.list_in_club(await self._tournaments.change(before.id, edit))
        return await self._pages.page_for(visitor.player, before.id)

    async def cancel(self, visitor: Visitor, request: requests.CancelTournament) -> dicts.Ok:
        def cancel(tournament: Tournament) -> None:
            tournament.require_unstarted(self._clock.now())
            tournament.is_cancelled = True

        await self._tournaments.change(request.tournament, cancel)
        return ok()

    async def disqualify(self, visitor: Visitor, request: requests.Disqualify) -> dicts.Ok:
        def mark(tournament: Tournament) -> None:
            others = [each for each in tournament.disqualified if each != request.player]
            if request.disqualified and len(others) >= limits.DISQUALIFIED:
                raise RefusedError(
                    ErrorCode.LIMIT_REACHED, f"At most {limits.DISQUALIFIED} can be disqualified."
                )
            tournament.disqualified = [*others, request.player] if request.disqualified else others

        tournament = await self._tournaments.existing(request.tournament)
        if request.disqualified and request.player not in (await self._pages.tables.of(tournament)).rows:
            raise RefusedError(ErrorCode.NOT_FOUND, "No entrant has that id.")
        await self._tournaments.change(tournament.id, mark)
        return ok()
