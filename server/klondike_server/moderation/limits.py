"""The limits on muting, reporting and moderating."""

from klondike_server.runtime.limits import Limit, Rate
from klondike_words import Text

MUTES_PER_PLAYER = Limit("mutes_per_player", 200, "Players whom one player has muted.")
MUTES = Rate(
    Text("Too many mutes."),
    Limit("mute_burst", 60, "A player's mutes at once."),
    Limit("mutes_per_minute", 20),
)
REPORTS = Rate(
    Text("Too many reports."),
    Limit("report_burst", 10, "A player's reports at once."),
    Limit("reports_per_hour", 10),
    period_s=3600,
)
ACTIONS = Rate(
    Text("Too many actions."),
    Limit("action_burst", 100, "A moderator's actions and undos at once."),
    Limit("actions_per_minute", 60),
)
