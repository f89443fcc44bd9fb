"""One race: its deal, its clock and who takes part."""

import math
from dataclasses import dataclass, field

from klondike_engine.grading import Difficulty
from klondike_server.games.progress import Progress
from klondike_server.games.standings import penalty_for, places
from klondike_server.games.stored import Deal
from klondike_server.players.player import Player
from klondike_server.races.timelines import Timeline
from klondike_server.records.rating_model import Stop

#: The origin of its games.
RACE = "race"


def ghost_name(name: str) -> str:
    return f"{name} (ghost)"


@dataclass
class Participant:
    """A player's part in a race. It outlasts their seat, so that leaving erases no result."""

    player: Player
    game: str
    #: The game is to be resigned, if it is still in play.
    withdrawn: bool = False
    #: The player was away at the deal.
    absent: bool = False
    #: The player joined after the start.
    late: bool = False
    #: The player was deleted, and the game with them. The result stands, so that no rival's changes.
    erased: bool = False
    #: The host who removed the player.
    removed_by: str | None = None
    #: Set if that, or the end that the host made, found the game in play.
    stop: Stop | None = None
    rating_change: int | None = None
    #: A moderator released its hold, which a mirror's copy of the progress does not show.
    released: bool = False


@dataclass(frozen=True)
class Pacer:
    """A ghost, which has its timeline from the start, or a computer, which gets one for each deal."""

    player: Player
    level: Difficulty | None = None
    timeline: Timeline | None = None
    #: The id of the player whose run a ghost is.
    owner: str | None = None


@dataclass
class Race:
    deal: Deal
    starts_at: int
    #: As if there were no outage and no credit.
    ends_at: int | None
    entries: dict[str, Participant] = field(default_factory=dict)
    pacers: dict[str, Pacer] = field(default_factory=dict)
    #: Spectators may watch the boards.
    open_boards: bool = False
    #: The host who ended it early.
    ended_by: str | None = None
    #: It has ended, and decided nothing between any two of its racers.
    is_unrated: bool = False
    ended_at: int | None = None
    #: Strangers meet in it, or points are kept, so a held win is ahead of nobody until it is released.
    is_contest: bool = False
    #: How far along their runs its pacers are placed at its end. None is all the way.
    pacers_until_ms: int | None = None

    @property
    def ended(self) -> bool:
        return self.ended_at is not None

    def runners(self) -> list[tuple[Player, str]]:
        """List everyone in the standings, each with the key of their progress: a game's id, or a pacer's."""
        runners = [(entry.player, entry.game) for entry in self.entries.values()]
        return runners + [(pacer.player, pacer_id) for pacer_id, pacer in self.pacers.items()]

    def awaiting_review(self, progress: dict[str, Progress]) -> list[str]:
        """List the games that take no place for now."""
        entries = self.entries.values() if self.is_contest else ()
        return [each.game for each in entries if progress[each.game].held and not each.released]

    def places(self, progress: dict[str, Progress]) -> dict[str, int]:
        """Return the place of every runner, by player id."""
        runners, held = self.runners(), self.awaiting_review(progress)
        ranked = places([progress[key].sort_key + penalty_for(is_held=key in held) for _, key in runners])
        return {player.id: place for (player, _), place in zip(runners, ranked, strict=True)}

    def pacer_runs(self) -> dict[str, list[tuple[int, Progress]]]:
        """Return as much of each one's run as counts, once the race has ended."""
        until = math.inf if self.pacers_until_ms is None else self.pacers_until_ms
        return {
            key: [frame for frame in pacer.timeline.frames if frame[0] <= until] or pacer.timeline.frames[:1]
            for key, pacer in self.pacers.items()
            if pacer.timeline
        }

    def pacer_progress(self, elapsed_ms: int) -> dict[str, Progress]:
        if self.ended:
            last = {key: frames[-1][1] for key, frames in self.pacer_runs().items()}
            return {
                key: run._replace(status="timed_out") if run.status == "playing" else run
                for key, run in last.items()
            }
        if self.ends_at is not None:
            elapsed_ms = min(elapsed_ms, self.ends_at - self.starts_at)
        return {key: pacer.timeline.at(elapsed_ms) for key, pacer in self.pacers.items() if pacer.timeline}

    def next_pacer_change(self, elapsed_ms: int) -> int | None:
        """By the race's own clock."""
        timelines = (pacer.timeline for pacer in self.pacers.values() if pacer.timeline)
        changes = (timeline.next_change(max(elapsed_ms, 0)) for timeline in timelines)
        return min((at for at in changes if at is not None), default=None)
