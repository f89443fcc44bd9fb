"""Where race rooms are stored, each key by the room's code."""

from klondike_server.runtime.keys import KeyKind, by_name

room = KeyKind("room", by_name)
gate = KeyKind("gate", by_name, exported=False)
chat = KeyKind("chat", by_name)

ALL = room, gate, chat
