"""Where logins are stored."""

from klondike_server.runtime.keys import KeyKind, by_id, by_name

#: By a login's hash: the claim of its one player.
login = KeyKind("login", by_name)
#: By player: their logins, for a deletion to find.
logins_of = KeyKind("logins", by_id)
#: By the hash of its state: a sign-in that waits for its browser to come back.
pending = KeyKind("signing_in", by_name, exported=False)

ALL = login, logins_of, pending
