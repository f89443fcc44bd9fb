"""Where race rooms are stored, each key by the room's code."""

from klondike_server.runtime.keys import KeyKind, by_name

room = KeyKind("room", by_name)
gate = KeyKind("gate", by_name, exported=False)
chat = KeyKind("chat", by_name)
#: Changes with the chat, since a commit cannot expect a log.
chat_version = KeyKind("chat_version", by_name)
#: By code and number: a race that has ended, on its way to the database.
ended_race = KeyKind("ended_race", by_name)

ALL = room, gate, chat, chat_version, ended_race
