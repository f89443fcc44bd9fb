"""Whether a game counts for leaderboards and ratings, in words for its player."""

from klondike_server.games.holds import reason_for
from klondike_server.games.result import Result
from klondike_server.games.stored import Deal, Unranked
from klondike_words import Text

_UNRANKED: dict[Unranked | None, Text] = {
    "seed": Text("Unranked: the deal is known beforehand."),
    "retry": Text("Unranked: it starts in the middle of another game."),
    "rules": Text("Unranked: only unlimited passes, undo and standard scoring count."),
    "hints": Text("Unranked: hints are allowed."),
    "hint_taken": Text("Unranked: a hint was taken."),
    "open_boards": Text("Unranked: spectators can see the boards."),
    "easy": Text("Unranked: the deal is picked as easy."),
    "no_contest": Text("Unranked: nobody won, and too little was decided to move a rating."),
    "tournament": Text("Unranked: it counts for its tournament alone."),
    "challenge": Text("Unranked: it counts for its challenge alone."),
    "make_up": Text("Unranked: it makes up for a daily, and is in no streak."),
    None: Text("Unranked: the deal was known beforehand, or spectators could see the boards."),
}
_RANKED, _UNTIL_HINT = Text("Ranked."), Text("Ranked until the first hint.")
_EASY = Text("Rated, but deals picked as easy stay off the Fastest boards.")
_UNRATED = Text("Ranked, but no rating moved: nothing was decided against a rival of the same kind.")


def note_on_terms(unranked: Unranked | None, *, hints: bool, easy: bool) -> Text:
    if unranked:
        return _UNRANKED[unranked]
    if easy:
        return _EASY
    return _UNTIL_HINT if hints else _RANKED


def note_on_deal(deal: Deal, *, is_unrated: bool = False) -> Text:
    if not deal.ranked:
        return _UNRANKED[deal.unranked]
    return _UNRATED if is_unrated else note_on_terms(None, hints=deal.hints, easy=deal.easy)


def note_on_result(result: Result) -> Text:
    deal = result.game.deal
    if result.struck:
        return Text("Unranked: a moderator struck this result.")
    if result.progress.held and (deal.ranked or result.game.heat):
        return reason_for(result.progress.held)
    if not deal.ranked:
        return note_on_deal(deal)
    if result.progress.time_ms is not None and not (result.is_timed or deal.easy or deal.date):
        return Text("Rated, but off the Fastest boards: its clock stood still while the server was down.")
    return _UNRATED if result.is_unrated else note_on_terms(None, hints=False, easy=deal.easy)
