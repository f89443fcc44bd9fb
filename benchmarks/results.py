"""What results cost on an old site, and what reading them costs someone who is playing."""

import argparse
import asyncio
import statistics
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Any
from urllib.request import ProxyHandler, build_opener

import redis
import uvloop

from benchmarks.crowds.site import Person, Site, in_ms, loop_cpu_s, timed
from benchmarks.old_site import History, add_players, token_of
from klondike_server.runtime import documents
from klondike_server.store import ops
from klondike_server.tournaments import keys as tournament_keys
from klondike_server.tournaments.terms import Terms
from klondike_server.tournaments.tournament import TOURNAMENT, Round, Tournament, new_tournament_id
from tests.support.deals import PROVEN_SEEDS

#: How many games the two keenest players have.
FEW, MANY = 1_000, 10_000
ENTRANTS, DEALS, READS = 5_000, 3, 300


async def fill(site: Site, players: int, results: int) -> tuple[list[str], str]:
    """Two games in three are in a duel. Return the players, the two keenest first, and a tournament."""
    random, cup = Random(0), new_tournament_id()
    async with site.services() as services:
        player_ids, history = await add_players(services, players), History(services)
        others, entrants = player_ids[2:], player_ids[2 : ENTRANTS + 2]
        rest = results - 2 * (FEW + MANY) - len(entrants) * DEALS

        def deals() -> Iterator[tuple[list[str], dict[str, Any]]]:
            keen = [player_ids[0]] * FEW + [player_ids[1]] * MANY
            yield from (([player_id, random.choice(others)], {}) for player_id in keen)
            for number in range(1, DEALS + 1):
                kind = {"origin": TOURNAMENT, "code": cup, "heat": number, "ranked": False}
                yield from (([player_id], kind) for player_id in entrants)
            yield from ((random.sample(others, size), {}) for _ in range(rest // 3) for size in (1, 2))

        await history.add(deals(), results * 2 // 3)
        await history.finish()
        rounds = [Round(seed, 0, 1, True, True) for seed in PROVEN_SEEDS[1][:DEALS]]
        tournament = Tournament(cup, Terms("Open", 0, "UTC", DEALS), None, None, rounds)
        signed_up = [ops.rank(tournament_keys.entrants(cup), each, 0) for each in entrants]
        await services.store.commit([ops.put(tournament_keys.tournament(cup), documents.encode(tournament))])
        for first in range(0, len(signed_up), 200):
            await services.store.commit(signed_up[first : first + 200])
    return player_ids, cup


def bytes_on_disk(site: Site) -> int:
    if site.postgres:
        site.postgres.run("VACUUM ANALYZE")  # as its own upkeep would have, over the years
        return int(site.postgres.run("SELECT pg_database_size(current_database())")[0][0])
    return sum(file.stat().st_size for file in (site.folder / "data").glob("results-*"))


async def left_in_redis(client: redis.Redis, person: Person, games: int = 100) -> float:
    def lasting() -> int:
        keys = [key for key in client.scan_iter(count=10_000) if b"}player:" not in key or own in key]
        return sum(client.memory_usage(key) or 0 for key in keys if client.ttl(key) == -1)

    own, before = person.id.encode(), 0
    for number in range(games + 1):
        await person.deal_solo(seed="42")
        await person.ask("move", move="draw")
        await person.ask("resign")
        if number == 0:
            await asyncio.sleep(5)
            before = lasting()
    await asyncio.sleep(10)
    return (lasting() - before) / games


async def download(person: Person) -> None:
    page = await person.ask("my_data")
    while page["next"]:
        page = await person.ask("my_data", cursor=page["next"])


async def measure(site: Site, players: int, results: int) -> None:
    player_ids, cup = await fill(site, players, results)
    print(f"on disk: {bytes_on_disk(site) / results:.0f} bytes a game", flush=True)
    site.start(KLONDIKE_NO_RATE_LIMITS="1")  # or a download would measure its rate limit
    few, many, usual = [await site.person(token=token_of(each)) for each in player_ids[:3]]
    async with site.services() as services:
        await services.players.change(few.id, lambda stored: setattr(stored.conduct, "is_operator", True))
    operator, random = await site.person(token=token_of(few.id)), Random(1)
    await operator.ask("players")  # it waits for the index of names, which an old site has long had
    await asyncio.sleep(10)  # it proves its first deals

    async def report(
        what: str, work: Callable[[], Awaitable[object]], times: int, gap_s: float = 0.01
    ) -> float:
        async with site.bystander() as waits:
            await asyncio.sleep(0.5)
            took = []
            for _ in range(times):
                took.append(await timed(work()))
                await asyncio.sleep(gap_s)
        print(f"{what}: {in_ms(took)}; a bystander's move: {in_ms(waits)}", flush=True)
        return statistics.median(took)

    def page_of(board: str, deepest: int) -> Awaitable[object]:
        return usual.ask("leaderboard", board=board, offset=random.randrange(deepest))

    await report(
        "a rename, with 10,000 games", lambda: many.ask("rename", name=f"N{random.random():.6f}"), 100
    )
    await report("a page among a board's first 1,000", lambda: page_of("fastest", 1000), READS)
    await report("a page anywhere on it", lambda: page_of("fastest", players // 2), READS)
    await report("a page of the ratings", lambda: page_of("rating", 1000), READS)
    await report("a page of a history", lambda: usual.ask("history", player=random.choice(player_ids)), READS)
    await report("the same, with 10,000 games", lambda: many.ask("history"), READS)
    await report("a profile", lambda: usual.ask("profile", player=random.choice(player_ids)), READS)
    await report("the same, with 10,000 games", lambda: many.ask("profile"), READS)
    await report("the statistics of 10,000 games", lambda: many.ask("stats"), 50)
    await report("a search that matches every player", lambda: operator.ask("players", text="meon"), 20)
    await report("one that matches nobody", lambda: operator.ask("players", text="Zelda"), 20)

    async with site.services() as services:

        async def table() -> None:
            await services.store.commit(
                [ops.put(tournament_keys.revision(cup), random.randbytes(4).hex().encode())]
            )
            await usual.ask("tournament", tournament=cup)

        before = loop_cpu_s(site)
        await report(f"the table of {ENTRANTS:,}, worked out anew", table, 10, gap_s=2.1)
        print(f"    with the bystander, {(loop_cpu_s(site) - before) * 100:.0f} ms of the event loop each")

    def csv(person: Person) -> Awaitable[object]:
        url = f"{site.node.url}/api/v1/players/{person.id}/games.csv"
        return asyncio.to_thread(lambda: build_opener(ProxyHandler({})).open(url).read())

    for name, read in (("games.csv", csv), ("my_data", download)):
        short = await report(f"{name} of {FEW:,} games", partial(read, few), 3)
        long = await report(f"{name} of {MANY:,} games", partial(read, many), 3)
        print(f"    {long / short:.1f} times as long")
    if site.redis:
        with redis.from_url(site.redis.url) as client:
            print(f"in Redis for good: {await left_in_redis(client, usual):.0f} bytes a game")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--store", choices=("sqlite", "redis"), default="sqlite", help="redis is with PostgreSQL"
    )
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--results", type=int, default=1_000_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder), arguments.store) as site:
        uvloop.run(measure(site, arguments.players, arguments.results))
