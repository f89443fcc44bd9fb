"""One race: its deal, its clock and who takes part."""

from dataclasses import dataclass, field

from klondike_engine.grading import Difficulty
from klondike_server.games.progress import Progress
from klondike_server.games.standings import places
from klondike_server.games.stored import Deal
from klondike_server.players.player import Player
from klondike_server.races.timelines import Timeline
from klondike_server.records.rating_model import Stop

#: The origin of its games.
RACE = "race"


def penalty_for(is_struck: bool) -> int:
    """Added to a game's sort key, it puts a struck one last."""
    return 10**15 if is_struck else 0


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

    @property
    def ended(self) -> bool:
        return self.ended_at is not None

    def runners(self) -> list[tuple[Player, str]]:
        """List everyone in the standings, each with the key of their progress: a game's id, or a pacer's."""
        runners = [(entry.player, entry.game) for entry in self.entries.values()]
        return runners + [(pacer.player, pacer_id) for pacer_id, pacer in self.pacers.items()]

    def places(self, progress: dict[str, Progress]) -> dict[str, int]:
        """Return the place of every runner, by player id."""
        runners = self.runners()
        ranked = places([progress[key].sort_key for _, key in runners])
        return {player.id: place for (player, _), place in zip(runners, ranked, strict=True)}

    def pacer_progress(self, now: int) -> dict[str, Progress]:
        until = min(
            instant for instant in (now if self.ended_at is None else self.ended_at, self.ends_at) if instant
        )
        progress = {
            key: pacer.timeline.at(until - self.starts_at)
            for key, pacer in self.pacers.items()
            if pacer.timeline
        }
        if self.ended:
            progress |= {
                key: run._replace(status="timed_out")
                for key, run in progress.items()
                if run.status == "playing"
            }
        return progress

    def next_pacer_change(self, now: int) -> int | None:
        timelines = (pacer.timeline for pacer in self.pacers.values() if pacer.timeline)
        changes = [
            at for timeline in timelines if (at := timeline.next_change(now - self.starts_at)) is not None
        ]
        return self.starts_at + min(changes) if changes else None
