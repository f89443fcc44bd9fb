"""Making, entering and steering a room."""

from typing import Annotated, Literal

from pydantic import Field

from klondike_protocol import limits
from klondike_protocol.fields import (
    ChatText,
    Code,
    Countdown,
    Draw,
    Grace,
    Identifier,
    PlayerCount,
    Seed,
    TimeLimit,
)
from klondike_protocol.requests.base import Request, Strict


class RulesChoice(Strict):
    """Rules. Name only what differs."""

    draw: Draw = 1
    """Cards turned at a time."""
    passes: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    """Trips through the stock in all; null is no limit."""
    undo: bool = True
    """Whether undo and restart are allowed."""
    scoring: Literal["standard", "vegas"] = "standard"


class SettingsChoice(Request):
    rules: RulesChoice | None = None
    seed: Seed | None = None
    """The next race's seed. It is dealt as it is, shown from the start and never rated."""
    deck: Annotated[str, Field(max_length=limits.DECK_LENGTH)] | None = None
    """In place of a seed, [a deal as text](rules.md#a-given-deal)."""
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


class Retry(Strict):
    """A position of a revealed game."""

    game: Identifier
    index: Annotated[int, Field(ge=0)]
    """How many of its replay's moves lead there, as in a `review`."""


class CreateRoom(SettingsChoice):
    """Make a room, and enter it as its host."""

    reply = "room"
    type: Literal["create_room"]
    ghost: Identifier | None = None
    """A revealed game's id. The first race is on its deal and rules, with its run beside you."""
    retry: Retry | None = None
    """The first race is on that game's deal and rules, with the moves that lead there already made."""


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
    """Start the next race or, in a daily, a challenge or a tournament in one's own time, your attempt."""

    type: Literal["start"]


class NewDeal(Request):
    """Alone in a room: give up the game in play, if any, and start the next."""

    type: Literal["new_deal"]


class Leave(Request):
    """Give up the seat and a game in play with it, or stop waiting for a quick race."""

    type: Literal["leave"]


class StepOut(Request):
    """Go out of the room as if disconnected: the seat and the game wait."""

    type: Literal["step_out"]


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


class AskDebrief(Request):
    """Read how your own game went, once its race has ended."""

    reply = "debrief"
    type: Literal["debrief"]


class EndRace(Request):
    """End the race now. Results that are already decided stand."""

    type: Literal["end_race"]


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
