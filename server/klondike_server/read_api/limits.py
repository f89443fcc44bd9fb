"""The limits of the read API."""

from klondike_server.runtime.limits import Limit, Rate
from klondike_words import Text

READS = Rate(
    Text("Too many reads from your address."),
    Limit(
        "http_burst", 300, "Reads of the HTTP API from one address at once. A long download waits its turn."
    ),
    Limit("http_reads_per_minute", 600),
)
