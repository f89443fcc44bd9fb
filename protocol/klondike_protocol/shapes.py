"""The objects that the server's messages are made of."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Card = Annotated[str, Field(pattern="^[A2-9TJQK][CDHS]$")]


class Shape(BaseModel):
    """Later servers may add fields, so unknown ones are kept and never refused."""

    model_config = ConfigDict(extra="allow", use_attribute_docstrings=True, defer_build=True)


class Player(Shape):
    """Who someone is."""

    id: str
    name: str
    """In a room, a second player of the same name gets a number: `Ada (2)`."""
    bot: bool
    signed_in: bool = False
    """The player has an account at one of the server's sign-in providers."""


class Device(Shape):
    """The holder of one token."""

    id: str
    name: str | None
    added_at: int | None
    seen_at: int | None
    """When it last said `hello`, to within an hour."""


class WaysIn(Shape):
    """What can be this player."""

    devices: list[Device]
    """Oldest first."""
    recovery_key_at: int | None
    """When the recovery key was made, if there is one."""
    logins: list[str]
    """The ids of the providers that the player signs in with."""


class Provider(Shape):
    """Somewhere to sign in."""

    id: str
    name: str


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


class Standing(Shape):
    """One player's progress. It has numbers only, because a rival's cards are your hidden ones."""

    player: Player
    game: str | None
    """Null before the deal, and for a ghost, a computer or a deleted player."""
    place: int
    """Winners by time, then the rest by foundation cards. Equal results share a place."""
    status: Literal["waiting", "playing", "won", "resigned", "timed_out"]
    foundation: int
    face_down: int
    moves: int
    score: int
    time_ms: int | None
    away: bool = False
    """The player has no connection to the room."""
    ready: bool = False
    held: bool = False
    held_reason: str | None = None
    points: int | None = None
    """In a series: a point for each rival beaten, and one for each deal won."""
    rating_change: int | None = None
    """In a `room` event soon after a rated race ends."""
    secret: bool = False
    """On a leaderboard: the deal is not revealed yet, so there is no replay."""
    late: bool = False
    """The player joined after the start. Unless they win, they may not `watch` a ranked race."""
    struck: bool = False
    """A moderator struck the result, which puts it last."""
    cut_short: bool = False
    """With `timed_out`: it was the host who ended the race, and not the clock."""


class RowChange(Shape):
    """New values for some fields of a Standing."""

    row: int
    """Its index in the new list."""
    status: Literal["waiting", "playing", "won", "resigned", "timed_out"] | None = None
    foundation: int | None = None
    face_down: int | None = None
    moves: int | None = None
    score: int | None = None
    time_ms: int | None = None


class Rating(Shape):
    """A row of a rating leaderboard."""

    player: Player
    place: int
    rating: int
    races: int
    provisional: bool = False
    """It rests on too few rivals so far."""


class RatingStep(Shape):
    """What one race did to a rating."""

    at: int
    game: str
    rating: int
    """Afterwards."""
    change: int


class Settings(Shape):
    """What the next race will be like. The fields are those of `create_room`."""

    rules: Rules
    seed: str | None
    winnable: bool
    difficulty: str | None
    hints: bool
    countdown_s: int
    time_limit_s: int | None
    finish_grace_s: int | None
    max_players: int
    series: int | None
    open_boards: bool
    ranked: bool | None = None
    ranked_note: str | None = None
    """Whether it counts, and if not why, for the player to read."""


class Seat(Shape):
    """Someone who is here for the next race: a player, a computer or a ghost."""

    player: Player
    away_since: int | None
    ready: bool
    sitting_out: bool


class SeriesRow(Shape):
    """A player's points in a series."""

    player: Player
    points: int


class Series(Shape):
    """A run of deals with running points. After the last, the next start begins a new one."""

    deals: int
    played: int


class Room(Shape):
    """A room, and its current or last race."""

    code: str
    kind: Literal["race", "daily"]
    race: int
    """Counts from 1."""
    phase: Literal["lobby", "countdown", "racing", "finished"]
    host: str | None
    """A player's id."""
    owner: str | None = None
    """The creator, or whom they gave the room to. They are the host whenever they are here."""
    locked: bool = False
    removed: int = 0
    """How many players are kept out."""
    seats: list[Seat] | None = None
    """Between races. `standings` then still shows the last one."""
    rules: Rules
    starts_at: int | None
    ends_at: int | None
    commitment: str | None
    """The hex SHA-256 of the seed, from the countdown on."""
    seed: str | None
    """Null until nobody can still play the deal for a result."""
    hints: bool
    """Whether `hint` is allowed."""
    ranked: bool
    """Whether the race counts. It turns false on a solo hint, or if the race ends with no contest."""
    ranked_note: str | None = None
    """The same with its reason, for the player to read."""
    settings: Settings | None
    """Null in a daily room."""
    series: Series | None = None
    series_table: list[SeriesRow] | None = None
    """Between races: everyone who has played a deal of the series, most points first."""
    date: str | None = None
    """A daily's date."""
    next_at: int | None = None
    """When the next daily opens."""


class ChatLine(Shape):
    """Something said in a room."""

    player: Player
    text: str
    said_at: int
    line: str | None = None
    """Its id, for a `report`."""


class OpenGame(Shape):
    """A game that `join` resumes."""

    code: str
    game: str
    solo: bool
    date: str | None
    """A daily's date."""
    rules: Rules
    starts_at: int
    ends_at: int | None
    foundation: int
    moves: int
    ranked: bool | None = None
    ranked_note: str | None = None
    """Whether it counts, and if not why, for the player to read."""


class ReplayMove(Shape):
    """A move in full notation."""

    move: str
    at_ms: int
    """Counted from the start."""
    auto: bool = False
    """Finish played it."""


class ArchivedDay(Shape):
    """A daily whose seed is revealed."""

    date: str
    draw: int
    seed: str


class DrawRecord(Shape):
    """A player's ranked record at draw 1 or draw 3."""

    draw: int
    best_time_ms: int | None
    best_game: str | None
    rating: int | None
    races: int
    provisional: bool = False


class RecentGame(Shape):
    """A finished game in a profile."""

    game: str
    starts_at: int
    rules: Rules
    date: str | None
    status: Literal["won", "resigned", "timed_out"]
    place: int | None
    foundation: int
    time_ms: int | None
    score: int | None = None
    held: bool
    has_replay: bool
    ranked: bool | None = None
    ranked_note: str | None = None
    """Whether it counts, and if not why, for the player to read."""
    rating_change: int | None = None


class Run(Shape):
    """A game that is held or reported."""

    result: Standing
    starts_at: int | None
    """Null if the game has expired."""
    struck: bool
    date: str | None
    has_replay: bool
    """A deal is secret from moderators too, until it is revealed."""


class Report(Shape):
    """An open report, with its evidence."""

    report: str
    kind: Literal["name", "message", "run"]
    at: int
    player: Player
    """Under the name that they had then."""
    reporter: Player | None
    note: str | None
    lines: list[ChatLine]
    """The message, after those that the same player wrote before it."""
    run: Run | None
    banned_until: int | None
    silenced_until: int | None


class LoggedAction(Shape):
    """Something that a moderator or the operator did."""

    action: str
    """Its id, for `undo_action`."""
    name: str
    """An `action` of `moderate`, or the operator's `appoint` or `dismiss`."""
    at: int
    by: Player | None
    """Null for the operator, here and in `undone_by`."""
    player: Player | None
    """Null if deleted."""
    target: str
    old_name: str | None
    reason: str | None
    until: int | None
    undone_at: int | None
    undone_by: Player | None
