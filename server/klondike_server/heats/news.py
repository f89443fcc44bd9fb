"""What nodes tell each other about the room of a heat."""

from dataclasses import dataclass

from klondike_server.games.progress import Progress
from klondike_server.play.presence import news_channel
from klondike_server.players.player import Player
from klondike_server.runtime import documents
from klondike_server.store import ops
from klondike_server.store.ops import Op


@dataclass(frozen=True)
class Claim:
    """A connection entered the room as this player."""

    player_id: str
    visit: str


@dataclass(frozen=True)
class Ending:
    player: Player
    game: str
    place: int
    progress: Progress
    #: Otherwise only its player hears of it.
    is_listed: bool = True
    heat: int | None = None


@dataclass(frozen=True)
class HeatNews:
    """With neither field, it says only that the ranking changed."""

    claim: Claim | None = None
    ending: Ending | None = None

    def publish(self, code: str) -> Op:
        return ops.publish(news_channel(code), documents.encode(self))
