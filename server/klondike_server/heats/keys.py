"""Where heats are stored. The games lie with their players, and the rest with the heat's room."""

from klondike_server.runtime.keys import KeyKind, by_id, by_name

#: By player and heat: the id of their game there.
attempt = KeyKind("attempt", by_id)
#: By heat: a ranking of its games, those in play included.
attempts = KeyKind("attempts")
#: By game: its last sort key is in that ranking.
ending = KeyKind("ending")

ALL = attempt, attempts, ending


def ending_in(code: str, game_id: str) -> str:
    return ending.at(by_name(code), game_id)


def attempts_in(code: str, heat: str) -> str:
    return attempts.at(by_name(code), heat)
