"""Where streams are stored."""

from klondike_server.runtime.keys import KeyKind, by_name

#: By a stream's key: the code of its room, and when its expiry was last put off.
stream = KeyKind("stream", by_name)
#: By a room's code: the keys that work, and who made each.
links = KeyKind("stream_links", by_name)

ALL = stream, links
