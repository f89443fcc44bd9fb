"""Whether a game counts for leaderboards and ratings, in words for its player."""

from klondike_engine import Rules
from klondike_server.games.holds import reason_for
from klondike_server.games.progress import Progress
from klondike_server.games.stored import Deal, StoredGame, Unranked

_UNRANKED: dict[Unranked | None, str] = {
    "seed": "the deal is known beforehand",
    "retry": "it starts in the middle of another game",
    "rules": "only unlimited passes, undo and standard scoring count",
    "hints": "hints are allowed",
    "hint_taken": "a hint was taken",
    "open_boards": "spectators can see the boards",
    "easy": "the deal is picked as easy",
    "no_contest": "nobody won, and too little was decided to move a rating",
    "tournament": "it counts for its tournament alone",
    None: "the deal was known beforehand, or spectators could see the boards",
}
_UNRATED = "Ranked, but no rating moved: nothing was decided against a rival of the same kind."


def note_on_terms(unranked: Unranked | None, *, hints: bool, easy: bool) -> str:
    if unranked:
        return f"Unranked: {_UNRANKED[unranked]}."
    if easy:
        return "Rated, but deals picked as easy stay off the Fastest boards."
    return "Ranked until the first hint." if hints else "Ranked."


def note_on_deal(deal: Deal, *, is_unrated: bool = False) -> str:
    if deal.ranked and is_unrated:
        return _UNRATED
    if deal.ranked:
        return note_on_terms(None, hints=deal.hints, easy=deal.easy)
    # The first release kept no reason.
    evident: Unranked | None = (
        "rules" if deal.rules != Rules(deal.rules.draw) else "hints" if deal.hints else None
    )
    return f"Unranked: {_UNRANKED[deal.unranked or evident]}."


def note_on_result(game: StoredGame, progress: Progress) -> str:
    if game.struck:
        return "Unranked: a moderator struck this result."
    if not game.deal.ranked:
        return note_on_deal(game.deal)
    if progress.held:
        return reason_for(progress.held)
    is_unrated = game.outcome and not game.rated_race
    return _UNRATED if is_unrated else note_on_terms(None, hints=False, easy=game.deal.easy)
