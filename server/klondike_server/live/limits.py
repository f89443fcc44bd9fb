"""The limits of the live overview."""

from klondike_server.runtime.limits import Limit

ROOMS_SHOWN = Limit("rooms_shown", 8, "Open rooms, and races, in `live`.")
