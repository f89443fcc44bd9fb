"""A player, as others see them and as they are stored."""

from dataclasses import dataclass, field

from klondike_protocol import dicts
from klondike_server.players import keys
from klondike_server.runtime import documents, retention
from klondike_server.store import ops
from klondike_server.store.ops import Op


@dataclass(frozen=True)
class Player:
    id: str
    name: str
    bot: bool = False

    def view(self) -> dicts.Player:
        return {"id": self.id, "name": self.name, "bot": self.bot}


@dataclass
class Skill:
    """OpenSkill's estimate, starting from its defaults."""

    mu: float = 25.0
    sigma: float = 25 / 3
    races: int = 0

    @property
    def rating(self) -> int:
        """The skill that the player almost surely has, scaled to start at 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


@dataclass
class StoredPlayer:
    player: Player
    token_hashes: list[str]
    #: Has a result or a solo deal, and so never expires.
    kept: bool = False
    games: int = 0
    wins: int = 0
    #: By draw.
    skills: dict[str, Skill] = field(default_factory=dict)

    def save(self) -> list[Op]:
        ttl_ms = None if self.kept else retention.IDLE_GUEST_MS
        return [
            ops.put(keys.player(self.player.id), documents.encode(self), ttl_ms),
            ops.expire(keys.rooms_of(self.player.id), ttl_ms),
        ]
