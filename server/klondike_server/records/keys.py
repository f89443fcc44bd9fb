"""Where results, ratings and leaderboards are stored."""

from klondike_server.runtime.keys import KeyKind, by_id, by_name

#: A leaderboard's ranking, and the channel that says when it changes.
leaderboard = KeyKind("board", by_name)
#: By player and leaderboard: a ranking of all their entries for it.
entries = KeyKind("entries", by_id)
#: By player: the leaderboards for which they have entries.
leaderboards_of = KeyKind("boards", by_id)
#: By player: their games that never expire.
kept_games = KeyKind("kept", by_id)
#: By player: their other games, ranked by when they were listed.
passing_games = KeyKind("passing", by_id)
#: By player: a log of their latest games.
recent = KeyKind("recent", by_id)
#: By player: the games that make up their streaks, ranked by date.
days_won = KeyKind("won", by_id)
#: By player: their wins that are struck, and so left out of their count.
struck_wins = KeyKind("struck", by_id)
#: By the id of one of its games: a race's duels.
rated_race = KeyKind("duels", by_id)
#: By player and race: the duels that are in their rating.
booked = KeyKind("booked", by_id)
#: By player and draw: a ranking of those races, newest first.
rating_history = KeyKind("ratings", by_id)
#: By player and draw: what they have gained from each rival.
balances = KeyKind("balances", by_id)
#: A race that the first release had not finished rating.
released_contest = KeyKind("contest", by_id)

ALL = (
    leaderboard,
    entries,
    leaderboards_of,
    kept_games,
    passing_games,
    recent,
    days_won,
    struck_wins,
    rated_race,
    booked,
    rating_history,
    balances,
    released_contest,
)
