"""What a client sends."""

from typing import Annotated, ClassVar, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from klondike_protocol import limits
from klondike_protocol.fields import (
    ChatText,
    Code,
    Countdown,
    Date,
    Draw,
    Grace,
    Identifier,
    Name,
    Offset,
    PageSize,
    PlayerCount,
    RequestId,
    Seed,
    TimeLimit,
)


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True, defer_build=True)


class Request(_Strict):
    #: The type of the reply, unless it is an error.
    reply: ClassVar[str] = "ok"

    id: RequestId | None = None
    """An integer or short text, which the reply repeats."""


class RulesChoice(_Strict):
    """Rules. Name only what differs."""

    draw: Draw = 1
    """Cards turned at a time."""
    passes: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    """Trips through the stock in all; null is no limit."""
    undo: bool = True
    """Whether undo and restart are allowed."""
    scoring: Literal["standard", "vegas"] = "standard"


class Hello(Request):
    """Open the conversation, as a new player or a known one."""

    reply = "welcome"
    type: Literal["hello"]
    protocol: int
    """Must be 1."""
    name: Name | None = None
    """A new player's name. A known player keeps theirs."""
    token: Identifier | None = None
    """From an earlier `welcome`, to be that player again."""
    link_code: Code | None = None
    """From `link_code` on another device, to be that player here too."""
    recovery_key: Code | None = None
    """To be its player here, with a token of this device's own. Case, spaces and dashes do not matter."""
    legal_moves: bool = False
    """List the legal moves in every Game on this connection."""
    standings_changes: bool = False
    """Send `standings_changed` in place of most `standings` and `room` events."""
    bot: bool = False
    """Make the new player a bot, for good."""


class SettingsChoice(Request):
    rules: RulesChoice | None = None
    seed: Seed | None = None
    """The next race's seed. It is dealt as it is, shown from the start and never rated."""
    winnable: bool = True
    """Pick only deals proven winnable under the rules."""
    difficulty: Literal["easy", "medium", "hard"] | None = None
    """Pick only winnable deals of this grade."""
    hints: bool | None = None
    """Allow hints. By default they are on in a solo room and off otherwise."""
    countdown_s: Countdown = 3
    time_limit_s: TimeLimit | None = 1800
    finish_grace_s: Grace | None = 300
    """How long the others have once someone has won."""
    max_players: PlayerCount = limits.PLAYERS_PER_RACE
    """1 makes a solo room."""
    series: Annotated[int, Field(ge=2, le=100)] | None = None
    """Keep running points over this many deals."""
    open_boards: bool = False
    """Let spectators watch the boards. That makes races unranked."""


class CreateRoom(SettingsChoice):
    """Make a room, and enter it as its host."""

    reply = "room"
    type: Literal["create_room"]
    ghost: Identifier | None = None
    """A revealed game's id. The first race is on its deal and rules, with its run beside you."""


class Configure(SettingsChoice):
    """Change any settings of `create_room` between races. What is not named stays as it is."""

    reply = "room"
    type: Literal["configure"]


class Join(Request):
    """Take a seat, or return to one. The reply is a whole snapshot, so this also resyncs."""

    reply = "room"
    type: Literal["join"]
    code: Code
    """Case, spaces and dashes do not matter."""
    spectate: bool = False
    """Listen without taking a seat."""


class JoinDaily(Request):
    """Enter today's daily room, or yesterday's if your attempt there is still running."""

    reply = "room"
    type: Literal["join_daily"]
    draw: Draw = 1


class Ready(Request):
    """Mark yourself ready for the next race. The host may start regardless."""

    type: Literal["ready"]
    ready: bool = True


class Start(Request):
    """Start the next race or, in a daily room, your own attempt."""

    type: Literal["start"]


class NewDeal(Request):
    """Alone in a room: give up the game in play, if any, and start the next."""

    type: Literal["new_deal"]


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
    """Give up the game and keep the seat."""

    type: Literal["resign"]
    game: Identifier | None = None


class Leave(Request):
    """Give up the seat, and a game in play with it."""

    type: Literal["leave"]


class StepOut(Request):
    """Go out of the room as if disconnected: the seat and the game wait."""

    type: Literal["step_out"]


