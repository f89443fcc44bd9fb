"""A game's public numbers, stored beside its log so that standings never replay a game."""

from typing import Literal, NamedTuple, TypeAlias

import orjson

from klondike_engine import Game, Move, Rules
from klondike_engine.moves import DRAW, FINISH
from klondike_engine.scoring import TARIFFS
from klondike_server.games.holds import Hold
from klondike_server.runtime.documents import encode_to_keep

Status: TypeAlias = Literal["waiting", "playing", "won", "resigned", "timed_out"]


class Progress(NamedTuple):
    seq: int = 0
    status: Status = "waiting"
    foundation: int = 0
    face_down: int = 21
    moves: int = 0
    score: int = 0
    time_ms: int | None = None
    #: How many cards Finish played up.
    auto_cards: int = 0
    #: Why no person could have played this win.
    held: Hold = False
    #: What has been taken off its time: for distance, and for when no move could be taken.
    credit_ms: int = 0
    paused_ms: int = 0
    #: The part of that pause in which the table could be studied. A step of the clock is none.
    outage_ms: int = 0
    #: When its player paused it, or 0. The pause joins ``paused_ms`` once it is over.
    paused_at: int = 0

    @staticmethod
    def at_deal(rules: Rules) -> "Progress":
        return Progress(status="playing", score=TARIFFS[rules.scoring].opening)

    @staticmethod
    def decode(document: bytes) -> "Progress":
        return Progress(*orjson.loads(document))

    def encode(self) -> bytes:
        return encode_to_keep(self[:])

    def after_move(
        self, game: Game, asked: Move, at_ms: int, credit_ms: int = 0, paused_ms: int = 0, outage_ms: int = 0
    ) -> "Progress":
        position = game.position
        seq, _, foundation, face_down = self[:4]
        auto_cards = 52 - foundation if asked is FINISH else 0
        if asked is not DRAW:
            foundation, face_down = position.foundation_cards, position.face_down_cards
        status, time_ms = ("won", at_ms) if foundation == 52 else ("playing", None)
        moves, score = game.moves, position.score
        return tuple.__new__(  # twice as fast as the named tuple's own constructor
            Progress,
            (
                seq + 1,
                status,
                foundation,
                face_down,
                moves,
                score,
                time_ms,
                auto_cards,
                False,
                credit_ms,
                paused_ms,
                outage_ms,
                0,
            ),
        )

    def paused(self, now: int) -> "Progress":
        return self._replace(paused_at=self.paused_at or now)

    def resumed(self, now: int) -> "Progress":
        return self._replace(paused_at=0, paused_ms=self.paused_ms + max(now - (self.paused_at or now), 0))

    def is_newer_than(self, other: "Progress") -> bool:
        return self.seq > other.seq or (self.seq == other.seq and other.status == "playing" != self.status)

    @property
    def sort_key(self) -> int:
        """Lower is better: winners by time, then the rest by foundation cards."""
        return _AFTER_EVERY_WINNER - self.foundation if self.time_ms is None else self.time_ms


_AFTER_EVERY_WINNER = 10**14
WAITING = Progress()
#: A game that got back more than this of an outage is not on the Fastest boards.
LONGEST_FAIR_OUTAGE_MS = 10_000
