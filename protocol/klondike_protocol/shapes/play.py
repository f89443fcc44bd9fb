"""A game."""

from typing import Annotated, Literal

from pydantic import Field

from klondike_protocol.shapes.base import Shape

Card = Annotated[str, Field(pattern="^[A2-9TJQK][CDHS]$")]


class Rules(Shape):
    """The rules of a game."""

    draw: int
    passes: int | None
    undo: bool
    scoring: Literal["standard", "vegas"]


class Column(Shape):
    """One of the seven columns."""

    down: int
    """How many cards lie face down."""
    up: list[Card]


class Board(Shape):
    """What a player sees. Piles list their top card last."""

    tableau: list[Column]
    foundations: dict[str, int]
    """The height of each, by suit letter."""
    stock: int
    waste: list[Card]
    passes_left: int | None
    """Recycles still allowed; null is no limit."""


class Game(Shape):
    """A player's own game."""

    id: str
    seq: int
    """How many move requests have been accepted."""
    status: Literal["playing", "won", "resigned", "timed_out"]
    moves: int
    """The length of the replay so far."""
    score: int
    starts_at: int
    ends_at: int | None
    time_ms: int | None
    """The winning time."""
    held: bool
    """No person could have played this win, so it is kept off the leaderboards and out of ratings."""
    held_reason: str | None = None
    """Why, for the player to read."""
    can_undo: bool
    can_finish: bool
    endgame: Literal["winnable", "unwinnable", "unknown"] | None
    """The verdict behind `can_finish`, once every tableau card is face up."""
    stuck: bool
    """No useful move is left."""
    board: Board
    legal: list[str] | None = None
    """With `legal_moves`: `draw` and every card move in full."""


class OpenGame(Shape):
    """A game that `join` resumes."""

    code: str
    game: str
    solo: bool
    date: str | None
    """A daily's date."""
    tournament: bool = False
    rules: Rules
    starts_at: int
    ends_at: int | None
    foundation: int
    moves: int
    ranked: bool | None = None
    ranked_note: str | None = None
    """Whether it counts, and if not why, for the player to read."""


class Lesson(Shape):
    """What a losing move teaches, judged from only the cards that its player had seen."""

    cause: Literal["mistake", "luck"]
    decision: Literal["chase", "empty_column", "foundation", "stock"]
    """Which card to chase, what fills an empty column, when to send a card up, or the order of the stock."""
    message: str
    wiser: list[str] | None
    """For a mistake, the clearly better choice, up to the first new card that it shows."""
