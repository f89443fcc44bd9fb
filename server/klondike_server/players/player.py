"""A player, as others see them and as they are stored."""

from dataclasses import dataclass, field

from klondike_protocol import dicts
from klondike_protocol.errors import ErrorCode
from klondike_server.players import keys
from klondike_server.players.conduct import Conduct
from klondike_server.runtime import documents, retention
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import ops
from klondike_server.store.ops import Op

RIVALS_TO_SETTLE = 5
#: Stands where the name of a player was, who is deleted or long gone.
UNNAMED = "Former player"


@dataclass(frozen=True)
class Player:
    id: str
    name: str
    bot: bool = False
    signed_in: bool = False

    def view(self) -> dicts.Player:
        if self.signed_in:
            return {"id": self.id, "name": self.name, "bot": self.bot, "signed_in": True}
        return {"id": self.id, "name": self.name, "bot": self.bot}

    def own_view(self) -> dicts.Player:
        return {**self.view(), "unnamed": True} if self.name == guest_name(self.id) else self.view()

    def shown_as(self, other: "Player") -> "Player":
        """Take on all that a player can change about themselves."""
        if (self.name, self.signed_in) == (other.name, other.signed_in):
            return self
        return documents.replace(self, name=other.name, signed_in=other.signed_in)


@dataclass
class Skill:
    """A rating at one draw. ``records/rating_model.py`` moves it."""

    #: The first release's estimate, which is where the rating starts from. These defaults give 1000.
    mu: float = 25.0
    sigma: float = 25 / 3
    races: int = 0
    #: Gained since.
    points: float = 0
    #: The first few who really raced against the player.
    rivals: list[str] = field(default_factory=list)
    #: In rated races.
    deals_won: int = 0

    @property
    def rating(self) -> int:
        return round(1000 + 40 * (self.mu - 3 * self.sigma) + self.points)

    @property
    def is_provisional(self) -> bool:
        return len(self.rivals) < RIVALS_TO_SETTLE


@dataclass
class Device:
    """What is known of a token's holder. Of a token that the first release gave out, nothing at first."""

    name: str | None = None
    added_at: int | None = None
    seen_at: int | None = None


@dataclass
class RecoveryKey:
    hash: str
    made_at: int


@dataclass
class StoredPlayer:
    player: Player
    token_hashes: list[str]
    #: Has a result, a solo deal or a way to be recovered, and so never expires.
    kept: bool = False
    games: int = 0
    wins: int = 0
    #: By draw.
    skills: dict[str, Skill] = field(default_factory=dict)
    #: By ``device_id``.
    devices: dict[str, Device] = field(default_factory=dict)
    recovery_key: RecoveryKey | None = None
    #: By provider: the hash of the account there.
    logins: dict[str, str] = field(default_factory=dict)
    conduct: Conduct = field(default_factory=Conduct)

    def device(self, token_hash: str) -> Device:
        return self.devices.setdefault(device_id(token_hash), Device())

    def device_view(self, token_hash: str) -> dicts.Device:
        known = self.devices.get(device_id(token_hash)) or Device()
        return {
            "id": device_id(token_hash),
            "name": known.name,
            "added_at": known.added_at,
            "seen_at": known.seen_at,
        }

    def ways_in_view(self) -> dicts.WaysIn:
        return {
            "devices": [self.device_view(token_hash) for token_hash in self.token_hashes],
            "recovery_key_at": self.recovery_key.made_at if self.recovery_key else None,
            "logins": list(self.logins),
        }

    def revoke(self, token_hash: str) -> None:
        self.token_hashes.remove(token_hash)
        self.devices.pop(device_id(token_hash), None)

    def require_a_way_in(self) -> None:
        if not (self.token_hashes or self.recovery_key or self.logins):
            message = "That would leave no way back to this player. Save a recovery key first."
            raise RefusedError(ErrorCode.NOT_ALLOWED, message)

    def renewal(self) -> list[Op]:
        """Return what gives a guest another lease, or keeps a player for good."""
        ttl_ms = None if self.kept else retention.IDLE_GUEST_MS
        return [
            ops.expire(key(self.player.id), ttl_ms) for key in (keys.player, keys.rooms_of, keys.named_in)
        ]

    def save(self) -> list[Op]:
        return [ops.put(keys.player(self.player.id), documents.encode(self)), *self.renewal()]


def guest_name(player_id: str) -> str:
    return f"Guest {short_id(player_id).upper()}"


def short_id(player_id: str) -> str:
    """What the site shows after a # to tell players of one name apart."""
    return player_id[-4:]


def device_id(token_hash: str) -> str:
    return token_hash[:12]
