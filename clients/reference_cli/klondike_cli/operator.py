"""The operator's commands. This is the one module of any client that imports the server."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from klondike_cli.failure import CommandError

if TYPE_CHECKING:
    from klondike_server.node import Node
    from klondike_server.settings import Settings

app = typer.Typer()

Redis = Annotated[str | None, typer.Option(metavar="URL", help="Keep the data in this Redis.")]
DataDir = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Without --redis: the SQLite file's folder.")
]


def _settings(**flags: Any) -> "Settings":
    """Read the KLONDIKE_* variables, and let the flags that were given override them."""
    from pydantic import ValidationError

    from klondike_server.settings import Settings

    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        source = f"--{name.replace('_', '-')}" if flags.get(name) is not None else f"KLONDIKE_{name.upper()}"
        raise CommandError(f"{source} is wrong: {problem['msg'].removeprefix('Value error, ')}.") from None


@app.command()
def serve(
    host: Annotated[str | None, typer.Option(help="The address to listen on.  [default: 127.0.0.1]")] = None,
    port: Annotated[int | None, typer.Option(help="The port to listen on.  [default: 8765]")] = None,
    redis: Redis = None,
    data_dir: DataDir = None,
    no_rate_limits: Annotated[
        bool, typer.Option("--no-rate-limits", help="Lift the limits by time and by address, for load tests.")
    ] = False,
) -> None:
    """Run a server. Each flag also has a KLONDIKE_* variable."""
    from klondike_server import serve as server
    from klondike_server.net.server import ListenError
    from klondike_server.store import StoreSetupError, StoreUnavailableError

    settings = _settings(
        host=host, port=port, redis=redis, data_dir=data_dir, no_rate_limits=no_rate_limits or None
    )
    try:
        server.serve(settings, _announce)
    except (StoreSetupError, ListenError) as error:
        raise CommandError(str(error)) from None
    except StoreUnavailableError as error:
        raise CommandError(f"Cannot write to the store: {error}") from None


def _announce(node: "Node") -> None:
    host = node.settings.host
    url = f"http://{f'[{host}]' if ':' in host else host}:{node.port}"
    print(f"Klondike Race is serving at {url} (data in {node.store.description})", flush=True)
