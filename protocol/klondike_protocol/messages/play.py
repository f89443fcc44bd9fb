"""Playing a game."""

from typing import Literal

from klondike_protocol.messages.base import Message, Reply
from klondike_protocol.shapes import BoardChange, Column, Game, GameChange, Lesson


class Moved(Reply):
    """The move is stored."""

    type: Literal["moved"]
    played: list[str]
    """In full notation: one move, Finish's whole line, or nothing for a repeated request."""
    game: Game


class MovedLean(Reply):
    """The move is stored. It stands for `moved`, and tells what has changed since the last of the two."""

    type: Literal["moved_lean"]
    played: list[str]
    game: GameChange
    board: BoardChange
    columns: dict[str, Column] | None = None
    """The columns that changed, by their index in `tableau`."""


class Paused(Reply):
    """The game, paused or going again."""

    type: Literal["paused"]
    game: Game


class Hint(Reply):
    """A suggestion, made from only what the player has seen."""

    type: Literal["hint"]
    move: str | None
    """Null when nothing is worth suggesting."""
    reason: str
    seq: int
    """The `game.seq` that it is for."""


class Review(Message):
    """The answer to `review`. Moves that were taken back are left out of account."""

    type: Literal["review"]
    game: str
    verdict: Literal["won", "winnable", "lost", "dead", "unknown"]
    """`winnable`: to the end. `lost`: by one move. `dead`: from the deal."""
    message: str
    index: int | None
    """How many of the replay's moves lead to the last position known to be winnable."""
    move: str | None
    """The losing move, `moves[index]`."""
    better: str | None
    """A move that would have kept the game alive."""
    line: list[str] | None
    """A winning line from that position."""
    lesson: Lesson | None = None
    """Only where the verdict is `lost`."""


class Par(Message):
    """The answer to `par`. Every node gives the same."""

    type: Literal["par"]
    seed: str
    deck: str | None
    draw: int
    passes: int | None
    verdict: Literal["winnable", "unwinnable", "unknown"]
    message: str
    line: list[str] | None
    """The shortest win that we found. Its length counts as a game's `moves` does."""


class Waiting(Message):
    """Slow work is under way. It comes after half a second, and then every two."""

    type: Literal["waiting"]
    what: str
    """A `deal` for the room, whose host has sent `start`; your `review`; or a `match`."""
    code: str | None = None
    game: str | None = None
    others: int
    """How many others share the same search, or wait for the same kind of race."""
