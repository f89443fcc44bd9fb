"""Who may come to this site, and who may write for others on it. Pure."""

from dataclasses import dataclass
from typing import Literal

from klondike_protocol import dicts
from klondike_server.players.conduct import Conduct
from klondike_server.players.player import Player, StoredPlayer
from klondike_words import Text


@dataclass(frozen=True)
class Policy:
    is_for_members: bool = False
    chat: Literal["on", "signed_in", "off"] = "on"
    trusts_new_guests: bool = False

    def gag(self, player: Player) -> Text | None:
        """Say why the site takes no free text from a player, if so."""
        if self.chat == "off":
            return Text("Chat and other messages are turned off on this site.")
        if self.chat == "signed_in" and not player.signed_in:
            return Text("On this site, only those who have signed in can write to others.")
        return None

    def is_newcomer(self, player: Player, conduct: Conduct) -> bool:
        is_trusted = self.is_for_members or self.trusts_new_guests or player.signed_in or conduct.is_moderator
        return conduct.is_new and not is_trusted

    def shows_names_by(self, author: StoredPlayer | None, now: int, *, to_strangers: bool = True) -> bool:
        """Whether the title of a club or a tournament may be shown, given who answers for it."""
        if author is None or not author.conduct.has_voice(now):
            return False
        return not (to_strangers and self.is_newcomer(author.player, author.conduct))

    def shows_text_by(self, author: StoredPlayer | None, now: int, *, to_strangers: bool = True) -> bool:
        is_shown = self.shows_names_by(author, now, to_strangers=to_strangers)
        return is_shown and author is not None and self.gag(author.player) is None

    def rights_of(self, player: Player, conduct: Conduct, now: int) -> dicts.Rights:
        return {
            "moderator": conduct.is_moderator,
            "operator": conduct.is_operator,
            "silence": conduct.silence(now),
            "no_chat": self.gag(player),
            "newcomer": self.is_newcomer(player, conduct),
        }
