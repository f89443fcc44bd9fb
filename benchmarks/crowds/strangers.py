"""People who come alone."""

import asyncio
import random
import time

from benchmarks.crowds.site import Person, Site, in_ms, loop_cpu_s


async def quick_match(site: Site) -> str:
    """2,000 people ask for a quick race within ten seconds, on two nodes"""
    crowd, chance = await site.crowd_on_two_nodes(2000), random.Random(1)

    async def race_now(person: Person) -> float:
        await asyncio.sleep(chance.uniform(0, 10))
        asked, dealt = time.perf_counter(), person.next("dealt")
        await person.ask("quick_match", draw=chance.choice((1, 3)))
        async with asyncio.timeout(90):
            await dealt
        return time.perf_counter() - asked

    waits = await asyncio.gather(*map(race_now, crowd))
    await asyncio.sleep(10)
    games = [len((await person.ask("games"))["games"]) for person in crowd]
    once = sum(person.events["dealt"] == count == 1 for person, count in zip(crowd, games, strict=True))
    late = sum(wait > 15 for wait in waits)
    return f"{once} dealt exactly once, {late} after over 15 s; waits: {in_ms(waits)}"


async def home_page(site: Site) -> str:
    """500 visitors watch the home page, beside 10 listed rooms and then 1,000"""
    site.start()
    visitors, hosts, report = await site.people(500), list[Person](), []
    player = await site.person()
    for rooms in (10, 1000):
        hosts += await site.people(rooms - len(hosts))
        for host in hosts:
            await host.ask("create_room")
            await host.ask("list_room", name="Come in")
        costs = []
        for watch in (False, True):
            await asyncio.gather(*(visitor.ask("live", watch=watch) for visitor in visitors))
            await asyncio.sleep(3)
            before = loop_cpu_s(site)
            for _ in range(5):  # the count of those playing changes every second
                await asyncio.gather(player.deal_solo(seed="42"), asyncio.sleep(1))
                await asyncio.gather(player.ask("resign"), asyncio.sleep(1))
            costs.append(loop_cpu_s(site) - before)
        report.append(
            f"{rooms} rooms: {(costs[1] - costs[0]) / 10 / len(visitors) * 1e6:.0f} µs a visitor a second"
        )
    return "; ".join(report)


SHAPES = quick_match, home_page
