"""Commands that need no server."""

import json
from typing import Annotated

import typer

from klondike_cli.failure import CommandError
from klondike_cli.options import Json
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
