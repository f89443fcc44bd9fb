"""Clubs."""

from klondike_protocol import requests
from klondike_server.clubs import keys, limits
from klondike_server.clubs.clubs import Clubs
from klondike_server.clubs.handlers import ClubHandlers
from klondike_server.clubs.rooms import ClubRooms
from klondike_server.clubs.senders import ClubSenders
from klondike_server.play.limits import DEALS
from klondike_server.races.parts import Races
from klondike_server.wiring.feature import Feature, Route
from klondike_server.wiring.senders import PLAYER
from klondike_server.wiring.services import Services


def declare(services: Services, clubs: Clubs, senders: ClubSenders, races: Races) -> Feature:
    rooms = ClubRooms(services, clubs, races)
    handlers = ClubHandlers(services, clubs, rooms)
    return Feature(
        offers=["clubs"],
        routes=[
            Route(
                requests.CreateClub,
                handlers.create,
                PLAYER,
                limits.FOUNDINGS,
                speech="description",
                naming="name",
            ),
            Route(requests.JoinClub, handlers.join, senders.invited, DEALS),
            Route(requests.AskClubs, handlers.clubs, PLAYER),
            Route(requests.AskClub, handlers.club, senders.invited),
            Route(requests.AskMembers, handlers.members, senders.viewer),
            Route(requests.AskClubRaces, rooms.races, senders.viewer),
            Route(requests.EnterClubRoom, rooms.enter, senders.member, DEALS),
            Route(requests.LeaveClub, handlers.leave, senders.member),
            Route(
                requests.EditClub, handlers.edit, senders.admin, DEALS, speech="description", naming="name"
            ),
            Route(requests.SetRole, handlers.set_role, senders.admin),
            Route(requests.DeleteClub, handlers.delete, senders.owner),
        ],
        jobs={"club": clubs.follow, "exclusion": services.features.follow_exclusion},
        every_heartbeat=[rooms.check_doors],
        keys=keys.ALL,
        limits=limits.ALL,
        membership_of=clubs.membership_of,
        on_deletion=clubs.forget,
        data={"clubs": clubs.data_of},
    )
