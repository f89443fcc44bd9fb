"""The limits on conversations. --no-rate-limits lifts the rates."""

from klondike_server.runtime.limits import Limit, Rate

MESSAGES = Rate(
    "requests",
    Limit("message_burst", 1000, "Requests that a connection may send at once."),
    Limit("messages_per_s", 100, "The rate at which that allowance returns."),
    period_s=1,
)
HEAVY_REQUEST_COST = Limit(
    "heavy_request_cost", 10, "What any request but `move`, `ping` and `step_out` counts as."
)
IDENTITIES = Rate(
    "new players from your address",
    Limit("identity_burst", 200, "New players from one address at once, over all nodes."),
    Limit("identities_per_minute", 10),
)
