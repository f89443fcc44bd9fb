"""Where players are stored."""

from klondike_server.runtime.keys import KeyKind, by_id, by_name

player = KeyKind("player", by_id)
#: A ranking of the rooms where a player may have a seat, newest first. It expires with its player.
rooms_of = KeyKind("rooms", by_id)
#: A ranking of the rooms that may show a player's name, oldest first. It expires likewise.
named_in = KeyKind("named_in", by_id)
#: By player and change: that change has been made.
marker = KeyKind("marker", by_id)
#: By the hash of a link code.
link = KeyKind("link", by_name)
#: By the hash of a recovery key: its player's id.
recovery = KeyKind("recovery", by_name)
#: Each partition's log of recent notices, and the channel that says when it grows.
notices = KeyKind("notices", exported=False)
#: The id of the last of them, which is cheaper to poll.
last_notice = KeyKind("last_notice", exported=False)

ALL = player, rooms_of, named_in, marker, link, recovery, notices, last_notice
