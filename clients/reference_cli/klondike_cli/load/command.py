"""The work of ``klondike loadtest``."""

import asyncio
from functools import partial

from klondike_cli.failure import CommandError
from klondike_cli.load.generator import LoadError, pace, percentile, saturate
from klondike_cli.load.racers import Racer, fill_rooms, open_room
from klondike_client.address import Address

_GRACE_S = 120


async def load_test(address: Address, players: int, moves_per_s: float, seconds: float) -> dict[str, float]:
    try:
        async with asyncio.timeout(seconds + _GRACE_S):
            racers = await fill_rooms(players, partial(open_room, [address.websocket_url]))
            if moves_per_s:
                measured = await pace(racers, moves_per_s, seconds)
            else:
                stop_at = asyncio.get_running_loop().call_later(seconds, _stop, racers)
                measured = await saturate(racers, lambda racer: len(racer.line))
                stop_at.cancel()
            await asyncio.gather(*(racer.ask("leave", "ok") for racer in racers))
    except (LoadError, OSError) as error:
        reason = str(error).rstrip(".") or "it stopped answering"
        raise CommandError(
            f"The load test of {address.http_url} failed: {reason}. Is it up, with --no-rate-limits?"
        ) from None
    for racer in racers:
        racer.wire.close()
    return {
        "players": len(racers),
        "moves": len(measured.waits),
        "moves_per_s": round(len(measured.waits) / measured.seconds),
        "acknowledgement_p50_ms": round(percentile(measured.waits, 50) * 1000, 1),
        "acknowledgement_p99_ms": round(percentile(measured.waits, 99) * 1000, 1),
        "rival_hears_p99_ms": round(percentile(measured.news, 99) * 1000, 1),
        "generator_was_the_limit": measured.generator_was_the_limit,
    }


def _stop(racers: list[Racer]) -> None:
    for racer in racers:
        racer.keep_going_until = 0
