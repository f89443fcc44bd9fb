"""Where everything is stored. Keys hold only ids that the server made or checked, never users' text."""

import re
import secrets

from klondike_server.store.ops import key_in, partition_for

#: Present while an import is unfinished.
IMPORTING = key_in("00", "importing")

_ID = re.compile("[0-3][0-9a-f]{19}")


def new_id(partition: str) -> str:
    """Make the id of a player or a game. It begins with its partition, so it finds its own keys."""
    return partition + secrets.token_hex(9)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def _by_id(kind: str, identifier: str) -> str:
    return key_in(identifier[:2], f"{kind}:{identifier}")


def _by_name(kind: str, name: str) -> str:
    return key_in(partition_for(name), f"{kind}:{name}")


def player(player_id: str) -> str:
    return _by_id("player", player_id)


def rooms_of(player_id: str) -> str:
    """A ranking of the rooms where a player may have a seat, newest first."""
    return _by_id("rooms", player_id)


def marker(player_id: str, change: str) -> str:
    return _by_id("marker", f"{player_id}:{change}")


def attempt(player_id: str, code: str) -> str:
    """The id of a player's game in a daily room."""
    return _by_id("attempt", f"{player_id}:{code}")


def entries(player_id: str, board_name: str) -> str:
    return _by_id("entries", f"{player_id}:{board_name}")


def boards_of(player_id: str) -> str:
    return _by_id("boards", player_id)


def kept_games(player_id: str) -> str:
    return _by_id("kept", player_id)


def recent(player_id: str) -> str:
    return _by_id("recent", player_id)


def days_won(player_id: str) -> str:
    return _by_id("won", player_id)


def link(code_hash: str) -> str:
    return _by_name("link", code_hash)


def game(game_id: str) -> str:
    return _by_id("game", game_id)


def moves(game_id: str) -> str:
    return _by_id("moves", game_id)


def progress(game_id: str) -> str:
    return _by_id("progress", game_id)


def review(game_id: str) -> str:
    return _by_id("review", game_id)


def contest(game_id: str) -> str:
    return _by_id("contest", game_id)


def room(code: str) -> str:
    return _by_name("room", code)


def gate(code: str) -> str:
    return _by_name("gate", code)


def news(code: str) -> str:
    return _by_name("news", code)


def chat(code: str) -> str:
    return _by_name("chat", code)


def attempts(code: str) -> str:
    """A ranking of a daily room's games, those in play included."""
    return _by_name("attempts", code)


def ending(code: str, game_id: str) -> str:
    """Present once a daily game's last merit is in that ranking."""
    return key_in(partition_for(code), f"ending:{game_id}")


def day(code: str) -> str:
    return key_in("00", f"day:{code}")


def days(draw: int) -> str:
    return key_in("00", f"days:{draw}")


def board(name: str) -> str:
    """A leaderboard's ranking, and the channel that says when it changes."""
    return _by_name("board", name)


def heartbeat(node_id: str) -> str:
    return _by_name("node", node_id)


def jobs(partition: str) -> str:
    return key_in(partition, "jobs")


def job_failures(partition: str, name: str) -> str:
    return key_in(partition, f"job_failures:{name}")
