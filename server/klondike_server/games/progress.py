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

    @staticmethod
    def at_deal(rules: Rules) -> "Progress":
        return Progress(status="playing", score=TARIFFS[rules.scoring].opening)

    @staticmethod
    def decode(document: bytes) -> "Progress":
        return Progress(*orjson.loads(document))

    def encode(self) -> bytes:
        return encode_to_keep(self[:])

    def after_move(self, game: Game, asked: Move, at_ms: int) -> "Progress":
        position = game.position
        seq, _, foundation, face_down, _, _, _, _, _ = self
        auto_cards = 52 - foundation if asked is FINISH else 0
        if asked is not DRAW:
            foundation, face_down = position.foundation_cards, position.face_down_cards
        status, time_ms = ("won", at_ms) if foundation == 52 else ("playing", None)
        moves, score = game.moves, position.score
        return tuple.__new__(  # twice as fast as the named tuple's own constructor
            Progress, (seq + 1, status, foundation, face_down, moves, score, time_ms, auto_cards, False)
        )

    def is_newer_than(self, other: "Progress") -> bool:
        return self.seq > other.seq or (self.seq == other.seq and other.status == "playing" != self.status)

    @property
    def sort_key(self) -> int:
        """Lower is better: winners by time, then the rest by foundation cards."""
        return _AFTER_EVERY_WINNER - self.foundation if self.time_ms is None else self.time_ms


_AFTER_EVERY_WINNER = 10**14
WAITING = Progress()
