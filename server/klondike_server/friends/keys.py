"""Where friends are stored, by player."""

from klondike_server.runtime.keys import KeyKind, by_id

contacts = KeyKind("contacts", by_id)
#: A ranking of the nodes that the player is connected to.
online = KeyKind("online", by_id, exported=False)

ALL = contacts, online
