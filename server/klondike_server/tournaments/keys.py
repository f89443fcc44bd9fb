"""Where tournaments are stored, most by the tournament's id."""

from klondike_server.runtime.keys import KeyKind, by_id, by_name

tournament = KeyKind("tournament", by_name)
#: A ranking of those who are signed up, by when.
entrants = KeyKind("entrants", by_name)
#: In a match: each player, ranked by the index of the side that they play for.
sides = KeyKind("sides", by_name)
#: And by deal, until it is settled: rankings of the players who were dealt it, and of those whose games may
#: still be in play. Their entries are written before the game is.
dealt = KeyKind("dealt", by_name)
playing = KeyKind("playing", by_name)
#: It changes with whatever the table is made of.
revision = KeyKind("revision", by_name)
#: By player: a ranking of those that they organise or have entered. Unfinished ones come first.
tournaments_of = KeyKind("tournaments_of", by_id)
#: By club: a ranking of its tournaments, latest first.
of_club = KeyKind("club_tournaments", by_name)
#: A ranking of those that are in the public list, soonest first.
listed = KeyKind("listed_tournaments")

ALL = listed, tournament, entrants, sides, dealt, playing, revision, tournaments_of, of_club
