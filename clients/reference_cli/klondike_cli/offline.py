"""Commands that need no server."""

import json
import textwrap
import time
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from klondike_cli.failure import CommandError
from klondike_cli.options import Draw, Json, Passes
from klondike_cli.wording import printable

app = typer.Typer()


def _seed(text: str) -> str:
    from klondike_engine import normalize_seed

    try:
        return normalize_seed(text)
    except ValueError as error:
        raise CommandError(str(error)) from None


@app.command()
def deal(seed: Annotated[str, typer.Argument(help="Any text.")], as_json: Json = False) -> None:
    """Show every card of a seed's deal."""
    from klondike_engine import Position, commitment, shuffled_deck

    seed = _seed(seed)
    if as_json:
        print(json.dumps({"seed": seed, "deck": shuffled_deck(seed)}))
        return
    position = Position.deal(seed)
    print(f"Seed {printable(seed)}, commitment {commitment(seed)}")
    for number, (down, up) in enumerate(zip(position.down, position.up, strict=True), 1):
        print(f"t{number}:", *(f"({card})" for card in down), *up)
    print("Stock, in the order drawn:", *reversed(position.stock))


@app.command()
def solve(
    seeds: Annotated[list[str], typer.Argument(metavar="SEED...")],
    draw: Draw = 1,
    passes: Passes = None,
    seconds: Annotated[float, typer.Option(min=0, help="Each seed's budget of CPU time.")] = 10,
    as_json: Json = False,
) -> None:
    """Find out whether deals can be won by someone who knows every card."""
    import klondike_engine as engine
    from klondike_cli.progress import progress_bar

    seeds = [_seed(seed) for seed in seeds]
    with progress_bar("Solving", len(seeds)) as advance:
        for seed in seeds:
            deadline = time.process_time() + seconds
            position = engine.Position.deal(seed, engine.Rules(draw, passes))
            found = engine.solve(position, None, stop=partial(_is_past, deadline))
            line = found.line and [move.text for move in found.line]
            if as_json:
                print(json.dumps({"seed": seed, "verdict": found.verdict, "line": line}), flush=True)
            else:
                print(f"{printable(seed)}: {_in_words(found.verdict, line or [])}", flush=True)
            advance(1)


def _is_past(deadline: float) -> bool:
    return time.process_time() > deadline


def _in_words(verdict: str, line: list[str]) -> str:
    if not line:
        return "unknown; try more --seconds" if verdict == "unknown" else "unwinnable, whatever is played"
    runs = ((move, len(list(same))) for move, same in groupby(line))
    # Wrapping must not split a move, so its space is written only afterwards.
    moves = ", ".join((f"{move}_x{times}" if times > 1 else move).replace(" ", "_") for move, times in runs)
    wrapped = textwrap.fill(moves, 79, initial_indent="  ", subsequent_indent="  ")
    return f"winnable in {len(line)} moves\n{wrapped.replace('_', ' ')}"


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(help="A saved replay message; - is standard input.")],
) -> None:
    """Check a replay offline: its commitment, each move and its result."""
    from klondike_cli import replays

    print(printable(replays.verify(replays.read(file))))
