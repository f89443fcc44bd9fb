"""A room, and who is in it."""

from typing import Literal

from klondike_protocol.shapes.base import Shape
from klondike_protocol.shapes.identity import Player
from klondike_protocol.shapes.play import Rules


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
    credit_ms: int = 0
    """Once the game is over: what was taken off its time for distance."""
    away: bool = False
    """The player has no connection to the room."""
    ready: bool = False
    held: bool = False
    """The win awaits review. Where strangers meet or points are kept, it is placed behind the others."""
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


class Settings(Shape):
    """What the next race will be like. The fields are those of `create_room`."""

    rules: Rules
    seed: str | None
    deck: str | None = None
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
    place: int
    points: int


class Series(Shape):
    """A run of deals with running points. After the last, the next start begins a new one."""

    deals: int
    played: int


class Room(Shape):
    """A room, and its current or last race."""

    code: str
    kind: Literal["race", "daily", "tournament", "challenge"]
    race: int
    """Counts from 1. In a tournament, it is the number of the deal."""
    phase: Literal["lobby", "countdown", "racing", "finished"]
    host: str | None
    """A player's id."""
    owner: str | None = None
    """The creator, or whom they gave the room to. They are the host whenever they are here."""
    public: bool = False
    """Strangers may have come: it is a quick race, or is or was listed."""
    quick: bool = False
    """A quick race. It has no host and no rematch."""
    name: str | None = None
    """What it is listed as, or a tournament's name."""
    club: str | None = None
    """The id of the club whose members it is for."""
    deals: int | None = None
    """In a tournament: how many there are."""
    own_time: bool = False
    """In a tournament: each entrant sends `start` for each deal."""
    locked: bool = False
    removed: int = 0
    """How many players are kept out."""
    seats: list[Seat] | None = None
    """Between races. `standings` then still shows the last one."""
    rules: Rules
    starts_at: int | None
    ends_at: int | None
    paused_ms: int = 0
    """In a race: how long its clock has stood still for outages."""
    commitment: str | None
    """The hex SHA-256 of the seed, from the countdown on."""
    seed: str | None
    """Null until nobody can still play the deal for a result."""
    deck: str | None = None
    """The card list of [a given deal](rules.md#a-given-deal). If it is set, deal it and not the seed."""
    hints: bool
    """Whether `hint` is allowed."""
    may_pause: bool = False
    """Whether `pause` is allowed now."""
    ranked: bool
    """Whether the race counts. It turns false on a solo hint, or if the race ends with no contest."""
    ranked_note: str | None = None
    """The same with its reason, for the player to read."""
    settings: Settings | None
    """Only in a race room."""
    series: Series | None = None
    series_table: list[SeriesRow] | None = None
    """Between races: everyone who has played a deal of the series, most points first."""
    date: str | None = None
    """A daily's date."""
    next_at: int | None = None
    """When the next daily opens, or a tournament's next deal."""


class ChatLine(Shape):
    """Something said in a room."""

    player: Player
    text: str
    said_at: int
    line: str | None = None
    """Its id, for a `report`."""


class Split(Shape):
    """When two runners first reached a stage, counted from the start. Null is never."""

    stage: str
    """For the player to read."""
    own_ms: int | None
    rival_ms: int | None


class Rivalry(Shape):
    """Your record in the races and challenges in which you and a rival both made a move."""

    player: Player
    won: int
    lost: int
    tied: int
