"""The limits on webhooks."""

from klondike_server.runtime.limits import Limit, Rate
from klondike_words import Text

PER_CLUB = Limit("webhooks_per_club", 3, "Webhooks of a club.")
WAITING = Limit("webhook_backlog", 20, "Posts that wait for one webhook. Newer ones are dropped.")
CHANGES = Rate(
    Text("Too many webhooks and trial posts."),
    Limit("webhook_burst", 10, "Webhooks that a player may add or try at once."),
    Limit("webhooks_per_hour", 20),
    period_s=3600,
)
