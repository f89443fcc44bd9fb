"""The limits on previews."""

from klondike_server.runtime.limits import Limit, Rate
from klondike_words import Text

PREVIEWS = Rate(
    Text("Too many previews for your address."),
    Limit(
        "preview_burst", 200, "Link previews for one address at once. After that, pages get the plain one."
    ),
    Limit("previews_per_minute", 120),
)
