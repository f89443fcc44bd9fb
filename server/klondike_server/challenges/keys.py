"""Where challenges are stored."""

from klondike_server.runtime.keys import KeyKind, by_id, by_name

challenge = KeyKind("challenge", by_name)
#: By player: a ranking of their challenges by when they close, latest first.
challenges_of = KeyKind("challenges_of", by_id)

ALL = challenge, challenges_of
