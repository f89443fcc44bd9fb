"""The limits on signing in."""

from klondike_server.runtime.limits import Limit, Rate

SIGN_INS = Rate(
    "sign-ins from your address",
    Limit("sign_in_burst", 200, "Sign-ins begun or finished from one address at once."),
    Limit("sign_ins_per_minute", 30),
)
