"""A club, and who may do what to whom in it. Pure."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from klondike_protocol.errors import ErrorCode
from klondike_protocol.limits import CLUB_ID_LENGTH
from klondike_server.clubs import limits
from klondike_server.races.room import PublicName
from klondike_server.runtime.codes import is_code, new_code
from klondike_server.runtime.refusal import RefusedError
from klondike_words import Plural, Text

Role: TypeAlias = Literal["owner", "admin", "member"]

_SECRET_LENGTH = 12


def is_club_id(text: str) -> bool:
    return is_code(text, CLUB_ID_LENGTH)


def new_secret() -> str:
    return new_code(_SECRET_LENGTH)


@dataclass
class Club:
    id: str
    name: str
    owner: str
    is_open: bool
    secret: str
    admins: list[str] = field(default_factory=list)
    banned: list[str] = field(default_factory=list)
    #: The code of its race room.
    room: str | None = None
    #: It rises with every change of members, which is how a commit expects them.
    version: int = 0
    description: PublicName | None = None

    @property
    def invite(self) -> str:
        return self.id + self.secret

    def role_of(self, member_id: str) -> Role:
        return "owner" if member_id == self.owner else "admin" if member_id in self.admins else "member"

    def is_run_by(self, player_id: str) -> bool:
        return self.role_of(player_id) != "member"

    def require_admin(self, player_id: str) -> None:
        if not self.is_run_by(player_id):
            raise RefusedError(ErrorCode.NOT_ALLOWED, Text("Only the club's owner and admins can do that."))

    def require_owner(self, player_id: str) -> None:
        if player_id != self.owner:
            raise RefusedError(ErrorCode.NOT_ALLOWED, Text("Only the club's owner can do that."))

    def require_unbanned(self, player_id: str) -> None:
        if player_id in self.banned:
            raise RefusedError(ErrorCode.NOT_ALLOWED, Text("You are banned from this club."))

    def set_role(self, by: str, player_id: str, role: Role | Literal["removed", "banned"]) -> None:
        self.require_admin(by)
        if player_id == self.owner:
            raise RefusedError(ErrorCode.NOT_ALLOWED, Text("The owner stays so until they hand the club on."))
        if role in ("owner", "admin") or (player_id in self.admins and player_id != by):
            self.require_owner(by)
        self.admins = [each for each in self.admins if each != player_id]
        self.banned = [each for each in self.banned if each != player_id]
        if role == "banned":
            self.banned = [*self.banned, player_id][-limits.BANS :]
        elif role == "owner":
            self.owner, self.admins = player_id, [self.owner, *self.admins][: limits.ADMINS]
        elif role == "admin":
            if len(self.admins) >= limits.ADMINS:
                raise RefusedError(
                    ErrorCode.LIMIT_REACHED,
                    Plural(
                        "A club has at most {count} admin.",
                        "A club has at most {count} admins.",
                        limits.ADMINS,
                    ),
                )
            self.admins.append(player_id)
