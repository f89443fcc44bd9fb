"""A game's review: searched for once, in fair turn, and then kept."""

import asyncio
from dataclasses import fields
from functools import partial

import orjson

from klondike_engine import Move
from klondike_engine.lesson import Lesson
from klondike_engine.review import Review
from klondike_protocol import dicts, requests
from klondike_server.coaching.review_wording import review_event
from klondike_server.coaching.shared_searches import SharedSearch, SharedSearches
from klondike_server.games import keys
from klondike_server.games.games import PastGame
from klondike_server.play.presence import Visitor, ok
from klondike_server.runtime.clock import DAY
from klondike_server.runtime.refusal import RefusedError
from klondike_server.runtime.waiting import reminding
from klondike_server.solving.searches import review_within
from klondike_server.store import ops
from klondike_server.wiring.services import Services
from klondike_words import text_in

#: Most reviews end in a glance. A harder one tries again behind them, and last in a worker of its own.
GLANCE_S, LOOK_S, STUDY_S = 0.5, 3, 30
_KEPT_MS = 7 * DAY


class Reviews:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._games = services.games
        self._background = services.background
        self._workers = services.workers
        self._searches = SharedSearches(services.background)

    async def review(self, visitor: Visitor, request: requests.AskReview) -> dicts.Ok:
        game = await self._games.revealed(request.game)
        if kept := _unpacked(await self._store.get(keys.review(request.game))):
            asyncio.get_running_loop().call_soon(visitor.send, review_event(game, *kept))
        else:
            self._searches.join(request.game, visitor, partial(self._answer, game, visitor.player.id))
        return ok()

    async def _answer(self, game: PastGame, who: str, shared: SharedSearch) -> None:
        try:
            found = await self._search(game, who, shared)
        except RefusedError as error:
            shared.tell({**review_event(game, Review("unknown"), None), "message": text_in(error)})
            return
        if found:
            shared.tell(review_event(game, *found))
            save = ops.put(keys.review(game.stored.id), _packed(*found), _KEPT_MS)
            self._background.insist(partial(self._store.commit, [save]))

    async def _search(
        self, game: PastGame, who: str, shared: SharedSearch
    ) -> tuple[Review, Lesson | None] | None:
        """Return None if all who asked have gone."""
        deal, worker, studies = game.stored.deal, self._workers.reviews, self._workers.studies

        def tell_of_wait() -> None:
            others = worker.turns.others(who)
            shared.tell(dicts.Waiting(type="waiting", what="review", game=game.stored.id, others=others))

        with reminding(tell_of_wait):
            for seconds in (GLANCE_S, LOOK_S, STUDY_S):
                worker = studies if seconds == STUDY_S else worker
                async with worker.turns.take(who):
                    if shared.is_unwanted:
                        return None
                    found = await worker.call(review_within, deal.seed, deal.rules, game.history, seconds)
                if found[0].verdict != "unknown":
                    break
        return found


def _packed(review: Review, lesson: Lesson | None) -> bytes:
    """What was found is kept, and not its words, since each reader has their own language."""
    return orjson.dumps(
        {"review": review, "lesson": lesson},
        lambda part: (
            part.text
            if isinstance(part, Move)
            else {each.name: getattr(part, each.name) for each in fields(part)}
        ),
        orjson.OPT_PASSTHROUGH_DATACLASS,
    )


def _unpacked(stored: bytes | None) -> tuple[Review, Lesson | None] | None:
    kept = orjson.loads(stored or b"{}")
    if "review" not in kept:
        return None
    review, lesson = kept["review"], kept["lesson"]
    return (
        Review(**review | {"line": _line(review["line"])}),
        Lesson(**lesson | {"wiser": _line(lesson["wiser"])}) if lesson else None,
    )


def _line(moves: list[str] | None) -> tuple[Move, ...] | None:
    return None if moves is None else tuple(map(Move.parse, moves))
