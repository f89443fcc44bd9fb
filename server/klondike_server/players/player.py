"""A player, as others see them and as they are stored."""

import re
from dataclasses import dataclass, field

import orjson

from klondike_protocol import dicts
from klondike_protocol.errors import ErrorCode
from klondike_server.players import keys
from klondike_server.players.conduct import Conduct, Decision
from klondike_server.runtime import documents, retention
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_words import Sentences, Text

#: Stands where the name of a player was, who is deleted or long gone.
UNNAMED = "Former player"
#: Those that stand for nobody's own choice. They are stored in English, and shown in the reader's language.
_GIVEN_NAMES = {
    "".join(name): name
    for name in (
        Text("Former player"),
        Text("Ghost"),
        Text("Computer (easy)"),
        Text("Computer (medium)"),
        Text("Computer (hard)"),
        Text("Fast computer"),
        Text("Even computer"),
        Text("Slow computer"),
    )
}
_ENDING = re.compile(r"(?P<name>.*) \((?P<end>ghost|\d+)\)")


def _given_name(name: str) -> str:
    if (parts := _ENDING.fullmatch(name)) is None:
        return _GIVEN_NAMES.get(name, name)
    if parts["end"] == "ghost":
        return Text("{name} (ghost)", name=_given_name(parts["name"]))
    return Sentences(_given_name(parts["name"]), f"({parts['end']})")


@dataclass(frozen=True)
class Player:
    id: str
    name: str
    bot: bool = False
    signed_in: bool = False

    @staticmethod
    def of_document(stored: bytes) -> "Player":
        """Read only this of a stored player, which is several times quicker."""
        found = orjson.loads(stored)["player"]
        return Player(found["id"], found["name"], found["bot"], found.get("signed_in", False))

    def view(self) -> dicts.Player:
        if self.signed_in:
            return {"id": self.id, "name": self.name, "bot": self.bot, "signed_in": True}
        is_given = "-" in self.id or self.name == UNNAMED  # only a ghost's or a computer's id has a dash
        return {"id": self.id, "name": _given_name(self.name) if is_given else self.name, "bot": self.bot}

    def own_view(self) -> dicts.Player:
        return {**self.view(), "unnamed": True} if self.name == guest_name(self.id) else self.view()

    def shown_as(self, other: "Player") -> "Player":
        """Take on all that a player can change about themselves."""
        if (self.name, self.signed_in) == (other.name, other.signed_in):
            return self
        return documents.replace(self, name=other.name, signed_in=other.signed_in)


@dataclass
class Device:
    """What is known of a token's holder, which may be nothing."""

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
    #: By ``device_id``.
    devices: dict[str, Device] = field(default_factory=dict)
    recovery_key: RecoveryKey | None = None
    #: By provider: the hash of the account there.
    logins: dict[str, str] = field(default_factory=dict)
    conduct: Conduct = field(default_factory=Conduct)
    #: Decisions that no connection of theirs has been told of yet.
    untold: list[Decision] = field(default_factory=list)
    #: The code of the invitation that they came by.
    invitation: str | None = None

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
            message = Text("That would leave no way back to this player. Save a recovery key first.")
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
