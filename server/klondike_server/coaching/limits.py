"""The limits on searches that a player asks for."""

from klondike_server.runtime.limits import Limit, Rate
from klondike_words import Text

REVIEWS = Rate(
    Text("Too many reviews."),
    Limit("review_burst", 10, "Reviews for a player at once."),
    Limit("reviews_per_minute", 4),
)
PARS = Rate(
    Text("Too many pars."), Limit("par_burst", 30, "Pars for a player at once."), Limit("pars_per_minute", 20)
)
