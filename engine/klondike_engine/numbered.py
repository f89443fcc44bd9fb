"""The deals that Klondike-Solver and KSolve know by a number. Their files write one as `Game: 1234`."""

from collections.abc import Iterator
from ctypes import c_int32
from itertools import islice

from klondike_engine.cards import Card

_UNSHUFFLED = [rank + suit for suit in "CDSH" for rank in "A23456789TJQK"]
_SWAPS = 269


def _numbers(seed: int) -> Iterator[int]:
    """Their generator has three signed words of 32 bits, and is seeded a second time after 50 steps."""
    value, mix, twist = seed, 51651237, 895213268
    for step in range(1000 + 2 * _SWAPS):
        if step == 50:
            value = c_int32(0x9417B3AF ^ seed ^ (seed >> 15)).value
        stirred = (twist - mix) ^ twist ^ value ^ mix
        mix ^= twist ^ value
        value = c_int32(value ^ (twist - mix)).value
        twist = c_int32(twist ^ value ^ stirred).value
        value = c_int32(value ^ (twist << 7) ^ (mix >> 16) ^ (stirred << 8)).value
        yield value & 0x7FFFFFFF


def numbered_deck(number: int) -> list[Card]:
    cards = list(_UNSHUFFLED)
    places = [each % len(cards) for each in islice(_numbers(number), 1000, None)]
    for one, other in zip(places[::2], places[1::2], strict=True):
        cards[one], cards[other] = cards[other], cards[one]
    return cards
