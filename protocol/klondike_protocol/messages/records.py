"""What has been played."""

from typing import Literal

from klondike_protocol.messages.base import Reply
from klondike_protocol.shapes import (
    ArchivedDay,
    DrawRecord,
    Player,
    Rating,
    RatingStep,
    RecentGame,
    ReplayMove,
    Rules,
    Standing,
)


class Leaderboard(Reply):
    """A page of a leaderboard. Also an event, for those who watch it."""

    is_event_too = True
    type: Literal["leaderboard"]
    board: str
    draw: int
    date: str | None
    bots: bool
    club: str | None = None
    offset: int
    entries: list[Standing | Rating]
    """Each player's best."""
    total: int
    you: Standing | Rating | None
    signed_in_only: bool = False
    """The operator has reserved it for signed-in players."""


class Daily(Reply):
    """A daily challenge, and your part in it."""

    type: Literal["daily"]
    date: str
    draw: int
    code: str
    difficulty: Literal["easy", "medium", "hard"] | None = None
    """It follows the day of the week. It is null for a day that was dealt before that began."""
    next_at: int
    today: str | None = None
    """The date of the daily that can be started now."""
    revealed: bool = False
    """Nobody can play it for a result any more, so its replays and its discussion are open."""
    seed: str | None = None
    """Null until it is revealed."""
    players: int
    """How many are on its leaderboard."""
    streak: int
    """Consecutive dates won, at either draw."""
    best_streak: int
    attempt: Standing | None
    share: str | None
    """Your result, without spoilers, to paste to friends."""
    ranked: bool | None = None
    ranked_note: str | None = None
    """Whether it counts, and if not why, for the player to read."""


class Archive(Reply):
    """Past dailies."""

    type: Literal["archive"]
    days: list[ArchivedDay]
    total: int


class Replay(Reply):
    """A whole game. Saved to a file, `klondike verify` checks it."""

    type: Literal["replay"]
    game: str
    seed: str
    deck: str | None = None
    """The card list of [a given deal](rules.md#a-given-deal). If it is set, deal it and not the seed."""
    commitment: str
    rules: Rules
    starts_at: int
    date: str | None
    moves: list[ReplayMove]
    """With `undo` and `restart`, and with Finish spelled out."""
    result: Standing
    ranked: bool | None = None
    ranked_note: str | None = None
    """Whether it counts, and if not why, for the player to read."""


class RaceResult(Reply):
    """A race that has ended."""

    type: Literal["race"]
    code: str
    race: int
    rules: Rules
    seed: str
    deck: str | None = None
    """The card list of [a given deal](rules.md#a-given-deal). If it is set, deal it and not the seed."""
    commitment: str
    starts_at: int
    ended_at: int
    ranked: bool
    standings: list[Standing]


class Profile(Reply):
    """A player's record."""

    type: Literal["profile"]
    player: Player
    games: int
    wins: int
    streak: int
    best_streak: int
    draws: list[DrawRecord]
    recent: list[RecentGame]
    games_in_play: int | None = None
    """In the reply to `identify`."""


class History(Reply):
    """A page of a player's games."""

    type: Literal["history"]
    games: list[RecentGame]
    offset: int
    total: int


class RatingHistory(Reply):
    """The latest 100 changes to a rating, oldest first."""

    type: Literal["rating_history"]
    steps: list[RatingStep]
