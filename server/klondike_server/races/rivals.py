"""Who is rated against whom when a race ends."""

from klondike_server.games.progress import Progress
from klondike_server.races.race import Race
from klondike_server.records.rating_model import Racer, outcomes


def rated_groups(race: Race, progress: dict[str, Progress]) -> dict[bool, list[Racer]]:
    """People are rated among people, under False, and bots among bots."""
    groups = {}
    for bots in (False, True) if race.deal.ranked else ():
        # A friend who never turned up is not rated, but closing the tab on a bad deal is no way out.
        racers = [
            Racer.of(player_id, entry.game, progress[entry.game], entry.stop)
            for player_id, entry in race.entries.items()
            if entry.player.bot == bots and (progress[entry.game].seq or not entry.absent)
        ]
        if decided := outcomes(racers):
            groups[bots] = [racer for racer in racers if racer.id in decided]
    return groups
