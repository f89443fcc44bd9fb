"""Races among friends, and solo play."""

from klondike_protocol import requests
from klondike_server.play.declaration import Feature, Origin, Route
from klondike_server.play.limits import DEALS
from klondike_server.play.senders import IN_ROOM, PLAYER, SEATED
from klondike_server.play.services import Services
from klondike_server.races import keys, limits
from klondike_server.races.handlers import RaceHandlers
from klondike_server.races.host import HOST
from klondike_server.races.hosting import HostingHandlers
from klondike_server.races.mirrors import RaceMirrors
from klondike_server.races.race import RACE
from klondike_server.races.results import RaceResults
from klondike_server.races.rooms import Rooms
from klondike_server.races.seats import SeatIndex
from klondike_server.races.social import SocialHandlers
from klondike_server.races.traces import Traces
from klondike_server.runtime.codes import is_code


def declare(services: Services) -> Feature:
    rooms = Rooms(services)
    mirrors, traces, results = (
        RaceMirrors(services, rooms),
        Traces(services, rooms),
        RaceResults(services, rooms),
    )
    seats = SeatIndex(services, rooms, traces)
    races, social = RaceHandlers(services, rooms, mirrors, seats, traces), SocialHandlers(services, rooms)
    hosting = HostingHandlers(services, rooms)
    return Feature(
        offers=[
            "races",
            "winnable",
            "difficulty",
            "ghosts",
            "computers",
            "series",
            "chat",
            "spectators",
            "hosting",
        ],
        routes=[
            Route(requests.CreateRoom, races.create_room, PLAYER, DEALS),
            Route(requests.Configure, races.configure, HOST, DEALS, origin=RACE),
            Route(requests.Ready, races.ready, SEATED, origin=RACE),
            Route(requests.Start, races.start, HOST, DEALS, origin=RACE),
            Route(requests.NewDeal, races.new_deal, HOST, DEALS, origin=RACE),
            Route(requests.Leave, races.leave, IN_ROOM, origin=RACE),
            Route(requests.RemovePlayer, races.remove_player, HOST, origin=RACE),
            Route(requests.EndRace, races.end_race, HOST, origin=RACE),
            Route(requests.MakeHost, hosting.make_host, HOST, origin=RACE),
            Route(requests.LockRoom, hosting.lock, HOST, origin=RACE),
            Route(requests.Readmit, hosting.readmit, HOST, origin=RACE),
            Route(requests.FreeSeats, hosting.free_seats, HOST, origin=RACE),
            Route(requests.SitOut, hosting.sit_out, SEATED, origin=RACE),
            Route(requests.AskPacerRuns, social.pacer_runs, IN_ROOM, origin=RACE),
            Route(requests.AddComputer, social.add_computer, HOST, origin=RACE),
            Route(requests.Say, social.chat, SEATED, limits.CHAT, origin=RACE),
            Route(requests.Watch, social.watch, IN_ROOM, origin=RACE),
        ],
        origin=Origin(
            name=RACE,
            has_code=is_code,
            join=races.join,
            open_games=seats.open_games,
            place_of=results.place_of,
        ),
        jobs={"settle": rooms.settle},
        every_heartbeat=[mirrors.sweep],
        keys=keys.ALL,
        limits=[
            limits.COMPUTERS_PER_ROOM,
            limits.ROOMS_PER_PLAYER,
            limits.ROOMS_NAMED_IN,
            limits.LONG_GONE_S,
            *limits.ROOMS_AND_RACES.limits,
        ],
        on_result=results.count,
        on_revision=results.revise,
        on_rating=results.show_rating_changes,
        on_rename=traces.rename,
        on_deletion=traces.erase,
        data={"chat": traces.said_by},
        on_stop=mirrors.close,
    )
