"""What a player can type, in either terminal client."""

from collections.abc import Awaitable, Callable
from typing import Any

from klondike_cli import learning
from klondike_client import Client, Message

HELP = [
    ("draw, d", "turn the stock"),
    ("7H t3, AS f, 7H", "move a card to a column, its foundation or the best place"),
    ("undo, redo, restart", "take back a move, make it again, or take back all"),
    ("finish", "play the game out, once the win is proven"),
    ("hint, review", "ask for a good move; afterwards, for the one that lost"),
    ("par, retry 40", "afterwards: see a short win; play on from move 40"),
    ("ready, unready", "tell the host; also sit out, sit in"),
    ("say TEXT", "chat"),
    ("watch NAME", "see a rival's board, once your own game is over"),
    ("name NAME", "change your name"),
    ("mute, report NAME", "also unmute; a report is of their last message, or name"),
    ("start, end", "host: start a race or a rematch; end one"),
    ("set draw 3", "host: also passes, undo, scoring, difficulty, hints,"),
    ("", "seed, deck, countdown, limit, grace, players, series"),
    ("computer LEVEL", "host: seat an easy, medium or hard opponent"),
    ("remove NAME", "host: also readmit, host NAME, lock, unlock, free"),
    ("list NAME, unlist", "host: show the room on the home page, or stop"),
    ("race", "race now, against whoever is waiting"),
    ("new, pause, resume", "alone in a room: a fresh deal; stop an unranked clock"),
    ("resign, leave", "give up the game, or the seat too"),
    ("quit", "stop; your seat and game wait for you"),
]

_HINT_COSTS = "A hint makes this game unranked. To take it, press h again or type: hint anyway"

_QUESTIONS = {"end": "That ends the race for everyone.", "remove": "They stay out until you readmit."}
_SHORT_MOVES = {"d": "draw", "u": "undo"}
_PLAIN_REQUESTS = {
    "start": "start",
    "new": "new_deal",
    "end": "end_race",
    "ready": "ready",
    "lock": "lock_room",
    "readmit": "readmit",
    "free": "free_seats",
}
_DEEDS: dict[str, Callable[[Client, str], Awaitable[object]]] = {
    "resign": lambda client, _: client.resign(),
    "race": lambda client, _: client.quick_match(client.room.rules.draw if client.room else 1),
    "leave": lambda client, _: client.leave(),
    "retry": learning.try_again,
}
_SWITCHES: dict[str, tuple[str, dict[str, Any]]] = {
    "unready": ("ready", {"ready": False}),
    "pause": ("pause", {}),
    "resume": ("pause", {"paused": False}),
    "unlock": ("lock_room", {"locked": False}),
    "unlist": ("list_room", {"name": None}),
}
_ABOUT_A_PLAYER = {"remove": "remove_player", "host": "make_host", "watch": "watch"}
_RULES = ("draw", "passes", "undo", "scoring")
_SETTINGS = {
    "countdown": "countdown_s",
    "limit": "time_limit_s",
    "grace": "finish_grace_s",
    "players": "max_players",
}
_WORDS = {"on": True, "off": False, "yes": True, "no": False, "none": None}


class Said(Message):
    """The terminal's own answer, where the server's would show nothing."""

    message: str
    #: Whether the same key, pressed again, answers it.
    is_question: bool = False


async def obey(client: Client, line: str, *, is_script: bool = False) -> Message | None:
    """Carry out a line, and return any reply to show. A script waits for deals, and is asked nothing."""
    word, _, rest = line.strip().partition(" ")
    word, rest = word.lower(), rest.strip()
    if word in _QUESTIONS:
        rest, is_sure = rest.removesuffix("anyway").strip(), rest.endswith("anyway") or is_script
        if not is_sure and client.room and client.room.host == client.player.id:
            again = " ".join(filter(None, (word, rest, "anyway")))
            return Said(type="said", message=f"{_QUESTIONS[word]} To go on, type: {again}")
    if word in _PLAIN_REQUESTS:
        await client.request(_PLAIN_REQUESTS[word])
        if is_script and word in ("start", "new"):
            await client.request("ping")
            await client.dealt()
    elif word in _DEEDS:
        await _DEEDS[word](client, rest)
    elif word == "par":
        return Said(type="said", message=await learning.par_and_win(client, waits=is_script))
    elif word == "hint" and _costs_ranking(client) and rest.lower() != "anyway" and not is_script:
        return Said(type="said", message=_HINT_COSTS, is_question=True)
    elif word == "report":
        await client.request("report", **_subject(client, player_named(client, rest)))
        return Said(type="said", message="Reported to the moderators.")
    elif request := _request_for(client, word, rest):
        return await client.request(request[0], **request[1])
    else:
        if is_script and client.game is None and not _is_own_to_start(client):
            await client.dealt()
        return await client.move(_move_meant(client, line))
    return None


def _move_meant(client: Client, line: str) -> str:
    if line.strip().lower() != "redo":
        return _SHORT_MOVES.get(line.strip().lower(), line[:40])
    if not (client.game and client.game.redo):
        raise ValueError("There is no move to redo.")
    return client.game.redo


def _request_for(client: Client, word: str, rest: str) -> tuple[str, dict[str, Any]] | None:
    match word:
        case _ if word in _SWITCHES:
            return _SWITCHES[word]
        case "sit":
            return "sit_out", {"sitting_out": rest.lower() != "in"}
        case "set":
            return "configure", _setting(rest)
        case "remove" | "host" | "watch":
            return _ABOUT_A_PLAYER[word], {"player": player_named(client, rest)}
        case "say":
            return "chat", {"text": rest}
        case "name":
            return "rename", {"name": rest}
        case "list":
            return "list_room", {"name": rest}
        case "computer":
            return "add_computer", {"level": rest or "medium"}
        case "mute" | "unmute":
            return "mute", {"player": player_named(client, rest), "muted": word == "mute"}
        case "hint":
            return "hint", {}
        case "review":
            return "review", {"game": rest or (client.game.id if client.game else "")}
    return None


def _is_own_to_start(client: Client) -> bool:
    room = client.room
    if room is None or room.phase == "countdown" or (room.deals and not room.own_time):
        return False
    return room.host in (None, client.player.id)


def _costs_ranking(client: Client) -> bool:
    room, game = client.room, client.game
    return bool(room and room.ranked and room.hints and game and game.status == "playing")


def _subject(client: Client, player_id: str) -> dict[str, str | None]:
    said = [line.line for line in client.chat if line.player.id == player_id]
    return {"line": said[-1]} if said else {"player": player_id}


def _setting(text: str) -> dict[str, Any]:
    name, _, written = text.partition(" ")
    if not written:
        raise ValueError("Write set, a setting and its value, such as: set draw 3")
    value = (
        written
        if name in ("seed", "deck")
        else int(written)
        if written.isdecimal()
        else _WORDS.get(written, written)
    )
    return {"rules": {name: value}} if name in _RULES else {_SETTINGS.get(name, name): value}


def player_named(client: Client, name: str) -> str:
    if not name:
        raise ValueError("Give the name of a player in this room.")
    seats = client.room.seats if client.room else None
    for player in [seat.player for seat in seats or ()] + [row.player for row in client.standings]:
        if player.name.casefold() == name.casefold():
            return player.id
    raise ValueError(f"Nobody here is called {name!r}.")