class AskGames(Request):
    """List the games that can be resumed, as `welcome` does."""

    reply = "games"
    type: Literal["games"]


class RemovePlayer(Request):
    """Put a player out of the room until `readmit`, or dismiss a computer."""

    type: Literal["remove_player"]
    player: Identifier
    """The player's id."""


class Readmit(Request):
    """Let a removed player join again."""

    type: Literal["readmit"]
    player: Identifier | None = None
    """Everyone by default."""


class MakeHost(Request):
    """Give a seated player the host's rights and, if you own it, the room."""

    type: Literal["make_host"]
    player: Identifier


class LockRoom(Request):
    """Give no more seats, except to the owner. Spectators may still come."""

    type: Literal["lock_room"]
    locked: bool = True


class FreeSeats(Request):
    """Between races, unseat those who are long gone. They may join again."""

    type: Literal["free_seats"]


class SitOut(Request):
    """Between races: keep your seat and any rights, but be dealt no game."""

    type: Literal["sit_out"]
    sitting_out: bool = True


class AskPacerRuns(Request):
    """Read the runs of a finished race's computers and ghosts, which have no replay."""

    reply = "pacer_runs"
    type: Literal["pacer_runs"]


class EndRace(Request):
    """End the race now. Results that are already decided stand."""

    type: Literal["end_race"]


class AskHint(Request):
    """Ask for one good move, where the room allows hints. It makes a solo game unranked, so ask first."""

    reply = "hint"
    type: Literal["hint"]


class AskReview(Request):
    """Ask which move lost a game whose deal is revealed. A `review` event answers, in its turn."""

    type: Literal["review"]
    game: Identifier


class AddComputer(Request):
    """Seat a computer opponent, between races."""

    type: Literal["add_computer"]
    level: Literal["easy", "medium", "hard"] = "medium"


class Say(Request):
    """Say something to a race room."""

    type: Literal["chat"]
    text: ChatText


class Watch(Request):
    """Follow one player's board through `board` events, once your game is over or if boards are open."""

    type: Literal["watch"]
    player: Identifier | None
    """Null stops watching."""


class AskLeaderboard(Request):
    """Read a page of a leaderboard."""

    reply = "leaderboard"
    type: Literal["leaderboard"]
    board: Literal["daily", "fastest", "fastest_week", "rating"]
    draw: Draw = 1
    date: Date | None = None
    """The day, or a day of the week. Today by default."""
    bots: bool | None = None
    """The bots' board or the people's. By default, that of your own kind."""
    offset: Offset = 0
    limit: PageSize = 50
    watch: bool | None = None
    """True: also send this page as an event when it changes, in place of any other. False: stop."""


class AskDaily(Request):
    """Read the date, your attempt and your streak, without entering the room."""

    reply = "daily"
    type: Literal["daily"]
    draw: Draw = 1
    date: Date | None = None
    """Today by default, or if that date had no daily."""


class AskArchive(Request):
    """List the revealed dailies, newest first. Play one by giving its seed to `create_room`."""

    reply = "archive"
    type: Literal["archive"]
    draw: Draw = 1
    offset: Offset = 0
    limit: PageSize = 50


class AskReplay(Request):
    """Read a game that is over and whose seed is revealed."""

    reply = "replay"
    type: Literal["replay"]
    game: Identifier


class AskProfile(Request):
    """Read a player's record."""

    reply = "profile"
    type: Literal["profile"]
    player: Identifier | None = None
    """Your own by default."""


class AskRatingHistory(Request):
    """Read how a player's rating has moved."""

    reply = "rating_history"
    type: Literal["rating_history"]
    player: Identifier | None = None
    """Your own by default."""
    draw: Draw = 1


class Rename(Request):
    """Change your name."""

    reply = "renamed"
    type: Literal["rename"]
    name: Name


class AskLinkCode(Request):
    """Get a code that makes another device this player. It works once, within ten minutes."""

    reply = "link_code"
    type: Literal["link_code"]


class AskRecoveryKey(Request):
    """Get a key that makes any device this player, as often as need be. It replaces the last."""

    reply = "recovery_key"
    type: Literal["recovery_key"]


