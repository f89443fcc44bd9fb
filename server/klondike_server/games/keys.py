"""Where games are stored, each key by the game's id."""

from klondike_server.runtime.keys import KeyKind, by_id

game = KeyKind("game", by_id)
progress = KeyKind("progress", by_id)
moves = KeyKind("moves", by_id)
review = KeyKind("review", by_id)

ALL = game, progress, moves, review


def of_game(game_id: str) -> list[str]:
    return [kind(game_id) for kind in ALL]
