"""The limits of friends."""

from klondike_server.runtime.limits import Limit, Rate
from klondike_words import Text

FRIENDS = Limit("friends_per_player", 200, "Players whom one has added.")
BLOCKS = Limit("blocks_per_player", 500, "Players whom one has blocked.")
REQUESTS = Rate(
    Text("Too many friend requests."),
    Limit("friend_request_burst", 60, "Players whom one may add at once."),
    Limit("friend_requests_per_day", 60),
    period_s=86_400,
)
INVITATIONS = Rate(
    Text("Too many invitations."),
    Limit("friend_invitation_burst", 50, "Friends whom one may invite into rooms at once."),
    Limit("friend_invitations_per_minute", 5),
    period_s=60,
)
