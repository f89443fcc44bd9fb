"""What nodes tell each other about a room."""

from dataclasses import dataclass, field

from klondike_protocol import dicts
from klondike_server.games.progress import Progress
from klondike_server.play.presence import news_channel
from klondike_server.players.player import Player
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

    def publish(self, code: str, node_id: str) -> Op:
        """The sender's id comes first, so that it can skip its own news unread."""
        return ops.publish(news_channel(code), node_id.encode() + documents.encode(self))
