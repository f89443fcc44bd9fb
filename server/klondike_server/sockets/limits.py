"""The limits on conversations. --no-rate-limits lifts the rates."""

from klondike_server.runtime.limits import Limit, Rate
from klondike_words import Text

MESSAGES = Rate(
    Text("Too many requests."),
    Limit("message_burst", 1000, "Requests that a connection may send at once."),
    Limit("messages_per_s", 100, "The rate at which that allowance returns."),
    period_s=1,
)
IDENTITIES = Rate(
    Text("Too many new players from your address."),
    Limit("identity_burst", 200, "New players from one address at once, over all nodes."),
    Limit("identities_per_minute", 10),
)
FOLLOWS = Limit("follows_per_connection", 20, "Requests that one connection follows.")
