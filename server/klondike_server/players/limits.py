"""The limits on what proves who a player is."""

from klondike_server.runtime.limits import Limit, Rate
from klondike_words import Text

DEVICES_PER_PLAYER = Limit(
    "devices_per_player", 20, "Tokens of one player. A further one signs out the device unused for longest."
)
WRONG_KEYS = Rate(
    Text("Too many wrong recovery keys from your address."),
    Limit("wrong_key_burst", 30, "Wrong recovery keys from one address at once."),
    Limit("wrong_keys_per_minute", 5),
)
