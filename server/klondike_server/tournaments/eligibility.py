"""Who may play in a tournament. Signing up, dealing, waiting and the page all ask this one rule. Pure."""

from collections.abc import Collection

from klondike_server.players.player import Player
from klondike_server.tournaments.tournament import Tournament
from klondike_words import Text


def bar_to(tournament: Tournament, player: Player, clubs: Collection[str]) -> Text | None:
    """Say why a player cannot play, if so. ``clubs`` are those that they may play for."""
    terms = tournament.terms
    if player.id in tournament.disqualified:
        return Text("The organiser has disqualified you.")
    if not set(clubs) & set(tournament.clubs):
        if tournament.club:
            return Text("That is for the club's members. Join the club first.")
        if terms.team_size:
            return Text("This match is for the members of the clubs that are entered.")
    if terms.entry == "bots" and not player.bot:
        return Text("This tournament is for bots.")
    if terms.entry == "signed_in" and not player.signed_in:
        return Text("This tournament is for signed-in players. Sign in first.")
    return None
