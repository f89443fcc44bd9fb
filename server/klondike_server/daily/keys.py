"""Where dailies are stored."""

from klondike_server.runtime.keys import KeyKind, by_id, by_name

#: By the daily room's code.
day = KeyKind("day")
#: By the code of a day to come.
next_seed = KeyKind("next_seed")
#: By draw: a ranking of the days, newest first.
days = KeyKind("days")
#: By player and code: the id of their game there.
attempt = KeyKind("attempt", by_id)
#: By code: a ranking of the room's games, those in play included.
attempts = KeyKind("attempts", by_name)
#: By game, in the partition of that ranking: the game's last merit is in it.
ending = KeyKind("ending")

ALL = day, next_seed, days, attempt, attempts, ending


def ending_in(code: str, game_id: str) -> str:
    return ending.at(by_name(code), game_id)
