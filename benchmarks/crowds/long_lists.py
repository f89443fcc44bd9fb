"""Long games, long leaderboards and large stores."""

import asyncio
import sqlite3
import subprocess
import time
from collections import Counter
from contextlib import closing, suppress

import psutil

from benchmarks.crowds.site import Person, Site, in_ms, loop_cpu_s
from benchmarks.old_site import fill_daily
from klondike_engine import Rules
from klondike_server.clubs import keys as club_keys
from klondike_server.clubs.clubs import Clubs
from klondike_server.games import keys
from klondike_server.games.progress import Progress
from klondike_server.games.stored import Deal, Owner, StoredGame
from klondike_server.runtime import documents
from klondike_server.runtime.keys import new_id
from klondike_server.store import ops
from tests.support.processes import KLONDIKE

GAMES, MOVES_A_GAME = 100_000, 100


async def long_game(site: Site) -> str:
    """Rejoining a game of 5,000 moves, ten times a second"""
    site.start()
    patterns = {"draws and undos": ["draw"] * 63 + ["draw", "undo"] * 2468, "draws": ["draw"] * 4999}

    async def prepare(moves: list[str]) -> tuple[Person, str]:
        person = await site.person()
        code = (await person.deal_solo(seed="42"))["code"]
        for move in moves:
            while (reply := await person.attempt("move", move=move))["type"] == "error":  # noqa: ASYNC110
                await asyncio.sleep(reply["retry_after_ms"] / 1000)
        return person, code

    report = []
    for label, (person, code) in zip(
        patterns, await asyncio.gather(*map(prepare, patterns.values())), strict=True
    ):
        await asyncio.sleep(3)
        async with site.bystander() as waits:
            before = loop_cpu_s(site)
            for _ in range(50):
                await asyncio.gather(person.ask("join", code=code), asyncio.sleep(0.1))
            spent_ms = (loop_cpu_s(site) - before) / 50 * 1000
        report.append(f"{label}: {spent_ms:.1f} ms of CPU a rejoin, and a bystander waits: {in_ms(waits)}")
    return "; ".join(report)


async def watchers(site: Site) -> str:
    """100 watchers of a leaderboard of 5,000, each on a page of their own"""
    async with site.services() as services:
        await fill_daily(services, 5000)
    site.start()
    audience = await site.people(100)
    for page, person in enumerate(audience):
        await person.ask("leaderboard", board="daily", offset=page * 50, watch=True)
    await asyncio.sleep(3)
    costs = []
    for entrant in await site.people(10):
        before, pushed = loop_cpu_s(site), asyncio.gather(*(each.next("leaderboard") for each in audience))
        for kind in ("join_daily", "start", "resign"):
            await entrant.ask(kind)
        await pushed
        costs.append(loop_cpu_s(site) - before)
    return f"CPU a change, with its cause: {in_ms(costs)}"


async def club_board(site: Site) -> str:
    """A page of 50 from the board of a club of 1,000, on a server of 100,000"""
    async with site.services() as services:
        members = (await fill_daily(services, 100_000))[::100]
    site.start()
    owner = await site.person()
    club = (await owner.ask("create_club", name="Large"))["club"]["id"]
    async with site.services() as services:
        await Clubs(services).change(
            club, lambda _: [ops.rank(club_keys.members(club), each, 0) for each in members]
        )
    await asyncio.sleep(3)
    costs = []
    for offset in [*range(0, 1000, 50)] * 3:
        before = loop_cpu_s(site)
        page = await owner.ask("leaderboard", board="daily", club=club, offset=offset)
        costs.append(loop_cpu_s(site) - before)
        await asyncio.sleep(0.1)
    return f"{page['total']} ranked; the node's CPU: {in_ms(costs)}"


