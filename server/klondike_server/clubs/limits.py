"""The limits of clubs."""

from klondike_server.runtime.limits import Limit, Rate
from klondike_words import Text

CLUBS_PER_PLAYER = Limit("clubs_per_player", 20, "Clubs of which one player is a member.")
MEMBERS = Limit("members_per_club", 2000, "Members of a club.")
ADMINS = Limit("admins_per_club", 20, "Its admins.")
BANS = Limit("bans_per_club", 200, "Its bans. A new one ends the oldest.")
FOUNDINGS = Rate(
    Text("Too many new clubs."),
    Limit("club_burst", 10, "Clubs that a player may found at once."),
    Limit("clubs_per_day", 10),
    period_s=86_400,
)

ALL = CLUBS_PER_PLAYER, MEMBERS, ADMINS, BANS
