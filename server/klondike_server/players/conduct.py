"""What moderation has decided about a player, and whom they have muted."""

import math
from dataclasses import dataclass, field
from typing import cast

from klondike_protocol import dicts
from klondike_protocol.errors import ErrorCode
from klondike_server.runtime.clock import DAY, HOUR, MINUTE
from klondike_server.runtime.refusal import RefusedError
from klondike_words import Plural, Sentences, Text

#: What a player is told of a moderator's action, by its kind.
DECISIONS = {
    "reset_name": Text("A moderator has reset your name."),
    "purge_chat": Text("A moderator has removed your messages."),
    "remove_comment": Text("A moderator has removed a comment of yours."),
    "silence": Text("A moderator has silenced you for a time."),
    "strike": Text("A moderator has struck a result of yours."),
    "strike_all": Text("A moderator has struck your results."),
    "release": Text("A moderator has released your held run, so it counts."),
    "appoint": Text("You are now a moderator. See /moderation."),
    "appoint_operator": Text("You are now an operator of this site. See /console."),
}


@dataclass(frozen=True)
class Decision:
    """A moderator's. Its words are found when it is shown, in the language of its reader."""

    action: str
    reason: str | None

    @property
    def message(self) -> Text:
        return with_reason(DECISIONS[self.action], self.reason)


@dataclass(frozen=True)
class Term:
    until: int
    reason: str | None


@dataclass
class Conduct:
    is_moderator: bool = False
    #: An operator is a moderator too.
    is_operator: bool = False
    #: They came uninvited, and have not played a game through.
    is_new: bool = False
    #: By the action that imposed it. Undoing one leaves the others.
    bans: dict[str, Term] = field(default_factory=dict)
    silences: dict[str, Term] = field(default_factory=dict)
    #: Players' ids.
    muted: list[str] = field(default_factory=list)

    def ban(self, now: int) -> RefusedError | None:
        if term := in_force(self.bans, now):
            told = Text(
                "A moderator has banned this player for another {time}.", time=_roughly(term.until - now)
            )
            return RefusedError(
                ErrorCode.BANNED, with_reason(told, term.reason), retry_after_ms=term.until - now
            )
        return None

    def has_voice(self, now: int) -> bool:
        return not in_force(self.bans | self.silences, now)

    def silence(self, now: int) -> dicts.Silence | None:
        if term := in_force(self.silences, now):
            told = Text("A moderator has silenced you for another {time}.", time=_roughly(term.until - now))
            return {"until": term.until, "message": with_reason(told, term.reason)}
        return None

    def require_voice(self, now: int) -> None:
        if silence := self.silence(now):
            raise RefusedError(ErrorCode.NOT_ALLOWED, cast(Text, silence["message"]))


def with_reason(decision: Text, reason: str | None) -> Text:
    return Sentences(decision, Text("Reason: {reason}", reason=reason) if reason else None)


def in_force(terms: dict[str, Term], now: int) -> Term | None:
    return max(
        (term for term in terms.values() if term.until > now), key=lambda term: term.until, default=None
    )


def _roughly(ms: int) -> Text:
    if ms > 2 * DAY:
        return Plural("{count} day", "{count} days", math.ceil(ms / DAY))
    if ms > 2 * HOUR:
        return Plural("{count} hour", "{count} hours", math.ceil(ms / HOUR))
    return Plural("{count} minute", "{count} minutes", math.ceil(ms / MINUTE))
