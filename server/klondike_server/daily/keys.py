"""Where dailies are stored."""

from klondike_server.runtime.keys import KeyKind

#: By the daily room's code.
day = KeyKind("day")
#: By the code of a day to come.
next_seed = KeyKind("next_seed")
#: By draw: a ranking of the days, newest first.
days = KeyKind("days")

ALL = day, next_seed, days
