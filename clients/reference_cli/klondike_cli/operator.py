"""The operator's commands. Only this module, ``console`` and ``moderating`` import the server."""

import io
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer

from klondike_cli.failure import CommandError
from klondike_cli.options import Json, Server
from klondike_cli.wording import printable

if TYPE_CHECKING:
    from klondike_server.app.node import Node
    from klondike_server.app.settings import Settings
    from klondike_server.app.site import Site

app = typer.Typer()

Redis = Annotated[str | None, typer.Option(metavar="URL", help="Keep what is live in this Redis.")]
Database = Annotated[
    str | None, typer.Option(metavar="URL", help="Keep results here: postgresql://... or sqlite:///PATH.")
]
DataDir = Annotated[Path | None, typer.Option(metavar="DIR", help="The folder of the SQLite files.")]


def _settings(**flags: Any) -> "Settings":
    """Read the KLONDIKE_* variables, and let the flags that were given override them."""
    from pydantic import ValidationError

    from klondike_server.app.settings import Settings

    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]
        reason = problem["ctx"]["error"] if problem["type"] == "value_error" else problem["msg"]
        if not problem["loc"]:
            raise CommandError(f"{reason}.") from None
        name = str(problem["loc"][0])
        source = f"--{name.replace('_', '-')}" if flags.get(name) is not None else f"KLONDIKE_{name.upper()}"
        raise CommandError(f"{source} is wrong: {reason}.") from None


@contextmanager
def _one_line_errors() -> Iterator[None]:
    from klondike_server.app.backup_file import BackupError
    from klondike_server.net.server import ListenError
    from klondike_server.runtime.refusal import RefusedError
    from klondike_server.store import StoreSetupError, StoreUnavailableError

    try:
        yield
    except (StoreSetupError, ListenError, BackupError, RefusedError) as error:
        raise CommandError(str(error), *getattr(error, "__notes__", ())) from None
    except StoreUnavailableError as error:
        raise CommandError(f"The store failed: {error}") from None


@asynccontextmanager
async def private_server() -> AsyncIterator[int]:
    """Serve solo play from this process, and yield the port. Its own folder leaves the usual one free."""
    from klondike_server.app.node import Node
    from klondike_server.app.serve import configure_logging

    configure_logging(io.StringIO())  # the terminal belongs to the game
    settings = _settings(host="127.0.0.1", port=0)
    with _one_line_errors():
        async with Node(
            settings.model_copy(
                update={
                    "redis": None,
                    "database": None,
                    "timezone": None,
                    "access": "open",
                    "data_dir": settings.data_dir / "solo",
                }
            )
        ).running() as node:
            yield node.port


def administer(
    work: Callable[["Site"], Awaitable[str]],
    redis: str | None,
    database: str | None,
    data_dir: Path | None,
    *,
    exclusive: bool = False,
    upgrade: bool = True,
    database_may_be_down: bool = False,
    report_to: TextIO | None = None,
) -> None:
    """Do some work on a store, which may be in use, and print its report."""
    import asyncio

    from klondike_server.app.ownership import owners_kept
    from klondike_server.app.serve import configure_logging
    from klondike_server.app.site import Site

    configure_logging(sys.stderr)
    settings = _settings(redis=redis, database=database, data_dir=data_dir)
    if not (exclusive or settings.redis or any(settings.data_dir.expanduser().glob("klondike.sqlite3"))):
        raise CommandError(
            f"There is no data in {settings.data_dir}. Name the store with --data-dir or --redis."
        )

    async def run() -> str:
        site = Site(settings, exclusive=exclusive)
        async with site.opened():
            if upgrade:
                await site.make_current(database_may_be_down=database_may_be_down)
            await site.services.clock.synchronize()
            await site.services.calendar.read()
            return await work(site)

    with _one_line_errors(), owners_kept(settings):
        print(*map(printable, asyncio.run(run()).split("\n")), sep="\n", file=report_to)


@app.command()
def serve(
    host: Annotated[str | None, typer.Option(help="The address to listen on.  [default: 127.0.0.1]")] = None,
    port: Annotated[int | None, typer.Option(help="The port to listen on.  [default: 8765]")] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Serve phones on this network, and show a QR code.")
    ] = False,
    redis: Redis = None,
    database: Database = None,
    data_dir: DataDir = None,
    timezone: Annotated[
        str | None, typer.Option(help="For a new site: whose midnight opens the daily.  [default: UTC]")
    ] = None,
    allow_data_loss: Annotated[
        bool,
        typer.Option("--allow-data-loss", help="Serve from a Redis that does not persist, or that evicts."),
    ] = False,
    no_rate_limits: Annotated[
        bool, typer.Option("--no-rate-limits", help="Lift the limits by time and by address, for load tests.")
    ] = False,
) -> None:
    """Run a server. Each flag also has a KLONDIKE_* variable."""
    from klondike_server.app import serve as server

    settings = _settings(
        host=host,
        port=port,
        lan=lan or None,
        redis=redis,
        database=database,
        data_dir=data_dir,
        timezone=timezone,
        allow_data_loss=allow_data_loss or None,
        no_rate_limits=no_rate_limits or None,
    )
    if settings.lan:
        settings = _on_lan(settings)
    with _one_line_errors():
        server.serve(settings, _announce)


