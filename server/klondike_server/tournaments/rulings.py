"""What an organiser can do to a tournament that is under way, and what that does to the points. Pure."""

from klondike_protocol.errors import ErrorCode
from klondike_protocol.requests import Ruling
from klondike_server.runtime import documents
from klondike_server.runtime.clock import DAY, SECOND
from klondike_server.runtime.refusal import BadFieldError, RefusedError
from klondike_server.runtime.uptime import Uptime
from klondike_server.tournaments import limits
from klondike_server.tournaments.tournament import COUNTDOWN_MS, RulingMade, Tournament
from klondike_words import Sentences, Text

#: An organiser who never comes back must not hold a tournament for good.
_LONGEST_PAUSE_MS = 7 * DAY


def told(ruling: RulingMade) -> Text:
    deal = ruling.deal
    return {
        "start": Text("The organiser started deal {deal} early.", deal=deal),
        "pause": Text("The organiser paused the tournament before deal {deal}.", deal=deal),
        "resume": Text("The organiser resumed the tournament with deal {deal}.", deal=deal),
        "end": Text("The organiser ended the tournament after deal {deal}.", deal=deal),
        "void": Text("The organiser voided deal {deal}, so it gives no points.", deal=deal),
        "restore": Text("The organiser restored deal {deal}, so its points count again.", deal=deal),
    }[ruling.action]


def rule(tournament: Tournament, uptime: Uptime, now: int, action: Ruling, deal: int | None) -> Text:
    """Change a stored tournament. Return the effect, as it is told beforehand."""
    if (action in ("void", "restore")) != (deal is not None):
        raise BadFieldError("deal", Text("The field 'deal' goes with void and restore, and only them."))
    _require(not tournament.is_cancelled, Text("The tournament was cancelled."))
    if len(tournament.rulings) >= limits.RULINGS:
        raise RefusedError(ErrorCode.LIMIT_REACHED, Text("This tournament has been changed too often."))
    ruler = _Ruler(tournament, tournament.allowing_for(uptime), now)
    if deal is None:
        _require(not tournament.is_over, Text("That tournament is over."))
        ruler.require_no_countdown()
        deal = ruler.opened if action == "end" else ruler.opened + 1
        effect = {"start": ruler.start, "pause": ruler.pause, "resume": ruler.resume, "end": ruler.end}[
            action
        ]()
    else:
        effect = ruler.void(deal) if action == "void" else ruler.restore(deal)
    tournament.rulings.append(RulingMade(action, deal, now))
    tournament.edits += 1
    return effect


class _Ruler:
    """``seen`` is the stored tournament with its outages allowed for."""

    def __init__(self, stored: Tournament, seen: Tournament, now: int) -> None:
        self._stored, self._seen, self._now = stored, seen, now
        self.opened = seen.opened(now)
        self._last = seen.rounds[self.opened - 1] if self.opened else None
        self._is_in_play = self._last is not None and now < self._last.ends_at

    def require_no_countdown(self) -> None:
        is_settled = self._seen.opened(self._now, COUNTDOWN_MS) == self.opened
        _require(is_settled, Text("A deal is about to open. Try again once it has."))

    def _open_next_at(self, instant: int, *, is_held: bool = False) -> None:
        _require(self.opened < len(self._stored.rounds), Text("No deal is left to play."))
        self._stored.reschedule(self.opened + 1, instant)
        self._stored.rounds[self.opened].is_held = is_held

    def _stop_deal_in_play(self) -> None:
        self._stored.rounds[self.opened - 1].is_closed = True
        self._stored.end_early(self.opened, self._now)

    def start(self) -> Text:
        _require(not self._is_in_play, Text("A deal is in play. The next can start once it has ended."))
        stored, opens_at = self._stored, self._now + COUNTDOWN_MS
        self._open_next_at(opens_at)
        if self.opened == 0:
            if stored.league:
                stored.league.slot_at = stored.league.slot_at or stored.terms.starts_at
            stored.terms = documents.replace(stored.terms, starts_at=opens_at)
        return Text(
            "Deal {deal} opens in five seconds, and the later ones move up. "
            "Whoever misses it gets no points for it.",
            deal=self.opened + 1,
        )

    def pause(self) -> Text:
        _require(self._last, Text("It has not started. Give it a later start instead."))
        _require(not self._seen.is_paused(self._now), Text("It is paused already."))
        self._open_next_at(self._last_ends_at() + _LONGEST_PAUSE_MS, is_held=True)
        return Sentences(
            Text("The deal in play goes on to its end.") if self._is_in_play else None,
            Text("Deal {deal} waits for you, for a week at most. No points change.", deal=self.opened + 1),
        )

    def resume(self) -> Text:
        _require(self._seen.is_paused(self._now), Text("It is not paused."))
        terms = self._stored.terms
        self._open_next_at(self._last_ends_at() + (0 if terms.open_s else terms.break_s * SECOND))
        return Text("Deal {deal} follows as usual. No points change.", deal=self.opened + 1)

    def _last_ends_at(self) -> int:
        return max(self._last.ends_at if self._last else 0, self._now)

    def end(self) -> Text:
        _require(self._last, Text("It has not started. Call it off instead."))
        del self._stored.rounds[self.opened :]
        if self._is_in_play:
            self._stop_deal_in_play()
        return Sentences(
            Text("The games in play stop now, and count as far as they got.") if self._is_in_play else None,
            Text("No further deal is played, and the table becomes final. This cannot be undone."),
        )

    def void(self, deal: int) -> Text:
        _require(deal <= self.opened, Text("Deal {deal} has not opened.", deal=deal))
        _require(not self._seen.rounds[deal - 1].is_void, Text("Deal {deal} is void already.", deal=deal))
        self._stored.rounds[deal - 1].is_void = True
        if stops := self._is_in_play and deal == self.opened:
            self.require_no_countdown()
            self._stop_deal_in_play()
        return Sentences(
            Text("The deal stops now, and is not played again.") if stops else None,
            Text("Everyone loses their points for deal {deal}. You can restore them.", deal=deal),
        )

    def restore(self, deal: int) -> Text:
        is_void = deal <= self.opened and self._seen.rounds[deal - 1].is_void
        _require(is_void, Text("Deal {deal} is not void.", deal=deal))
        self._stored.rounds[deal - 1].is_void = False
        return Text("Everyone gets back their points for deal {deal}.", deal=deal)


def _require(condition: object, objection: Text) -> None:
    if not condition:
        raise RefusedError(ErrorCode.WRONG_PHASE, objection)
