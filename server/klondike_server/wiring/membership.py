"""What the features below clubs need to know of one: who may see it, and who may play there."""

from collections.abc import Collection
from dataclasses import dataclass

from klondike_protocol.errors import ErrorCode
from klondike_server.runtime.refusal import RefusedError
from klondike_words import Text


class ClubNotFoundError(RefusedError):
    def __init__(self) -> None:
        super().__init__(ErrorCode.NOT_FOUND, Text("There is no such club, or it is by invitation only."))


@dataclass(frozen=True, slots=True)
class Membership:
    """A club that does not exist has an empty one, so it looks like any other that is private."""

    members: Collection[str] = ()
    is_open: bool = False

    def admits(self, player_id: str, *, to_play: bool = False) -> bool:
        return player_id in self.members or (self.is_open and not to_play)

    def require(self, player_id: str, unseen: RefusedError, *, to_play: bool = False) -> None:
        if not self.admits(player_id):
            raise unseen
        if not self.admits(player_id, to_play=to_play):
            raise RefusedError(
                ErrorCode.NOT_ALLOWED, Text("That is for the club's members. Join the club first.")
            )