class Identify(Request):
    """Read the profile of the player whom `hello` would make you, and spend nothing. Give one field."""

    reply = "profile"
    type: Literal["identify"]
    recovery_key: Code | None = None
    link_code: Code | None = None
    token: Identifier | None = None


class AskDevices(Request):
    """List your devices. Each token is one."""

    reply = "devices"
    type: Literal["devices"]


class NameDevice(Request):
    """Name a device, so that its player can tell it from the others."""

    type: Literal["name_device"]
    name: Name
    device: Identifier | None = None
    """Its id; by default, this one."""


class SignOut(Request):
    """Void a device's token, and close its sockets on every node. The last way in to a player is refused."""

    type: Literal["sign_out"]
    device: Identifier | None = None
    """Its id. By default it is this one, and the connection must then say `hello` anew."""


class AskProviders(Request):
    """List the sign-in providers."""

    reply = "providers"
    type: Literal["providers"]


class RemoveLogin(Request):
    """Stop signing in with a provider, which frees the account there for another player."""

    type: Literal["remove_login"]
    provider: Identifier


class AskMyData(Request):
    """Read all that the server keeps about you, a page at a time."""

    reply = "my_data"
    type: Literal["my_data"]
    cursor: Identifier | None = None
    """The last reply's `next`."""


class DeletePlayer(Request):
    """Delete yourself, with your results, replays and chat. The connection must then say `hello` anew."""

    type: Literal["delete_player"]


class Mute(Request):
    """Stop hearing a player's chat, on all your devices. They are not told."""

    reply = "mutes"
    type: Literal["mute"]
    player: Identifier
    muted: bool = True


class AskMutes(Request):
    """List those whom you have muted."""

    reply = "mutes"
    type: Literal["mutes"]


class MakeReport(Request):
    """Show the moderators a name, a message or a run. Give one of the three."""

    type: Literal["report"]
    player: Identifier | None = None
    """For their name."""
    line: Identifier | None = None
    """Of a message in your room."""
    game: Identifier | None = None
    note: ChatText | None = None


class AskModeration(Request):
    """Read the open reports, the held runs or the log."""

    reply = "moderation"
    type: Literal["moderation"]
    list: Literal["reports", "held", "log"] = "reports"
    offset: Offset = 0
    limit: PageSize = 20


ModeratorAction: TypeAlias = Literal[
    "reset_name", "purge_chat", "silence", "ban", "strike", "strike_all", "release", "close_report"
]


class Moderate(Request):
    """Act on a player who is no moderator. It is logged, and can be undone."""

    type: Literal["moderate"]
    action: ModeratorAction
    target: Identifier
    """A game's id for `strike` and `release`, a report's for `close_report`, and else a player's."""
    for_s: Annotated[int, Field(ge=1, le=3650 * 86_400)] | None = None
    """How long a `silence` or a `ban` lasts."""
    reason: ChatText | None = None
    """For the log and the player."""


class UndoAction(Request):
    """Undo an action in the log."""

    type: Literal["undo_action"]
    action: Identifier


class Ping(Request):
    """Check the connection and read the server's clock. Allowed before `hello`."""

    reply = "pong"
    type: Literal["ping"]


AnyRequest = (
    Hello
    | CreateRoom
    | Configure
    | Join
    | JoinDaily
    | Ready
    | Start
    | NewDeal
    | MakeMove
    | Resign
    | Leave
    | StepOut
    | AskGames
    | RemovePlayer
    | Readmit
    | MakeHost
    | LockRoom
    | FreeSeats
    | SitOut
    | AskPacerRuns
    | EndRace
    | AskHint
    | AskReview
    | AddComputer
    | Say
    | Watch
    | AskLeaderboard
    | AskDaily
    | AskArchive
    | AskReplay
    | AskProfile
    | AskRatingHistory
    | Rename
    | AskLinkCode
    | AskRecoveryKey
    | Identify
    | AskDevices
    | NameDevice
    | SignOut
    | AskProviders
    | RemoveLogin
    | AskMyData
    | DeletePlayer
    | Mute
    | AskMutes
    | MakeReport
    | AskModeration
    | Moderate
    | UndoAction
    | Ping
)
