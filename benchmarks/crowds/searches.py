"""Many who need the workers at once."""

import asyncio
import time
from collections import Counter
from itertools import count

import psutil

from benchmarks.crowds.site import Person, Site, in_ms, timed
from klondike_engine import Game, Rules, hint


async def _start_all(hosts: list[Person]) -> str:
    async def start(host: Person) -> tuple[str, float]:
        began, dealt = time.perf_counter(), host.next("dealt")
        reply = await host.attempt("start")
        if reply["type"] == "ok":
            await dealt
        return reply.get("code", "dealt"), time.perf_counter() - began

    ends = await asyncio.gather(*map(start, hosts))
    untold = sum(wait > 1 and not host.events["waiting"] for host, (_, wait) in zip(hosts, ends, strict=True))
    outcomes, longest = dict(Counter(outcome for outcome, _ in ends)), max(wait for _, wait in ends)
    return f"{outcomes}, the last after {longest:.1f} s; {untold} waited over a second untold"


async def _hard_rooms(site: Site) -> str:
    hosts = await site.people(200)
    for host in hosts:
        await host.ask("create_room", rules={"draw": 3}, difficulty="hard", countdown_s=0)
    return await _start_all(hosts)


async def rush(site: Site) -> str:
    """200 rooms start at once, draw 3, hard"""
    site.start()
    return await _hard_rooms(site)


async def stocked_rush(site: Site) -> str:
    """The same with KLONDIKE_DEAL_STOCK=200"""
    site.start(KLONDIKE_DEAL_STOCK="200")
    began = time.perf_counter()

    def worked_s() -> float:
        return sum(worker.cpu_times().user for worker in psutil.Process(site.node.popen.pid).children())

    # No other process can read a SQLite node's stock. It is full once the workers rest.
    before = None
    while (now := worked_s()) != before:
        before = now
        await asyncio.sleep(3)
    return f"filled in {time.perf_counter() - began:.0f} s; {await _hard_rooms(site)}"


async def pests(site: Site) -> str:
    """Five players configure a new number of passes each second, and five more start hopeless deals"""
    site.start()
    passes = count(1)

    async def pester(person: Person, *, starts: bool) -> None:
        await person.ask("create_room", rules={"draw": 3, "passes": 1}, difficulty="easy")
        while True:
            await (
                person.attempt("start") if starts else person.ask("configure", rules={"passes": next(passes)})
            )
            await asyncio.sleep(1)

    player, pestering, dailies = await site.person(), [], []
    await player.deal_solo()
    report = []
    for label, starts in (("alone", None), ("with the first five", False), ("with all ten", True)):
        for person in await site.people(0 if starts is None else 5):
            pestering.append(asyncio.create_task(pester(person, starts=bool(starts))))
        waits = []
        for _ in range(15):
            await asyncio.sleep(1)
            waits.append(await timed(player.ask("new_deal")))
            dailies.append(await timed(player.ask("daily", draw=3)))
        report.append(f"new_deal {label}: {in_ms(waits)}")
    if any(task.done() for task in pestering):
        raise RuntimeError("A pest was refused, so the load was less than it says.")
    return "; ".join([*report, f"daily: {in_ms(dailies)}"])


async def computers(site: Site) -> str:
    """40 rooms start, with a computer each"""
    site.start()
    hosts = await site.people(40)
    for host in hosts:
        await host.ask("create_room", countdown_s=0)
        await host.ask("add_computer")
    return await _start_all(hosts)


async def reviews(site: Site) -> str:
    """30 people open the reviews of lost draw-3 games"""
    site.start()
    people, games = await site.people(30), []
    lost = (game for seed in count() if not (game := _by_hints(f"review-{seed}")).won)
    for person, game in zip(people, lost, strict=False):
        games.append((await person.deal_solo(seed=game.seed, rules={"draw": 3}))["game"]["id"])
        await asyncio.gather(*(person.ask("move", move=move.text) for move in game.history))
        await person.ask("resign")

    async def review(person: Person, game: str) -> tuple[str, float]:
        began, answer = time.perf_counter(), person.next("review")
        await person.ask("review", game=game)
        return (await answer)["verdict"], time.perf_counter() - began

    answers = await asyncio.gather(*map(review, people, games))
    waits = sorted(wait for _, wait in answers)
    untold = sum(
        wait > 1 and not each.events["waiting"] for each, (_, wait) in zip(people, answers, strict=True)
    )
    verdicts = dict(Counter(verdict for verdict, _ in answers))
    return f"{verdicts}; half after {waits[15]:.1f} s, all after {waits[-1]:.0f} s; {untold} waited untold"


def _by_hints(seed: str) -> Game:
    game = Game(seed, Rules(3))
    while not game.won and (move := hint(game.position).move):
        game.play(move)
    return game


SHAPES = rush, stocked_rush, pests, computers, reviews
