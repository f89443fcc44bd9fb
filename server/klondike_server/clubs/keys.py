"""Where clubs are stored, most by the club's id."""

from klondike_server.runtime.keys import KeyKind, by_id, by_name

club = KeyKind("club", by_name)
#: A ranking of its members, by when they joined.
members = KeyKind("members", by_name)
#: By player: the clubs of which they may be a member. An entry is written first, and checked when read.
clubs_of = KeyKind("clubs_of", by_id)
#: A ranking of the open clubs, largest first.
open_clubs = KeyKind("open_clubs")

ALL = club, members, clubs_of, open_clubs
