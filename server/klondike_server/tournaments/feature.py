"""Tournaments and leagues."""

from functools import partial

from klondike_protocol import requests
from klondike_server.clubs.clubs import Clubs
from klondike_server.heats.attempts import Attempts
from klondike_server.play.limits import DEALS
from klondike_server.records.parts import Records
from klondike_server.tournaments import keys, limits
from klondike_server.tournaments.calendar_file import calendar_file
from klondike_server.tournaments.entering import Entering
from klondike_server.tournaments.organising import Organising
from klondike_server.tournaments.parts import TournamentParts
from klondike_server.tournaments.results import TournamentResults
from klondike_server.tournaments.scheduler import Scheduler
from klondike_server.tournaments.table_watchers import TableWatchers
from klondike_server.tournaments.tournament import TOURNAMENT, is_tournament_id
from klondike_server.wiring.feature import Feature, Origin, Route
from klondike_server.wiring.senders import IN_ROOM, PLAYER, SEATED, Sender
from klondike_server.wiring.services import Services

# These depend on the tournament that a request names, so its handler checks them.
VIEWER = Sender("any player who can see its club, if it has one")
ENTRANT = Sender("any player whom its `entry` and its club allow")
ORGANISER = Sender("its organiser or, in a club, the owner or an admin")


def declare(
    services: Services,
    clubs: Clubs,
    parts: TournamentParts,
    attempts: Attempts,
    records: Records,
    public_url: str | None,
    *,
    has_sign_in: bool,
) -> Feature:
    tournaments, pages = parts.tournaments, parts.pages
    results = TournamentResults(services, tournaments, attempts, records.results)
    organising = Organising(services, clubs, tournaments, pages, has_sign_in=has_sign_in)
    entering, watchers = Entering(services, tournaments, attempts), TableWatchers(clubs, tournaments, pages)
    clubs.on_deletion.append(tournaments.forget_club)
    clubs.on_departure.append(tournaments.withdraw_from_club)
    return Feature(
        offers=["tournaments"],
        routes=[
            Route(requests.CreateTournament, organising.create, PLAYER, limits.SCHEDULINGS),
            Route(requests.EditTournament, organising.edit, ORGANISER, limits.SCHEDULINGS),
            Route(requests.CancelTournament, organising.cancel, ORGANISER),
            Route(requests.Disqualify, organising.disqualify, ORGANISER, DEALS),
            Route(requests.JoinTournament, entering.join_tournament, ENTRANT),
            Route(requests.Start, entering.start, SEATED, DEALS, origin=TOURNAMENT),
            Route(requests.Leave, entering.leave, IN_ROOM, origin=TOURNAMENT),
            Route(requests.AskTournament, watchers.tournament, VIEWER),
            Route(requests.AskTournaments, pages.tournaments, VIEWER),
            Route(requests.AskSeason, pages.season, VIEWER, DEALS),
            Route(requests.AskCalendar, partial(calendar_file, services, tournaments, public_url), VIEWER),
        ],
        origin=Origin(
            name=TOURNAMENT,
            has_code=is_tournament_id,
            join=entering.join,
            open_games=results.open_games,
            place_of=results.place_of,
        ),
        jobs={"tournament": Scheduler(services, clubs, tournaments, attempts, results).tend},
        every_heartbeat=[entering.beat, watchers.push],
        keys=keys.ALL,
        limits=limits.ALL,
        on_result=results.count,
        on_revision=results.revise,
        on_rename=results.show_new_name,
        on_deletion=results.forget,
        data={"tournaments": pages.data_of},
        on_stop=entering.mirrors.close,
    )
