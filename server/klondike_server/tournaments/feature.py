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
from klondike_server.tournaments.senders import TournamentSenders
from klondike_server.tournaments.table_watchers import TableWatchers
from klondike_server.tournaments.tournament import TOURNAMENT, is_tournament_id
from klondike_server.wiring.feature import Feature, Origin, Route
from klondike_server.wiring.senders import IN_ROOM, SEATED, club_viewer
from klondike_server.wiring.services import Services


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
    organising = Organising(services, tournaments, pages, has_sign_in=has_sign_in)
    entering, watchers = Entering(services, tournaments, attempts), TableWatchers(clubs, tournaments, pages)
    senders = TournamentSenders(clubs, tournaments)
    clubs.on_deletion.append(tournaments.forget_club)
    clubs.on_departure.append(tournaments.withdraw_from_club)
    return Feature(
        offers=["tournaments"],
        routes=[
            Route(
                requests.CreateTournament,
                organising.create,
                senders.creator,
                limits.SCHEDULINGS,
                speech="name",
            ),
            Route(
                requests.EditTournament, organising.edit, senders.organiser, limits.SCHEDULINGS, speech="name"
            ),
            Route(requests.CancelTournament, organising.cancel, senders.organiser),
            Route(requests.Disqualify, organising.disqualify, senders.organiser, DEALS),
            Route(requests.JoinTournament, entering.join_tournament, senders.entrant),
            Route(requests.Start, entering.start, SEATED, DEALS, origin=TOURNAMENT),
            Route(requests.Leave, entering.leave, IN_ROOM, origin=TOURNAMENT),
            Route(requests.AskTournament, watchers.tournament, senders.viewer),
            Route(requests.AskTournaments, pages.tournaments, club_viewer(clubs.membership_of)),
            Route(requests.AskSeason, pages.season, senders.viewer, DEALS),
            Route(
                requests.AskCalendar,
                partial(calendar_file, services, tournaments, public_url),
                senders.viewer,
            ),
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