def _on_lan(settings: "Settings") -> "Settings":
    from klondike_cli.lan import own_address

    is_given = "host" in settings.model_fields_set and settings.host != "0.0.0.0"
    address = settings.host if is_given else own_address()
    if address is None or not settings.port:
        raise CommandError("--lan needs a network and a fixed port. Name this machine's address with --host.")
    url = settings.public_url or f"http://{address}:{settings.port}"
    return settings.model_copy(update={"host": settings.host if is_given else "0.0.0.0", "public_url": url})


def _announce(node: "Node") -> None:
    host = node.settings.host
    url = f"http://{f'[{host}]' if ':' in host else host}:{node.port}"
    stores = f"data in {node.store.description}, results in {node.services.database.description}"
    print(f"Klondike Race is serving at {url} ({stores})", flush=True)
    if node.settings.access == "members":
        print("It is for members. Let someone in with: klondike invite", flush=True)
    if node.settings.lan and node.settings.public_url:
        from klondike_cli.lan import print_invitation

        print_invitation(node.settings.public_url)


@app.command()
def export(file: Path, redis: Redis = None, database: Database = None, data_dir: DataDir = None) -> None:
    """Back up a whole site to a file, or with - to standard output. The servers may keep running."""
    from klondike_cli.progress import progress_bar
    from klondike_server.app import backup, backup_file

    async def work(site: "Site") -> str:
        with progress_bar("Exporting", None) as advance:
            count = await backup.export(site, file, advance)
        return f"Exported {count} records{'' if is_piped else f' to {file}'}."

    is_piped = file == backup_file.STANDARD_STREAM
    if is_piped and sys.stdout.isatty():
        raise CommandError("A backup holds live seeds, so it is not shown. Redirect it to a file.")
    # With no upgrade, since a backup is the thing to make before one.
    administer(work, redis, database, data_dir, upgrade=False, report_to=sys.stderr if is_piped else None)


@app.command("import")
def import_(file: Path, redis: Redis = None, database: Database = None, data_dir: DataDir = None) -> None:
    """Fill an empty site from a backup, or with - from standard input."""
    import shutil
    import tempfile

    if str(file) != "-":
        return _import(file, redis, database, data_dir, str(file))
    with tempfile.TemporaryDirectory() as folder:  # it is read twice: nothing changes unless all is sound
        with (copy := Path(folder, "standard input")).open("wb") as spool:
            shutil.copyfileobj(sys.stdin.buffer, spool)
        return _import(copy, redis, database, data_dir, "Standard input")


def _import(file: Path, redis: str | None, database: str | None, data_dir: Path | None, name: str) -> None:
    from klondike_cli.progress import progress_bar
    from klondike_server.app import backup, backup_file

    with _one_line_errors():
        total = backup_file.check(file, name)

    async def work(site: "Site") -> str:
        with progress_bar("Importing", total) as advance:
            await backup.restore(site, file, advance)
        return f"Imported {total} records into {site.services.store.description} and its database."

    administer(work, redis, database, data_dir, exclusive=True, upgrade=False)


@app.command()
def accept_database(redis: Redis = None, database: Database = None, data_dir: DataDir = None) -> None:
    """Go on with a database that is empty or an older copy. The results that it lacks are lost."""
    from klondike_server.app.catching_up import queue_missing_results

    async def work(site: "Site") -> str:
        await site.pairing.open(accept_loss=True)
        count = await queue_missing_results(site.services)
        where = site.services.database.description
        return f"Results are kept in {where} from now on. The live store still had {count} that it lacks."

    administer(work, redis, database, data_dir, upgrade=False)


@app.command()
def set_timezone(
    zone: Annotated[str, typer.Argument(help="Such as Europe/Paris.")],
    redis: Redis = None,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Move the site to another time zone. Today's daily ends as it would have, and no date is skipped."""
    from klondike_protocol.fields import known_zone

    try:
        zone = known_zone(zone)
    except ValueError as error:
        raise CommandError(f"{error}.") from None

    async def work(site: "Site") -> str:
        day = await site.services.calendar.move_to(zone)
        return (
            f"The daily of {day} is the first that opens at midnight in {zone}.\n"
            "If the nodes have KLONDIKE_TIMEZONE or --timezone, change it to match, or remove it."
        )

    administer(work, redis, database, data_dir)


@app.command()
def loadtest(
    server: Server = None,
    players: Annotated[int, typer.Option(min=4, max=20_000, help="In rooms of four.")] = 200,
    rate: Annotated[float, typer.Option(min=0, max=100, help="Moves a second each; 0 is flat out.")] = 1,
    seconds: Annotated[float, typer.Option(min=0.1, max=600)] = 20,
    as_json: Json = False,
) -> None:
    """Put a load of bots on a server of your own, which must run with --no-rate-limits."""
    import json

    from klondike_cli import connecting
    from klondike_cli.load.command import load_test
    from klondike_server.app.serve import allow_many_sockets

    allow_many_sockets()
    report = connecting.run(load_test(connecting.locate(server)[0], players, rate, seconds))
    print(
        json.dumps(report) if as_json else "\n".join(f"{name:<26}{value}" for name, value in report.items())
    )
