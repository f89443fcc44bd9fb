"""Clubs."""

from klondike_protocol import requests
from klondike_server.clubs import keys, limits
from klondike_server.clubs.clubs import Clubs
from klondike_server.clubs.handlers import ClubHandlers
from klondike_server.clubs.rooms import ClubRooms
from klondike_server.play.limits import DEALS
from klondike_server.races.parts import Races
from klondike_server.races.past_races import CLUB_RACE
from klondike_server.wiring.feature import Feature, Route
from klondike_server.wiring.senders import PLAYER, Sender
from klondike_server.wiring.services import Services

# These depend on the club that a request names, so its handler checks them.
VIEWER = Sender("a member, or anyone if the club is open")
MEMBER = Sender("a member")
ADMIN = Sender("the club's owner or an admin")
OWNER = Sender("the club's owner")


def declare(services: Services, clubs: Clubs, races: Races) -> Feature:
    rooms = ClubRooms(services, clubs, races)
    handlers = ClubHandlers(services, clubs, rooms)
    clubs.on_deletion.append(rooms.forget_club)
    return Feature(
        offers=["clubs"],
        routes=[
            Route(requests.CreateClub, handlers.create, PLAYER, limits.FOUNDINGS),
            Route(requests.JoinClub, handlers.join, PLAYER, DEALS),
            Route(requests.AskClubs, handlers.clubs, PLAYER),
            Route(requests.AskClub, handlers.club, Sender(f"{VIEWER.description} or they are invited")),
            Route(requests.AskMembers, handlers.members, VIEWER),
            Route(requests.AskClubRaces, rooms.races, VIEWER),
            Route(requests.EnterClubRoom, rooms.enter, MEMBER, DEALS),
            Route(requests.LeaveClub, handlers.leave, MEMBER),
            Route(requests.EditClub, handlers.edit, ADMIN, DEALS),
            Route(requests.SetRole, handlers.set_role, ADMIN),
            Route(requests.DeleteClub, handlers.delete, OWNER),
        ],
        jobs={"club": clubs.follow, CLUB_RACE: rooms.note_race},
        every_heartbeat=[rooms.check_doors],
        keys=keys.ALL,
        limits=limits.ALL,
        membership_of=clubs.membership_of,
        on_deletion=clubs.forget,
        data={"clubs": clubs.data_of},
    )
