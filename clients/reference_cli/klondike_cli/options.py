"""Options that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer


class Scoring(StrEnum):
    STANDARD = "standard"
    VEGAS = "vegas"


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Form(StrEnum):
    CARDS = "cards"
    DIGITS = "digits"
    PYSOL = "pysol"


def _check_draw(draw: int) -> int:
    if draw not in (1, 3):
        raise typer.BadParameter("It must be 1 or 3.")
    return draw


Draw = Annotated[int, typer.Option(callback=_check_draw, metavar="1|3", help="Cards turned at a time.")]
Passes = Annotated[int | None, typer.Option(min=1, help="Trips through the stock.  [default: no limit]")]
DECK_HELP = "In place of a seed, a deal's 52 cards, or a file of them."
Deck = Annotated[str | None, typer.Option(metavar="TEXT|FILE", help=DECK_HELP)]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]
Line = Annotated[bool, typer.Option("--line", help="A line at a time, in place of the full screen.")]
Ascii = Annotated[bool, typer.Option("--ascii", help="Draw with ASCII characters only.")]
Server = Annotated[
    str | None,
    typer.Option(
        envvar="KLONDIKE_SERVER", help="host:port, a URL or an invitation.  [default: 127.0.0.1:8765]"
    ),
]
Name = Annotated[
    str | None, typer.Option(envvar="KLONDIKE_NAME", help="Who is playing. Each name is its own identity.")
]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]
