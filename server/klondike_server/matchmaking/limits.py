"""The limits of quick match."""

from klondike_server.runtime.limits import Limit

SEATS = Limit("quick_race_seats", 6, "Players in a quick race.")
LONGEST_WAIT_S = Limit("quick_wait_s", 8, "Seconds after which a quick race is made of whoever waits.")
