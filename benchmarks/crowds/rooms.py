"""Large rooms."""

import asyncio
import time
from random import Random

from benchmarks.crowds.site import Person, Site, in_ms, timed
from klondike_engine import Game, hint
from klondike_server.races.rooms import Rooms
from tests.support.proxy import Proxy

SECONDS = 40
SLOW_LINE = 320_000 // 8


def _lines(seed: str, players: int) -> list[list[str]]:
    """Each follows the hints with slips of their own, so that places keep changing."""
    lines = []
    for number in range(players):
        game, random = Game(seed), Random(number)
        while game.moves < SECONDS:
            game.play((random.random() < 0.85 and hint(game.position).move) or "draw")
        lines.append([move.text for move in game.history])
    return lines


async def _race(
    site: Site, racers: list[Person], spectators: list[Person]
) -> tuple[list[float], list[float]]:
    """Return everyone's bytes a second, and the waits of the first racer."""
    code = (await racers[1].ask("create_room", countdown_s=0))["code"]
    for person in (racers[0], *racers[2:], *spectators):
        await person.ask("join", code=code, spectate=person in spectators)
    await racers[1].ask("start")
    async with site.services() as services:
        race = (await Rooms(services).read(code)).race
    lines = _lines(race.deal.seed if race else "", len(racers))
    await asyncio.gather(*(person.ask("ping") for person in racers + spectators))
    for person in racers + spectators:
        person.wire.received = 0
    began, random = time.perf_counter(), Random(0)

    async def move(person: Person, text: str, after_s: float) -> float:
        await asyncio.sleep(after_s)
        return await timed(person.ask("move", move=text))

    moves = [
        asyncio.gather(
            *(move(person, text, second + random.random() * 0.95) for second, text in enumerate(line))
        )
        for person, line in zip(racers, lines, strict=True)
    ]
    waits = await asyncio.gather(*moves)
    return [each.wire.received / (time.perf_counter() - began) for each in racers + spectators], waits[0]


async def _class_of_40(site: Site, *, changes: bool) -> str:
    site.start()
    async with Proxy(lambda: site.node.port, bytes_per_s=SLOW_LINE) as line:
        racers = [await site.person(line.port, changes=changes), *await site.people(39, changes=changes)]
        rates, waits = await _race(site, racers, [])
    return f"{max(rates) / 1000:.1f} kB/s at most; on 320 kbit/s, a move waits: {in_ms(waits)}"


async def classroom(site: Site) -> str:
    """A room of 40, a move a second each, who ask for changes"""
    return await _class_of_40(site, changes=True)


async def classroom_with_whole_lists(site: Site) -> str:
    """The same with clients that take whole lists"""
    return await _class_of_40(site, changes=False)


async def _final(site: Site, *, changes: bool) -> str:
    site.start()
    rates, _ = await _race(
        site, await site.people(50, changes=changes), await site.people(200, changes=changes)
    )
    return f"{sum(rates) / 1e6:.2f} MB/s in all"


async def final(site: Site) -> str:
    """A room of 50 with 200 spectators, who ask for changes"""
    return await _final(site, changes=True)


async def final_with_whole_lists(site: Site) -> str:
    """The same with clients that take whole lists"""
    return await _final(site, changes=False)


SHAPES = classroom, classroom_with_whole_lists, final, final_with_whole_lists
