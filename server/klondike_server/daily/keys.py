"""Where dailies are stored."""

from klondike_server.runtime.keys import KeyKind

#: By the daily room's code.
day = KeyKind("day")
#: By draw: a ranking of the days, newest first.
days = KeyKind("days")

ALL = day, days
