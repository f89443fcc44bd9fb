"""What the server sends: replies, and events."""

from typing import Any, Literal

from klondike_protocol.shapes import (
    ArchivedDay,
    Board,
    ChatLine,
    Device,
    DrawRecord,
    Game,
    LoggedAction,
    OpenGame,
    Player,
    Provider,
    Rating,
    RatingStep,
    RecentGame,
    ReplayMove,
    Report,
    Room,
    RowChange,
    Rules,
    Run,
    Shape,
    Standing,
    WaysIn,
)


class Message(Shape):
    """Anything that the server sends. A message of an unknown type is read as this."""

    type: str


class Reply(Message):
    id: int | str | None = None
    """The request's, if it had one."""


class RoomEvent(Message):
    code: str
    race: int


class Welcome(Reply):
    """Who you are, and what this server offers."""

    type: Literal["welcome"]
    protocol: int
    player: Player
    token: str
    """Keep it secret: whoever has it is the player."""
    device: Device | None = None
    """What the token is listed as."""
    moderator: bool = False
    now: int
    features: list[str]
    limits: dict[str, int]
    games: list[OpenGame]
    """Games that `join` resumes."""
    public_url: str | None
    """Where other people reach this server, if its operator has said."""


class Games(Reply):
    """Games that `join` resumes."""

    type: Literal["games"]
    games: list[OpenGame]


class Ok(Reply):
    """Done, or begun."""

    type: Literal["ok"]


class Pong(Reply):
    """The server's clock."""

    type: Literal["pong"]
    now: int


class Error(Reply):
    """A refusal."""

    type: Literal["error"]
    code: str
    message: str
    """For a person to read."""
    game: Game | None = None
    retry_after_ms: int | None = None


class Moved(Reply):
    """The move is stored."""

    type: Literal["moved"]
    played: list[str]
    """In full notation: one move, Finish's whole line, or nothing for a repeated request."""
    game: Game


class Hint(Reply):
    """A suggestion, made from only what the player has seen."""

    type: Literal["hint"]
    move: str | None
    """Null when nothing is worth suggesting."""
    reason: str
    seq: int
    """The `game.seq` that it is for."""


class RoomSnapshot(Reply, RoomEvent):
    """A whole snapshot. Also an event, when membership, host, settings or phase change."""

    type: Literal["room"]
    room: Room
    standings: list[Standing]
    game: Game | None
    chat: list[ChatLine] | None = None
    """The latest messages, oldest first: in the reply to `join`, and when earlier ones have changed."""


class Leaderboard(Reply):
    """A page of a leaderboard. Also an event, for those who watch it."""

    type: Literal["leaderboard"]
    board: str
    draw: int
    date: str | None
    bots: bool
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
    next_at: int
    today: str | None = None
    """The date of the daily that can be started now."""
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


class RatingHistory(Reply):
    """The latest 100 changes to a rating, oldest first."""

    type: Literal["rating_history"]
    steps: list[RatingStep]


class Renamed(Reply):
    """The player, under the name as it was cleaned."""

    type: Literal["renamed"]
    player: Player


class LinkCode(Reply):
    """Give it to `hello` on the other device."""

    type: Literal["link_code"]
    link_code: str
    expires_at: int


class RecoveryKey(Reply):
    """Give it to `hello` on any device. The server keeps only its hash, so it cannot be shown again."""

    type: Literal["recovery_key"]
    key: str


class Devices(Reply, WaysIn):
    """Your devices, and your other ways in."""

    type: Literal["devices"]


class Providers(Reply):
    """Where this server's players can sign in. That is done in a browser."""

    type: Literal["providers"]
    providers: list[Provider]


class MyData(Reply):
    """A page of your data. Add its items to those of its section."""

    type: Literal["my_data"]
    section: str
    """`player`, `games_in_play`, `games`, `chat` or `moderation`. A revealed game has its `replay`."""
    items: list[dict[str, Any]]
    next: str | None
    """The `cursor` of the next page, if there is one."""


class PacerRuns(Reply):
    """How the computers and ghosts of the last race got on."""

    type: Literal["pacer_runs"]
    runs: dict[str, list[list[int]]]
    """By player id: steps of `[ms, foundation, face_down]`."""


class Mutes(Reply):
    """Those whose chat you do not hear."""

    type: Literal["mutes"]
    players: list[Player]


class Moderation(Reply):
    """A page of one of a moderator's lists. The other two are empty."""

    type: Literal["moderation"]
    reports: list[Report]
    """Oldest first."""
    held: list[Run]
    log: list[LoggedAction]
    totals: dict[str, int]
    """The length of each list."""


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
    moves: int


class RaceEnded(RoomEvent):
    """Everyone is done, or time is up. Places are final."""

    type: Literal["race_ended"]
    standings: list[Standing]
    seed: str


class Removed(RoomEvent):
    """This connection is no longer in the room. Do not rejoin unless the player asks."""

    type: Literal["removed"]
    reason: str
    """`replaced` by a newer connection, removed by the `host`, or the room `expired`."""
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


class Waiting(Message):
    """Slow work is under way. It comes after half a second, and then every two."""

    type: Literal["waiting"]
    what: str
    """A `deal` for the room, whose host has sent `start`; or your `review`."""
    code: str | None = None
    game: str | None = None
    others: int
    """How many others share the same search."""


class Notice(Message):
    """Words from the server's operator, for the player to read."""

    type: Literal["notice"]
    message: str


class PlayerChanged(Message):
    """Your player was changed from another connection."""

    type: Literal["player_changed"]
    player: Player


class SignedOut(Message):
    """This connection's token is void, and the socket closes with 4001. Do not use the token again."""

    type: Literal["signed_out"]
    reason: str
    """The player was `deleted`, or this `device` was signed out."""
    message: str


class Banned(Message):
    """The socket closes with 4002, and `hello` is refused until the ban ends. Keep the token."""

    type: Literal["banned"]
    message: str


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


REPLIES: tuple[type[Reply], ...] = (
    Welcome,
    Games,
    Ok,
    Pong,
    Error,
    Moved,
    Hint,
    RoomSnapshot,
    Leaderboard,
    Daily,
    Archive,
    Replay,
    Profile,
    RatingHistory,
    Renamed,
    LinkCode,
    RecoveryKey,
    Devices,
    Providers,
    MyData,
    PacerRuns,
    Mutes,
    Moderation,
)
EVENTS: tuple[type[Message], ...] = (
    Dealt,
    Standings,
    StandingsChanged,
    AutoFinish,
    PlayerFinished,
    RaceEnded,
    Removed,
    Chat,
    WatchedBoard,
    NewDay,
    Review,
    Waiting,
    Notice,
    PlayerChanged,
    SignedOut,
    Banned,
)