async def greedy(site: Site) -> str:
    """One address reads boards, or pings, as fast as it is answered; then a class of 40 does"""
    async with site.services() as services:
        await fill_daily(services, 5000)
    site.start()
    await asyncio.sleep(5)

    async def flood(person: Person, answers: Counter[str], kind: str) -> None:
        fields = {"board": "daily", "limit": 100, "offset": 4000} if kind == "leaderboard" else {}
        while True:
            answers[(await person.attempt(kind, **fields))["type"]] += 1

    report = []
    shapes = [(1, 20, "leaderboard"), (1, 400, "leaderboard"), (100, 400, "leaderboard"), (100, 400, "ping")]
    for number, (players, sockets, kind) in enumerate([*shapes, (40, 40, "leaderboard")]):
        home, answers = f"127.0.1.{number + 1}", Counter[str]()
        crowd = [await site.person(home=home) for _ in range(players)]
        crowd += [
            await site.person(home=home, token=crowd[each % players].token)
            for each in range(sockets - players)
        ]
        async with site.bystander() as waits:
            floods = [asyncio.create_task(flood(person, answers, kind)) for person in crowd]
            await asyncio.sleep(30)  # in less, the p99 would be the single wait behind the opening burst
        for task, person in zip(floods, crowd, strict=True):
            task.cancel()
            person.wire.close()
        await asyncio.sleep(5)
        report.append(f"{players} on {sockets} sockets, {dict(answers)}: a bystander waits: {in_ms(waits)}")
    return "\n    ".join(report)


def _add_games(db: sqlite3.Connection) -> None:
    """Through the store's own calls, this would take many minutes."""
    progress = Progress(seq=MOVES_A_GAME, status="resigned").encode()
    for game_id in sorted(new_id(ops.PARTITIONS[number % 64]) for number in range(GAMES)):
        game = StoredGame(game_id, Owner(game_id), "ROOM", Deal(game_id, Rules(), 0), 0, "race")
        stored = (keys.game(game_id), documents.encode(game)), (keys.progress(game_id), progress)
        db.executemany("INSERT INTO documents VALUES (?, ?)", stored)
        db.executemany("INSERT INTO expiries VALUES (?, 1e15)", [(key,) for key in keys.of_game(game_id)[:3]])
        log = ((keys.moves(game_id), number, b"%d,draw" % (number * 1000)) for number in range(MOVES_A_GAME))
        db.executemany("INSERT INTO logs VALUES (?, ?, ?)", log)
    db.commit()


async def _command(*words: object) -> str:
    began, peak = time.perf_counter(), 0
    with psutil.Popen([*KLONDIKE, *map(str, words)], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            await asyncio.sleep(0.1)
    if process.returncode:
        raise RuntimeError(f"{words[0]} failed.")
    return f"{words[0]} in {time.perf_counter() - began:.0f} s and {peak / 1e6:.0f} MB"


async def large_file(site: Site) -> str:
    """SQLite with 100,000 live games of 100 moves: an export, an import, and all expiring at once"""
    site.redis, data, backup = None, site.folder / "data", site.folder / "backup"
    site.start()
    site.node.kill()
    with closing(sqlite3.connect(data / "klondike.sqlite3")) as db:
        _add_games(db)
    size = sum(file.stat().st_size for file in data.iterdir())
    site.start()
    async with site.bystander() as waits:
        report = [await _command("export", backup, "--data-dir", data)]
    report.append(f"meanwhile a move waits: {in_ms(waits)}")
    site.node.kill()
    report.append(await _command("import", backup, "--data-dir", site.folder / "copy"))

    with closing(sqlite3.connect(data / "klondike.sqlite3", isolation_level=None)) as db:
        due = int(time.time() * 1000) + 10_000
        db.execute("UPDATE expiries SET at = ? WHERE at = 1e15", (due,))
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        site.start()
        largest = 0
        async with site.bystander() as waits:
            while db.execute("SELECT 1 FROM expiries WHERE at = ? LIMIT 1", (due,)).fetchall():
                largest = max(largest, sum(file.stat().st_size for file in data.iterdir()))
                await asyncio.sleep(0.5)
    report.append(f"swept in {time.time() - due / 1000:.0f} s, while a move waits: {in_ms(waits)}")
    return "; ".join([*report, f"the files grew from {size / 1e6:.0f} to {largest / 1e6:.0f} MB"])


SHAPES = long_game, watchers, club_board, greedy, large_file
