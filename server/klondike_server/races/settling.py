"""Doing what is due in a race: withdrawals, the grace period, the deadlines, and its end. Pure."""

from klondike_server.games.progress import Progress
from klondike_server.races.outcome import Finisher
from klondike_server.races.race import Participant, Race
from klondike_server.races.rivals import rated_groups
from klondike_server.races.room import Room
from klondike_server.records.rating_model import Stop
from klondike_server.runtime.clock import SECOND
from klondike_server.runtime.uptime import PartitionUptime


def settle(
    room: Room, progress: dict[str, Progress], now: int, uptime: PartitionUptime
) -> dict[str, Progress]:
    """Return the games that this ends."""
    race = room.running
    if race is None:
        return {}
    elapsed_ms = uptime.served_ms(race.starts_at, now)
    playing = [entry for entry in race.entries.values() if progress[entry.game].status == "playing"]
    grace_ends_ms = _end_of_grace(room, race, progress, elapsed_ms)
    if playing and grace_ends_ms is not None and not race.ended_by:
        race.ends_at = min(race.starts_at + grace_ends_ms, race.ends_at or race.starts_at + grace_ends_ms)

    def has_passed(instant: int | None, credit_ms: int = 0) -> bool:
        return instant is not None and elapsed_ms - credit_ms >= instant - race.starts_at

    def is_over(entry: Participant) -> bool:
        """Each has until their own clock runs out, so nobody is stopped who could still win on credit."""
        own = progress[entry.game]
        is_idle = not own.seq and has_passed(room.first_move_due())
        return entry.withdrawn or bool(race.ended_by) or is_idle or has_passed(room.deadline(), own.credit_ms)

    ended = {}
    for entry in filter(is_over, playing):
        ended[entry.game] = progress[entry.game]._replace(
            status="resigned" if entry.withdrawn else "timed_out"
        )
        by = entry.removed_by if entry.withdrawn else race.ended_by
        if by and by != entry.player.id:
            entry.stop = Stop(by, elapsed_ms)
    if len(ended) == len(playing):
        # A pacer gets the time that a person would have had. A host who stops people stops pacers too.
        has_stopped_people = race.ended_by and any(entry.stop and not entry.withdrawn for entry in playing)
        limits = race.pacers_until_ms, grace_ends_ms, elapsed_ms if has_stopped_people else None
        race.pacers_until_ms = min((each for each in limits if each is not None), default=None)
        _end(room, race, progress, now)
    return ended


def _end_of_grace(room: Room, race: Race, progress: dict[str, Progress], elapsed_ms: int) -> int | None:
    """By the race's own clock. A held win starts it only once it is released."""
    held = race.awaiting_review(progress)
    times = [
        elapsed_ms if entry.released and race.is_contest else time_ms
        for entry in race.entries.values()
        if (time_ms := progress[entry.game].time_ms) is not None and entry.game not in held
    ]
    grace_s = room.settings.finish_grace_s
    return min(times) + grace_s * SECOND if times and grace_s is not None else None


def _end(room: Room, race: Race, progress: dict[str, Progress], now: int) -> None:
    race.ended_at = now
    race.deal.revealed_at = race.deal.revealed_at or now
    race.is_unrated = len(race.entries) > 1 and not rated_groups(race, progress)
    if race.is_unrated and all(progress[entry.game].time_ms is None for entry in race.entries.values()):
        race.deal.unrank("no_contest")
    if room.settings.series:
        final = progress | race.pacer_progress(0)
        finishers = [Finisher(player.id, key, final[key]) for player, key in race.runners()]
        room.score_deal(race, finishers, race.awaiting_review(progress))
