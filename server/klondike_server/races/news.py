"""What nodes tell each other about a room."""

from dataclasses import dataclass, field

from klondike_protocol import dicts
from klondike_server.games.progress import Progress
from klondike_server.play.presence import Visitor, news_channel
from klondike_server.players.player import Player
from klondike_server.players.policy import Policy
from klondike_server.races.room import Room
from klondike_server.runtime import documents
from klondike_server.store import ops
from klondike_server.store.ops import Op

#: In place of a node's id, for news that its sender's own mirror must hear too.
FROM_NO_NODE = "-" * 12


@dataclass(frozen=True)
class ChatLine:
    id: str
    player: Player
    text: str
    said_at: int
    by_newcomer: bool = False

    def is_for(self, visitor: Visitor, policy: Policy, *, among_strangers: bool) -> bool:
        if self.player.id in visitor.conduct.muted or policy.gag(self.player):
            return False
        return not (self.by_newcomer and among_strangers) or self.player.id == visitor.player.id

    def view(self) -> dicts.ChatLine:
        return {"line": self.id, "player": self.player.view(), "text": self.text, "said_at": self.said_at}


@dataclass
class RaceNews:
    room: Room | None = None
    progress: dict[str, Progress] = field(default_factory=dict)
    chat: list[ChatLine] = field(default_factory=list)
    chat_was_revised: bool = False
    #: The host waits for a deal, with so many others.
    waiting_with: int | None = None

    @property
    def has_results(self) -> bool:
        return any(progress.status != "playing" for progress in self.progress.values())

    def publish(self, code: str, node_id: str) -> Op:
        """The sender's id comes first, so that it can skip its own news unread."""
        return ops.publish(news_channel(code), node_id.encode() + documents.encode(self))
