"""Where race rooms are stored, each key but one by the room's code."""

from klondike_server.runtime.keys import KeyKind, by_id, by_name

room = KeyKind("room", by_name)
gate = KeyKind("gate", by_name, exported=False)
chat = KeyKind("chat", by_name)
#: Changes with the chat, since a commit cannot expect a log.
chat_version = KeyKind("chat_version", by_name)
#: By the id of one of its games: how a race of two or more ended.
outcome = KeyKind("outcome", by_id)
#: By player: their record against each rival.
rivalries = KeyKind("rivalries", by_id)
#: By code and number: a race that has ended.
past_race = KeyKind("past_race", by_name)

ALL = room, gate, chat, chat_version, outcome, rivalries, past_race
