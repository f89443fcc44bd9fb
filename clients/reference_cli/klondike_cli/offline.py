"""Commands that need no server."""

import json
import textwrap
import time
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from klondike_cli.failure import CommandError
from klondike_cli.options import DECK_HELP, Deck, Draw, Form, Json, Passes
from klondike_cli.wording import line_of, printable

app = typer.Typer()


@app.command()
def deal(
    seed: Annotated[str | None, typer.Argument(help="Any text.")] = None,
    deck: Deck = None,
    form: Annotated[Form | None, typer.Option(help="Write the deal in a form that --deck reads.")] = None,
    as_json: Json = False,
) -> None:
    """Show every card of a deal."""
    from klondike_cli.deals import deals_from, several_deals
    from klondike_engine import Position, commitment, shuffled_deck
    from klondike_engine.decks import write_deck

    if form and as_json:
        raise CommandError("Give --form or --json, not both.")
    chosen, *others = deals_from([] if seed is None else [seed], [] if deck is None else [deck])
    if others:
        raise several_deals(len(others) + 1)
    if as_json:
        print(json.dumps({"seed": None if deck else chosen, "deck": shuffled_deck(chosen)}))
        return
    if form:
        print(write_deck(shuffled_deck(chosen), form.value))
        return
    position = Position.deal(chosen)
    print("A given deal" if deck else f"Seed {printable(chosen)}, commitment {commitment(chosen)}")
    for number, (down, up) in enumerate(zip(position.down, position.up, strict=True), 1):
        print(f"t{number}:", *(f"({card})" for card in down), *up)
    print("Stock, in the order drawn:", *reversed(position.stock))


@app.command()
def solve(
    seeds: Annotated[list[str] | None, typer.Argument(metavar="[SEED]...")] = None,
    decks: Annotated[list[str] | None, typer.Option("--deck", metavar="TEXT|FILE", help=DECK_HELP)] = None,
    draw: Draw = 1,
    passes: Passes = None,
    seconds: Annotated[float, typer.Option(min=0, help="Each deal's budget of CPU time.")] = 10,
    for_par: Annotated[bool, typer.Option("--par", help="Take a second more to find a shorter win.")] = False,
    as_json: Json = False,
) -> None:
    """Find out whether deals can be won by someone who knows every card."""
    import klondike_engine as engine
    from klondike_cli.deals import deals_from
    from klondike_cli.progress import progress_bar
    from klondike_engine.solver import par

    deals = deals_from(seeds or [], decks or [])
    with progress_bar("Solving", len(deals)) as advance:
        for number, seed in enumerate(deals, 1):
            deadline = time.process_time() + seconds
            position = engine.Position.deal(seed, engine.Rules(draw, passes))
            stop = partial(_is_past, deadline)
            found = par(position, stop=stop) if for_par else engine.solve(position, None, stop=stop)
            line = found.line and [move.text for move in found.line]
            if as_json:
                answer = {"seed": None if decks else seed, "verdict": found.verdict, "line": line}
                print(json.dumps(answer), flush=True)
            else:
                name = f"Deal {number}" if decks else printable(seed)
                print(f"{name}: {_in_words(found.verdict, line or [])}", flush=True)
            advance(1)


def _is_past(deadline: float) -> bool:
    return time.process_time() > deadline


def _in_words(verdict: str, line: list[str]) -> str:
    if not line:
        return "unknown; try more --seconds" if verdict == "unknown" else "unwinnable, whatever is played"
    # Wrapping must not split a move, so its spaces are written only afterwards.
    moves = line_of(line).replace(" ", "_").replace(",_", ", ")
    wrapped = textwrap.fill(moves, 79, initial_indent="  ", subsequent_indent="  ")
    return f"winnable in {len(line)} moves\n{wrapped.replace('_', ' ')}"


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(help="A saved replay message; - is standard input.")],
) -> None:
    """Check a replay offline: its commitment, each move and its result."""
    from klondike_cli import replays

    print(printable(replays.verify(replays.read(file))))
