"""What nodes tell each other about a room."""

from dataclasses import dataclass, field

import orjson

from klondike_server import keys
from klondike_server.games.progress import Progress
from klondike_server.races.room import Room
from klondike_server.store import ops
from klondike_server.store.ops import Op


@dataclass(slots=True)
class News:
    room: Room | None = None
    progress: dict[str, Progress] = field(default_factory=dict)

    def publish(self, code: str, node_id: str) -> Op:
        """The sender's id comes first, so that it can skip its own news unread."""
        return ops.publish(keys.news(code), node_id.encode() + orjson.dumps(self, default=tuple))
