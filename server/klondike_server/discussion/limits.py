"""The limits on comments."""

from klondike_server.runtime.limits import Limit, Rate
from klondike_words import Text

COMMENTS = Rate(
    Text("Too many comments."),
    Limit("comment_burst", 5, "Comments that a player may post at once."),
    Limit("comments_per_minute", 2),
)
PER_DAILY = Limit("comments_per_daily", 2000, "Comments on one daily.")
PER_PLAYER_AND_DAILY = Limit("own_comments_per_daily", 20, "One player's comments on one daily.")
PER_PLAYER = Limit("comments_per_player", 2000, "All of one player's comments.")
