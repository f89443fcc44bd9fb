"""A large tournament."""

import asyncio
import random
import time

from benchmarks.crowds.site import Person, Site, in_ms, timed

_PLAYERS, _DEALS, _DEAL_S, _TABLE_WATCHERS = 2000, 3, 20, 100


async def tournament(site: Site) -> str:
    """2,000 players on two nodes play three deals, at a move a second each, and 100 watch the table"""
    crowd, chance = await site.crowd_on_two_nodes(_PLAYERS + _TABLE_WATCHERS), random.Random(1)
    players, watchers = crowd[:_PLAYERS], crowd[_PLAYERS:]
    terms = {"name": "Open", "deals": _DEALS, "time_limit_s": _DEAL_S}
    made = await crowd[0].ask("create_tournament", starts_at=int(time.time() + 25) * 1000, **terms)
    code, timetable = made["tournament"]["id"], made["tournament"]["timetable"]
    for first in range(0, _PLAYERS, 50):
        await asyncio.gather(
            *(each.ask("join_tournament", tournament=code) for each in players[first : first + 50])
        )
    for watcher in watchers:
        await watcher.ask("tournament", tournament=code, limit=20, watch=True)
    delays: list[list[float]] = [[] for _ in timetable]
    waits: list[float] = []

    async def play(person: Person) -> None:
        for deal, delays_of_deal in zip(timetable, delays, strict=True):
            await person.next("dealt")
            delays_of_deal.append(time.time() - deal["opens_at"] / 1000)
            # One in ten gives up midway, so that the table changes all the time.
            gives_up = chance.random() < 0.1
            until = deal["ends_at"] / 1000 - (chance.uniform(2, _DEAL_S - 4) if gives_up else 1)
            await asyncio.sleep(chance.uniform(1, 2))
            while time.time() < until:
                waits.append(await timed(person.ask("move", move="draw")))
                await asyncio.sleep(min(chance.uniform(0.5, 1.5), max(until - time.time(), 0)))
            if gives_up:
                await person.ask("resign")

    await asyncio.gather(*map(play, players))
    while (page := await watchers[0].next("tournament"))["tournament"]["phase"] != "finished":
        pass
    settled_s = time.time() - timetable[-1]["ends_at"] / 1000
    scored = sum(all(row["results"]) for row in page["standings"])
    dealt = ", ".join(f"{max(each):.2f}" for each in delays)
    return (
        f"the last is dealt after {dealt} s; a move waits: {in_ms(waits)}; the table of {page['total']} "
        f"is final after {settled_s:.1f} s, with every result for {scored} of its first 20"
    )


SHAPES = (tournament,)
