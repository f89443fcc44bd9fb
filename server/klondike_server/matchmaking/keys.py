"""Where the queues are stored. All lie in one partition, so a ticket and its place change together."""

from klondike_server.runtime.keys import KeyKind

#: By draw and kind of player: a ranking of those who wait, by when they asked.
queue = KeyKind("queue", exported=False)
#: By player: their place in a queue, or the room that it led to.
ticket = KeyKind("ticket", exported=False)
#: The channel that names the players of each new room.
matched = KeyKind("matched")

ALL = queue, ticket, matched
