"""The ``klondike`` command. Commands import what they need when they run, so that help is instant."""

import gc
import io
import sys
from typing import Annotated

import typer

from klondike_cli import clubs, console, friends, me, meeting, moderating, offline, online, operator, viewing
from klondike_cli.failure import CommandError
from klondike_cli.wording import printable

app = typer.Typer(
    help="Race friends on the same solitaire deal.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in (online, viewing, meeting, friends, clubs, offline, operator, console, moderating):
    app.add_typer(commands.app)
app.add_typer(me.app, name="me")


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"klondike {version('klondike-race')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None: ...


def main() -> None:
    gc.set_threshold(50_000)  # a fifth of a start went on collecting while nothing was garbage
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name may be in a script that the terminal lacks
    try:
        app(prog_name="klondike")
    except CommandError as error:
        print(*map(printable, error.args), sep="\n", file=sys.stderr)
        sys.exit(1)
