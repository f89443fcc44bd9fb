"""Tournaments and leagues."""

from functools import partial

from klondike_protocol import requests
from klondike_server.play.limits import DEALS
from klondike_server.players.player import Player
from klondike_server.races.limits import CHAT
from klondike_server.races.parts import Races
from klondike_server.tournaments import keys, limits
from klondike_server.tournaments.calendar_file import calendar_file
from klondike_server.tournaments.entering import Entering
from klondike_server.tournaments.organising import Organising
from klondike_server.tournaments.parts import TournamentParts
from klondike_server.tournaments.proofs import Proofs
from klondike_server.tournaments.scheduler import Scheduler
from klondike_server.tournaments.senders import TournamentSenders
from klondike_server.tournaments.tournament import TOURNAMENT, is_tournament_id
from klondike_server.wiring.feature import Feature, Origin, Route
from klondike_server.wiring.senders import IN_ROOM, SEATED, club_viewer
from klondike_server.wiring.services import Services


def declare(
    services: Services, parts: TournamentParts, races: Races, public_url: str | None, *, has_sign_in: bool
) -> Feature:
    clubs, tournaments, pages, results, roster = (
        parts.clubs,
        parts.tournaments,
        parts.pages,
        parts.results,
        parts.roster,
    )
    proofs = Proofs(services, tournaments)
    organising = Organising(services, parts, proofs, has_sign_in=has_sign_in)
    entering = Entering(services, parts, races)
    senders = TournamentSenders(parts)
    clubs.on_deletion.append(roster.forget_club)

    async def follow_rename(player: Player) -> None:
        await roster.review(player.id)  # they may have stopped being signed in
        await results.show_new_name(player)

    return Feature(
        offers=[
            "tournaments",
            "rulings",
            "tournament_chat",
            "listed_tournaments",
            "club_matches",
            "champions",
        ],
        routes=[
            Route(
                requests.CreateTournament,
                organising.create,
                senders.creator,
                limits.SCHEDULINGS,
                naming="name",
            ),
            Route(
                requests.EditTournament, organising.edit, senders.organiser, limits.SCHEDULINGS, naming="name"
            ),
            Route(requests.CancelTournament, organising.cancel, senders.organiser),
            Route(requests.Disqualify, organising.disqualify, senders.organiser, DEALS),
            Route(requests.RunTournament, organising.run, senders.organiser, DEALS),
            Route(requests.PostNotice, organising.post_notice, senders.organiser, CHAT, speech="text"),
            Route(requests.EnterClub, organising.enter_club, senders.captain, DEALS),
            Route(requests.Say, entering.chat, senders.insider, CHAT, origin=TOURNAMENT, speech="text"),
            Route(requests.JoinTournament, entering.join_tournament, senders.entrant),
            Route(requests.Start, entering.start, SEATED, DEALS, origin=TOURNAMENT),
            Route(requests.Leave, entering.leave, IN_ROOM, origin=TOURNAMENT),
            Route(requests.AskTournament, pages.tournament, senders.viewer, shared=pages.shared),
            Route(requests.AskTournaments, pages.tournaments, club_viewer(clubs.membership_of)),
            Route(requests.AskSeason, parts.seasons.season, senders.viewer, DEALS),
            Route(requests.AskChampions, parts.seasons.champions, club_viewer(clubs.membership_of), DEALS),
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
            conclude=results.conclude,
        ),
        jobs={"tournament": Scheduler(services, parts).tend, "prove": proofs.prove, "vet": roster.vet},
        every_heartbeat=[entering.beat],
        keys=keys.ALL,
        limits=limits.ALL,
        on_revision=results.revise,
        on_rename=follow_rename,
        on_exclusion=roster.review,
        on_deletion=results.forget,
        data={"tournaments": pages.data_of},
        on_stop=entering.mirrors.close,
    )
