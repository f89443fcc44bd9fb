"""Where streams are stored."""

from klondike_server.runtime.keys import KeyKind, by_name

#: By a stream's key: the code of its room, and when its expiry was last put off.
stream = KeyKind("stream", by_name)
#: And the reverse.
stream_of = KeyKind("stream_of", by_name)

ALL = stream, stream_of
