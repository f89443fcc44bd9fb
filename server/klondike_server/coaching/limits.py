"""The limits on searches that a player asks for."""

from klondike_server.runtime.limits import Limit, Rate

REVIEWS = Rate(
    "reviews", Limit("review_burst", 10, "Reviews for a player at once."), Limit("reviews_per_minute", 4)
)
PARS = Rate("pars", Limit("par_burst", 30, "Pars for a player at once."), Limit("pars_per_minute", 20))
