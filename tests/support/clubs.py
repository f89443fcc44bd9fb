"""Clubs and tournaments, for tests."""

from tests.support.wire import eventually


async def found_club(world, *names, **fields):
    """Return a club's id and its members. The first owns it, and the others are on a far node."""
    owner = await world.player(names[0])
    made = await owner.ask("create_club", name="The Office", **fields)
    members = [await world.player(name, await world.far_node()) for name in names[1:]]
    for member in members:
        world.clock.advance(0.001)
        await member.ask("join_club", invite=made["invite"])
    return made["club"]["id"], owner, *members


async def schedule(world, organiser, *entrants, in_s=60, **fields):
    starts_at = world.clock.now() + in_s * 1000
    made = await organiser.ask("create_tournament", **{"name": "Friday", "starts_at": starts_at, **fields})
    for entrant in entrants:
        await entrant.ask("join_tournament", tournament=made["tournament"]["id"])
    return made["tournament"]["id"]


async def page_when(wire, tournament, condition):
    async def page():
        found = await wire.ask("tournament", tournament=tournament)
        return condition(found) and found

    return await eventually(page)


async def open_deal(world, tournament, number, *entrants):
    """Move the clock to a deal's start, and wait for the entrants' cards."""
    timetable = (await entrants[0].ask("tournament", tournament=tournament))["tournament"]["timetable"]
    world.clock.set(timetable[number - 1]["opens_at"])
    for entrant in entrants:
        entrant.game = (await entrant.event("dealt", lambda event: event["race"] == number))["game"]


async def give_up(wire):
    """With a move, so that the game counts."""
    await wire.ask("move", move="draw")
    await wire.ask("resign")


def points(page):
    return [(row["player"]["name"], row["place"], row["points"]) for row in page["standings"]]
