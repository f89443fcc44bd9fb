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
    """Outages and credit put it off."""
    time_ms: int | None
    """The winning time, with `credit_ms` and `paused_ms` taken off."""
    credit_ms: int = 0
    """Its [credit for distance](fairness.md#credit-for-distance) so far."""
    paused_ms: int = 0
    """How long its clock has stood still, for [outages](fairness.md#outages) and for pauses that are over."""
    paused_at: int | None = None
    """When its player paused it. No move is taken until they go on."""
    held: bool
    """The win [awaits review](fairness.md#runs-that-no-person-could-play)."""
    held_reason: str | None = None
    """Why, for the player to read."""
    can_undo: bool
    redo: str | None = None
    """The move that the last undo took back. Make it to redo it."""
    can_finish: bool
    endgame: Literal["winnable", "unwinnable", "unknown"] | None
    """The verdict behind `can_finish`, once every tableau card is face up."""
    stuck: bool
    """No useful move is left."""
    board: Board
    legal: list[str] | None = None
    """With `legal_moves`: `draw` and every card move in full."""


class GameChange(Shape):
    """New values for fields of a Game. A field that is missing keeps its value."""

    seq: int
    moves: int
    score: int
    credit_ms: int | None = None
    ends_at: int | None = None
    legal: list[str] | None = None


class BoardChange(Shape):
    """New values for fields of a Board. A field that is missing keeps its value."""

    foundations: dict[str, int] | None = None
    stock: int | None = None
    waste: list[Card] | None = None
    passes_left: int | None = None


class OpenGame(Shape):
    """A game that `join` resumes."""

    code: str
    game: str
    solo: bool
    date: str | None
    """A daily's date."""
    tournament: bool = False
    challenge: bool = False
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
