"""A review as its player reads it."""

from itertools import groupby

from klondike_engine.lesson import SHUFFLES, Decision, Lesson
from klondike_engine.moves import DRAW
from klondike_engine.review import Review
from klondike_engine.solver.lines import Line
from klondike_protocol import dicts
from klondike_server.games.games import PastGame

_VERDICTS = {
    "won": "This game was won.",
    "winnable": "This game could still have been won when it ended.",
    "dead": "This deal could not be won, whatever was played.",
    "unknown": "The search could not tell where, or whether, this game was lost.",
}
_DECISIONS: dict[Decision, str] = {
    "chase": "which card to chase",
    "empty_column": "what fills an empty column",
    "foundation": "when to send a card up",
    "stock": "the order of the stock",
}
_MOST_NAMED = 5


def review_event(game: PastGame, found: Review, lesson: Lesson | None) -> dicts.Review:
    line = _texts(found.line)
    move = better = None
    if found.verdict == "lost" and found.index is not None and line:
        move, better = game.history[found.index].text, line[0]
        played = next((text for text in line if text != DRAW.text), better)
        instead = played if played == better else f"drawing, then {played},"
        message = (
            f"Move {found.index + 1}, {move}, lost the game. "
            f"With every card known, {instead} would have kept it alive."
        )
    else:
        message = _VERDICTS[found.verdict]
        if found.verdict == "unknown" and found.index:
            message += f" It could still be won after move {found.index}."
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


def _lesson_view(lesson: Lesson) -> dicts.Lesson:
    return {
        "cause": "mistake" if lesson.wiser else "luck",
        "decision": lesson.decision,
        "message": _teaching(lesson),
        "wiser": _texts(lesson.wiser),
    }


def _teaching(lesson: Lesson) -> str:
    decision = _DECISIONS[lesson.decision]
    if not lesson.wiser:
        return f"Bad luck in {decision}: from the cards seen so far, we found no clearly better choice."
    if lesson.is_certain:
        return f"A mistake in {decision}: every card's place was known, and this wins: {_told(lesson.wiser)}."
    return (
        f"A mistake in {decision}. From the cards seen so far, this was clearly better: "
        f"{_told(lesson.wiser)}. Of {SHUFFLES} ways that the unseen cards could lie, "
        f"we can win {lesson.kept_by_wiser} after that, and {lesson.kept} after the move played."
    )


def _told(line: Line) -> str:
    runs = [(move, len(list(same))) for move, same in groupby(line)]
    steps = [f"draw {times} times" if move is DRAW and times > 1 else move.text for move, times in runs]
    named = ", ".join(steps[:_MOST_NAMED])
    return f"{named}, and so on" if len(steps) > _MOST_NAMED else named


def _texts(line: Line | None) -> list[str] | None:
    return None if line is None else [move.text for move in line]
