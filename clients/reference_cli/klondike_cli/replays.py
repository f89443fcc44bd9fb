"""Reading a saved replay, and checking it with nothing but the engine."""

import sys
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from klondike_cli.failure import CommandError
from klondike_cli.wording import duration, name_of
from klondike_engine import Game, IllegalMoveError, MalformedMoveError, Move, Rules, commitment, read_deck
from klondike_engine.sight import Sight
from klondike_protocol.limits import MOST_CREDIT_MS
from klondike_protocol.shapes import Player
from klondike_protocol.text import text_of


class _Part(BaseModel):
    model_config = ConfigDict(strict=True)


class _Move(_Part):
    move: str
    at_ms: int
    credit_ms: int = 0
    auto: bool = False


class _Result(_Part):
    status: Literal["won", "resigned", "timed_out"]
    foundation: int
    face_down: int
    moves: int
    score: int
    time_ms: int | None
    credit_ms: int = 0
    #: Shown, but not checked: nothing in a replay can prove it.
    player: Any = None


class SavedReplay(_Part):
    """The fields of a ``replay`` message that can be checked."""

    seed: str
    deck: str | None = None
    commitment: str
    rules: Rules
    moves: list[_Move]
    result: _Result

    def game_at_deal(self) -> Game:
        return Game(self.seed if self.deck is None else read_deck(self.deck), self.rules)

    @property
    def player_name(self) -> str:
        try:
            return name_of(Player.model_validate(self.result.player))
        except ValidationError:
            return "An unnamed player"


def read(path: Path) -> SavedReplay:
    try:
        raw = sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
    try:
        return SavedReplay.model_validate_json(text_of(raw).strip().rstrip("\x1a"))
    except ValidationError as error:
        problem = error.errors()[0]
        field = ".".join(map(str, problem["loc"]))
        reason = f"{field}: {problem['msg']}" if field else problem["msg"]
        raise CommandError(f"{path} is not a replay: {reason}.") from None


def verify(replay: SavedReplay) -> str:
    """Return a summary of a sound replay, or raise an error that names the first thing wrong."""
    try:
        game = replay.game_at_deal()
    except ValueError as error:
        raise CommandError(f"Not valid: {error}") from None
    if commitment(game.seed) != replay.commitment.lower():
        raise CommandError("Not valid: the commitment is not the SHA-256 of the seed.")
    previous, sight, credit_ms = _Move(move="", at_ms=0), Sight(game.position), 0
    for number, entry in enumerate(replay.moves, 1):
        try:
            credit_ms += entry.credit_ms
            _check_credit(entry, credit_ms, has_waited=bool(sight.look(game.position)))
            _play(game, entry, previous)
        except (IllegalMoveError, MalformedMoveError) as error:
            raise CommandError(f"Not valid: move {number} ({entry.move[:24]}) is wrong. {error}") from None
        previous = entry
    if previous.auto and not game.won:
        raise CommandError("Not valid: Finish did not end in a win.")
    _check_result(replay.result, game, previous.at_ms, credit_ms)
    outcome = (
        f"won in {duration(previous.at_ms)}" if game.won else f"{game.position.foundation_cards}/52 cards"
    )
    if credit_ms:
        outcome += f" after {credit_ms / 1000:.1f} s of credit for distance"
    return f"Valid: {outcome}, {game.moves} moves, score {game.position.score}."


def _check_credit(entry: _Move, total_ms: int, *, has_waited: bool) -> None:
    if entry.credit_ms and not has_waited:
        raise IllegalMoveError("It has credit, but the move before it showed no new card.")
    if entry.credit_ms > MOST_CREDIT_MS or total_ms < 0:
        raise IllegalMoveError(f"A wait earns from 0 to {MOST_CREDIT_MS} ms of credit.")


def _play(game: Game, entry: _Move, previous: _Move) -> None:
    move = Move.parse(entry.move)
    if move.text == "finish" or (move.card and move.target is None):
        raise IllegalMoveError("A replay spells every move out.")
    if entry.at_ms < previous.at_ms:
        raise IllegalMoveError("Its time runs backwards.")
    if previous.auto and not (entry.auto and entry.at_ms == previous.at_ms):
        raise IllegalMoveError("Finish plays to the end, all at one time.")
    if entry.auto and (game.position.face_down_cards or move.text in ("undo", "restart")):
        raise IllegalMoveError("Finish needs every tableau card face up, and takes nothing back.")
    game.play(move)


def _check_result(result: _Result, game: Game, last_at_ms: int, credit_ms: int) -> None:
    if (result.status == "won") != game.won:
        raise CommandError(
            f"Not valid: the result is {result.status}, but the moves {'do' if game.won else 'do not'} win."
        )
    follows = {
        "foundation": game.position.foundation_cards,
        "face_down": game.position.face_down_cards,
        "moves": game.moves,
        "score": game.position.score,
        "time_ms": last_at_ms if game.won else None,
        "credit_ms": credit_ms,
    }
    for field, value in follows.items():
        if getattr(result, field) != value:
            raise CommandError(
                f"Not valid: the result's {field} is {getattr(result, field)}, but the moves give {value}."
            )
