"""Where players are stored."""

from klondike_server.runtime.keys import KeyKind, by_id, by_name

player = KeyKind("player", by_id)
#: A ranking of the rooms where a player may have a seat, newest first. It expires with its player.
rooms_of = KeyKind("rooms", by_id)
#: A ranking of the rooms that may show a player's name, oldest first. It expires likewise.
named_in = KeyKind("named_in", by_id)
inbox = KeyKind("inbox", by_id)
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
#: Each partition's ranking of the players whose names have changed since the search index took them.
unindexed = KeyKind("unindexed", exported=False)
#: By its code, and a ranking of them all, newest first.
invitation = KeyKind("invitation")
invitations = KeyKind("invitations")
#: The key under which addresses are hashed. The next four expire.
hash_key = KeyKind("hash_key", exported=False)
#: By player: the hash of the address that they lately came from.
came_from = KeyKind("came_from", by_id, exported=False)
#: By such a hash: a banned player who came from there.
banned_from = KeyKind("banned_from", by_name, exported=False)
#: By a new player who came from there too: that banned player, and when. And a ranking of them, newest first.
arrival = KeyKind("arrival", exported=False)
arrivals = KeyKind("arrivals", exported=False)

_OF_THE_DOOR = invitation, invitations, hash_key, came_from, banned_from, arrival, arrivals
ALL = (
    *_OF_THE_DOOR,
    inbox,
    unindexed,
    player,
    rooms_of,
    named_in,
    marker,
    link,
    recovery,
    notices,
    last_notice,
)
