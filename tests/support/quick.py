"""Quick races, for tests."""

from klondike_server.matchmaking.limits import LONGEST_WAIT_S


async def seated(wire):
    """Return the room that a player who waits is brought into."""
    return (await wire.event("room", lambda event: event["room"]["phase"] == "countdown"))["room"]


async def quick_race(world, *wires, draw=1):
    """Queue players, let the wait and the countdown pass, and return their room."""
    for wire in wires:
        wire.events.clear()
        await wire.ask("quick_match", draw=draw)
    world.clock.advance(LONGEST_WAIT_S)
    rooms = [await seated(wire) for wire in wires]
    world.clock.advance(3)
    for wire in wires:
        wire.game = (await wire.event("dealt"))["game"]
    assert len({room["code"] for room in rooms}) == 1
    return rooms[0]
