"""The limits of tournaments."""

from klondike_server.runtime.limits import Limit, Rate
from klondike_words import Text

ENTRANTS = Limit("entrants_per_tournament", 5000, "Players signed up for a tournament.")
UNFINISHED = Limit(
    "tournaments_per_player", 20, "Unfinished tournaments that a player organises or has entered."
)
DISQUALIFIED = Limit("disqualified_per_tournament", 200, "Players disqualified from a tournament.")
RULINGS = Limit(
    "rulings_per_tournament", 100, "Times that an organiser starts, pauses, ends or voids in one."
)
SIDES = Limit("clubs_per_match", 32, "Clubs that are entered in a match of club against club.")
EMPTY_EDITIONS = Limit(
    "empty_editions", 10, "A league stops after so many tournaments in a row that nobody entered."
)
SCHEDULINGS = Rate(
    Text("Too many new tournaments and changes to them."),
    Limit("tournament_burst", 30, "Tournaments that a player may create or edit at once."),
    Limit("tournaments_per_day", 30),
    period_s=86_400,
)

ALL = ENTRANTS, UNFINISHED, DISQUALIFIED, RULINGS, SIDES, EMPTY_EDITIONS
