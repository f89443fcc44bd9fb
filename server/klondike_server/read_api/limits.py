"""The limits of the read API."""

from klondike_server.runtime.limits import Limit, Rate

READS = Rate(
    "reads from your address",
    Limit(
        "http_burst", 300, "Reads of the HTTP API from one address at once. Each page of a CSV file is one."
    ),
    Limit("http_reads_per_minute", 600),
)
CSV_ROWS = Limit("csv_rows", 5000, "Rows in a CSV file. Give an `offset` for the next.")
