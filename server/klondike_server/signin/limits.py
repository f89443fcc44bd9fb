"""The limits on signing in."""

from klondike_server.runtime.limits import Limit, Rate
from klondike_words import Text

SIGN_INS = Rate(
    Text("Too many sign-ins from your address."),
    Limit("sign_in_burst", 200, "Sign-ins begun or finished from one address at once."),
    Limit("sign_ins_per_minute", 30),
)
