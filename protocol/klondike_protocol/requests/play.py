"""Playing a game."""

from typing import Annotated, Literal

from pydantic import Field

from klondike_protocol import limits
from klondike_protocol.fields import Draw, Identifier, Seed
from klondike_protocol.requests.base import Request


class MakeMove(Request):
    """Make a move. It is stored before it is acknowledged."""

    reply = "moved"
    type: Literal["move"]
    move: str
    """`draw`, `7H t3`, `AS f`, `7H`, `undo`, `restart` or `finish`."""
    seq: Annotated[int, Field(ge=0)] | None = None
    """The `game.seq` that the move was made on. With it, sending the move again is safe."""
    game: Identifier | None = None
    """The id of the game that the move is meant for."""


class Resign(Request):
    """Give up the game and keep the seat. A `room` event brings the ended game."""

    type: Literal["resign"]
    game: Identifier | None = None


class Pause(Request):
    """Stop or restart the clock of a game that you play alone, unranked and with no time limit."""

    reply = "paused"

    type: Literal["pause"]
    paused: bool = True
    game: Identifier | None = None


class AskHint(Request):
    """Ask for one good move, where the room allows hints. It makes a solo game unranked, so ask first."""

    reply = "hint"
    type: Literal["hint"]


class AskReview(Request):
    """Ask which move lost a game whose deal is revealed. A `review` event answers, in its turn."""

    type: Literal["review"]
    game: Identifier


class AskPar(Request):
    """Ask for a short win of a deal that you know. A `par` event answers your latest request, in its turn."""

    type: Literal["par"]
    seed: Seed | None = None
    deck: Annotated[str, Field(max_length=limits.DECK_LENGTH)] | None = None
    """In place of a seed, [a deal as text](rules.md#a-given-deal)."""
    draw: Draw = 1
    passes: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
