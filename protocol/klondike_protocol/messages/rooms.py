"""What happens in a room."""

from typing import Literal

from klondike_protocol.messages.base import Reply, RoomEvent
from klondike_protocol.shapes import (
    Board,
    ChatLine,
    Game,
    Player,
    Rivalry,
    Room,
    RowChange,
    Split,
    Standing,
)


class RoomSnapshot(Reply, RoomEvent):
    """A whole snapshot. Also an event, when membership, host, settings or phase change."""

    is_event_too = True
    type: Literal["room"]
    room: Room
    standings: list[Standing]
    game: Game | None
    chat: list[ChatLine] | None = None
    """The latest messages, oldest first: in the reply to `join`, and when earlier ones have changed."""


class PacerRuns(Reply):
    """How the computers and ghosts of the last race got on."""

    type: Literal["pacer_runs"]
    runs: dict[str, list[list[int]]]
    """By player id: steps of `[ms, foundation, face_down]`."""


class Debrief(Reply):
    """How your game went."""

    type: Literal["debrief"]
    against: Player | None
    """The winner or, if that is you, the next best."""
    splits: list[Split]
    personal_best: bool
    """It is your fastest ranked win at this draw."""
    previous_best_ms: int | None
    rivals: list[Rivalry]
    """With this race counted."""


class Dealt(RoomEvent):
    """Your game, at `starts_at` and never before. Who joins later finds it in the `room` reply."""

    type: Literal["dealt"]
    game: Game


class Standings(RoomEvent):
    """Someone's progress changed. Changes are coalesced."""

    type: Literal["standings"]
    standings: list[Standing]
    total: int


class StandingsChanged(RoomEvent):
    """What turns the last `standings` list that this connection was sent into the present one."""

    type: Literal["standings_changed"]
    rows: list[int | Standing] | None = None
    """The new list, in which a number stands for that index of the old. If missing, no row has moved."""
    places: list[int] | None = None
    """Of every row. If missing, each keeps its place."""
    progress: list[RowChange]
    total: int
    room: Room | None = None
    """If present, this stands for a `room` event, and not for `standings`."""
    game: Game | None = None
    """With `room`."""


class AutoFinish(RoomEvent):
    """Someone pressed Finish."""

    type: Literal["auto_finish"]
    player: Player
    time_ms: int
    cards: int
    """How many cards Finish played up."""


class PlayerFinished(RoomEvent):
    """Someone won, by hand or by Finish."""

    type: Literal["player_finished"]
    player: Player
    place: int
    time_ms: int
    credit_ms: int = 0
    moves: int
    held: bool = False
    """The win awaits review."""


class RaceEnded(RoomEvent):
    """Everyone is done, or time is up. Places are final."""

    type: Literal["race_ended"]
    standings: list[Standing]
    seed: str


class Removed(RoomEvent):
    """This connection is no longer in the room. Do not rejoin unless the player asks."""

    type: Literal["removed"]
    reason: str
    """`replaced` by a newer connection; by the `host`; `club`, `disqualified`, `ineligible`, `expired` or
    `cancelled`.
    """
    message: str


class Chat(RoomEvent, ChatLine):
    """Someone said something."""

    type: Literal["chat"]


class WatchedBoard(RoomEvent):
    """The board of the player whom you watch."""

    type: Literal["board"]
    player: Player
    moves: int
    score: int | None = None
    board: Board


class NewDay(RoomEvent):
    """The next daily is open. Unless you are in mid-attempt, its `room` follows, and you are in it."""

    type: Literal["new_day"]
    date: str
    next_code: str
