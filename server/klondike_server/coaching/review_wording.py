"""A review as its player reads it."""

from itertools import groupby

from klondike_engine.lesson import SHUFFLES, Decision, Lesson
from klondike_engine.moves import DRAW
from klondike_engine.review import Review
from klondike_engine.solver.lines import Line
from klondike_protocol import dicts
from klondike_server.games.games import PastGame
from klondike_words import Plural, Sentences, Text

_VERDICTS = {
    "won": Text("This game was won."),
    "winnable": Text("This game could still have been won when it ended."),
    "dead": Text("This deal could not be won, whatever was played."),
    "unknown": Text("The search could not tell where, or whether, this game was lost."),
}
_MISTAKES: dict[Decision, Text] = {
    "chase": Text("A mistake in which card to chase."),
    "empty_column": Text("A mistake in what fills an empty column."),
    "foundation": Text("A mistake in when to send a card up."),
    "stock": Text("A mistake in the order of the stock."),
}
_BAD_LUCK: dict[Decision, Text] = {
    "chase": Text("Bad luck in which card to chase."),
    "empty_column": Text("Bad luck in what fills an empty column."),
    "foundation": Text("Bad luck in when to send a card up."),
    "stock": Text("Bad luck in the order of the stock."),
}
_MOST_NAMED = 5


def review_event(game: PastGame, found: Review, lesson: Lesson | None) -> dicts.Review:
    line = _texts(found.line)
    move = better = None
    if found.verdict == "lost" and found.index is not None and line:
        move, better = game.history[found.index].text, line[0]
        message: Text = Sentences(_blame(found.index + 1, move), _way_out(line))
    elif found.verdict == "unknown" and found.index:
        still_alive = Text("It could still be won after move {number}.", number=found.index)
        message = Sentences(_VERDICTS["unknown"], still_alive)
    else:
        message = _VERDICTS[found.verdict]
    return {
        "type": "review",
        "game": game.stored.id,
        "verdict": found.verdict,
        "message": message,
        "index": found.index,
        "move": move,
        "better": better,
        "line": line,
        "lesson": _lesson_view(lesson) if lesson else None,
    }


def _blame(number: int, move: str) -> Text:
    if move == DRAW.text:
        return Text("Move {number}, a draw, lost the game.", number=number)
    # Translators: a move is shown like "7♥ to column 3".
    return Text("Move {number}, {move}, lost the game.", number=number, move=move)


def _way_out(line: list[str]) -> Text:
    played = next(text for text in line if text != DRAW.text)
    if played == line[0]:
        return Text("With every card known, {move} would have kept it alive.", move=played)
    return Text("With every card known, drawing, then {move}, would have kept it alive.", move=played)


def _lesson_view(lesson: Lesson) -> dicts.Lesson:
    return {
        "cause": "mistake" if lesson.wiser else "luck",
        "decision": lesson.decision,
        "message": _teaching(lesson),
        "wiser": _texts(lesson.wiser),
    }


def _teaching(lesson: Lesson) -> Text:
    if not lesson.wiser:
        no_better = Text("From the cards seen so far, we found no clearly better choice.")
        return Sentences(_BAD_LUCK[lesson.decision], no_better)
    mistake, moves = _MISTAKES[lesson.decision], _told(lesson.wiser)
    if lesson.is_certain:
        return Sentences(
            mistake, Text("Every card's place was known, and a win begins: {moves}.", moves=moves)
        )
    return Sentences(
        mistake,
        Text("From the cards seen so far, a clearly better choice begins: {moves}.", moves=moves),
        Text(
            "Of {ways} ways that the unseen cards could lie, we can win {better} after that, "
            "and {played} after the move played.",
            ways=SHUFFLES,
            better=lesson.kept_by_wiser,
            played=lesson.kept,
        ),
    )


def _told(line: Line) -> list[str]:
    runs = [(move, len(list(same))) for move, same in groupby(line)][:_MOST_NAMED]
    return [
        Plural("draw once", "draw {count} times", times) if move is DRAW else move.text
        for move, times in runs
    ]


def _texts(line: Line | None) -> list[str] | None:
    return None if line is None else [move.text for move in line]
