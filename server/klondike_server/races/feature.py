"""Races among friends, and solo play."""

from klondike_protocol import requests
from klondike_server.play.limits import DEALS, HINTS
from klondike_server.races import keys, limits
from klondike_server.races.debrief import Debriefs
from klondike_server.races.ended_race import RECORD_RACE
from klondike_server.races.handlers import RaceHandlers
from klondike_server.races.host import HOST
from klondike_server.races.hosting import HostingHandlers
from klondike_server.races.parts import Races
from klondike_server.races.race import RACE
from klondike_server.races.results import RaceResults
from klondike_server.races.retries import Retries
from klondike_server.races.social import SocialHandlers
from klondike_server.records.parts import Records
from klondike_server.runtime.codes import is_code
from klondike_server.wiring.feature import Feature, Origin, Route
from klondike_server.wiring.senders import IN_ROOM, PLAYER, SEATED
from klondike_server.wiring.services import Services


def declare(services: Services, parts: Races, records: Records) -> Feature:
    rooms, mirrors, name_copies, seats = parts.rooms, parts.mirrors, parts.name_copies, parts.seats
    races = RaceHandlers(services, parts, Retries(services))
    social = SocialHandlers(services, rooms, parts.chats)
    hosting = HostingHandlers(services, rooms)
    results = RaceResults(services, rooms, records.results)
    debriefs = Debriefs(services, results)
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
            "debrief",
            "race_results",
            "decks",
            "retries",
            "pause",
        ],
        routes=[
            Route(requests.CreateRoom, races.create_room, PLAYER, DEALS),
            Route(requests.Configure, races.configure, HOST, DEALS, origin=RACE),
            Route(requests.Ready, races.ready, SEATED, origin=RACE),
            Route(requests.Start, races.start, HOST, DEALS, origin=RACE),
            Route(requests.NewDeal, races.new_deal, HOST, DEALS, origin=RACE),
            Route(requests.Pause, races.pause, SEATED, origin=RACE),
            Route(requests.Leave, races.leave, IN_ROOM, origin=RACE),
            Route(requests.RemovePlayer, races.remove_player, HOST, origin=RACE),
            Route(requests.EndRace, races.end_race, HOST, origin=RACE),
            Route(requests.MakeHost, hosting.make_host, HOST, origin=RACE),
            Route(requests.LockRoom, hosting.lock, HOST, origin=RACE),
            Route(requests.ListRoom, hosting.list_room, HOST, DEALS, origin=RACE, speech="name"),
            Route(requests.AskDebrief, debriefs.debrief, SEATED, HINTS, origin=RACE),
            Route(requests.AskRace, results.race, PLAYER),
            Route(requests.Readmit, hosting.readmit, HOST, origin=RACE),
            Route(requests.FreeSeats, hosting.free_seats, HOST, origin=RACE),
            Route(requests.SitOut, hosting.sit_out, SEATED, origin=RACE),
            Route(requests.AskPacerRuns, social.pacer_runs, IN_ROOM, origin=RACE),
            Route(requests.AddComputer, social.add_computer, HOST, origin=RACE),
            Route(requests.Say, social.chat, SEATED, limits.CHAT, origin=RACE, speech="text"),
            Route(requests.Watch, social.watch, IN_ROOM, origin=RACE),
        ],
        origin=Origin(
            name=RACE,
            has_code=is_code,
            join=races.join,
            open_games=seats.open_games,
            place_of=results.place_of,
        ),
        jobs={"settle": rooms.settle, RECORD_RACE: results.record},
        every_heartbeat=[mirrors.sweep],
        keys=keys.ALL,
        limits=[
            limits.COMPUTERS_PER_ROOM,
            limits.ROOMS_PER_PLAYER,
            limits.ROOMS_NAMED_IN,
            limits.LONG_GONE_S,
            limits.FIRST_MOVE_S,
            limits.MOVES_BEFORE_RETRY,
            *limits.ROOMS_AND_RACES.limits,
        ],
        on_revision=results.revise,
        on_rename=name_copies.rename,
        on_deletion=name_copies.erase,
        data={"chat": name_copies.said_by},
        on_stop=mirrors.close,
    )
