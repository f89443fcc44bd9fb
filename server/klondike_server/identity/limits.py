"""The limits on changing who one is."""

from klondike_server.runtime.limits import Limit, Rate
from klondike_words import Text

CHANGES = Rate(
    Text("Too many changes to your player."),
    Limit("player_change_burst", 40, "A player's renames, recovery keys and changes to devices at once."),
    Limit("player_changes_per_minute", 10),
)
DATA_PAGE_BYTES = Limit(
    "data_page_bytes", 50_000, "A page of `my_data` ends with the item that reaches this."
)
BROWSER_CALLS = Rate(
    Text("Too many requests from your address."),
    Limit(
        "browser_call_burst",
        1000,
        "The page's calls to `/browser/` from one address at once. A QR code is 10.",
    ),
    Limit("browser_calls_per_minute", 600),
)
