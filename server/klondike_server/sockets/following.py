"""Keeping answers true: a request that is followed is answered again, and sent if the answer differs.

Nothing has to say that it has changed something, so no feature can forget to, and no news can be lost. The
price is the reading. So a quiet answer is read less often, a crowd's is built once, and a round has an
allowance of CPU that addresses share in turn. A busy node therefore follows more slowly, and its moves do not
wait.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, cast

import orjson
import structlog

from klondike_protocol import dicts
from klondike_protocol.errors import ErrorCode
from klondike_protocol.requests import Read, Unfollow, Watchable
from klondike_server.net.frames import encoded
from klondike_server.play.presence import NOBODY, Visitor, ok
from klondike_server.runtime.refusal import RefusedError
from klondike_server.sockets.limits import FOLLOWS
from klondike_server.store import StoreUnavailableError
from klondike_server.wiring.feature import Route
from klondike_words import Text

log = structlog.get_logger()

_CPU_A_ROUND_S = 0.2
#: An answer that has been the same for so many rounds is read only in every third.
_QUIET_AFTER, _QUIET_EVERY = 10, 3
_SENT_AT_ONCE = 50
_LONG_REPLY = 2048


@dataclass(eq=False, slots=True)
class _Follow:
    visitor: Visitor
    route: Route
    request: Read
    #: None for a ``watch``, whose replies are sent as they are, and whose refusals are not sent.
    name: str | None
    #: Those with the same one are read together.
    subject: Hashable
    #: A hash of the last reply, and the version of what is shared.
    sent: int | None
    version: object = None
    #: In rounds.
    changed_at: int = 0
    read_at: int = 0


class Following:
    def __init__(self) -> None:
        #: A name is text. The key of a ``watch`` is its kind of request.
        self._follows: dict[Visitor, dict[Hashable, _Follow]] = {}
        self._round = 0

    def make_room(self, visitor: Visitor, request: Read) -> None:
        """End what a request replaces, before it is answered."""
        own = self._follows.get(visitor, {})
        if isinstance(request, Watchable) and request.watch is not None:
            own.pop(type(request), None)
        if request.follow is not None and own.pop(request.follow, None) is None and len(own) >= FOLLOWS:
            message = Text("This connection follows as much as it may. Unfollow something first.")
            raise RefusedError(ErrorCode.LIMIT_REACHED, message, field="follow")

    def note(self, visitor: Visitor, route: Route, request: Read, reply: dicts.Reply | None) -> None:
        """Follow a request if it asks for that. With no ``reply``, the stores could not be reached."""
        keys: list[Hashable] = [] if request.follow is None else [request.follow]
        if isinstance(request, Watchable) and request.watch and reply and reply["type"] != "error":
            keys.append(type(request))
        for key in keys:
            subject = request.model_dump_json(exclude={"id", "follow", "watch"}) if route.shared else object()
            name, sent = (
                key if isinstance(key, str) else None,
                reply and hash(encoded(reply, visitor.language)),
            )
            follow = _Follow(
                visitor, route, request, name, subject, sent or None, None, self._round, self._round
            )
            self._follows.setdefault(visitor, {})[key] = follow

    async def unfollow(self, visitor: Visitor, request: Unfollow) -> dicts.Ok:
        for name in request.names:
            self._follows.get(visitor, {}).pop(name, None)
        return ok()

    def forget(self, visitor: Visitor) -> None:
        self._follows.pop(visitor, None)

    async def look(self) -> None:
        self._round += 1
        until = time.process_time() + _CPU_A_ROUND_S
        for follows in self._in_turn():
            for follow in follows:
                follow.read_at = self._round
            try:
                with suppress(StoreUnavailableError):  # the last answer stays until there is another
                    await self._read(follows)
            except Exception:
                log.exception("a followed request failed")
            if time.process_time() > until:
                return

    def _in_turn(self) -> list[list[_Follow]]:
        """List those due, by subject. Each address's longest wait comes before any address's second."""
        subjects: dict[Hashable, list[_Follow]] = {}
        due = (each for own in self._follows.values() for each in own.values() if self._is_due(each))
        for follow in sorted(due, key=lambda each: each.read_at):
            subjects.setdefault(follow.subject, []).append(follow)
        asked: Counter[str] = Counter()

        def turn(follows: list[_Follow]) -> int:
            address = min((each.visitor.connection.address for each in follows), key=asked.__getitem__)
            asked[address] += 1
            return asked[address]

        return sorted(subjects.values(), key=turn)

    def _is_due(self, follow: _Follow) -> bool:
        connection = follow.visitor.connection
        if follow.visitor.player is NOBODY or (connection.unread_since and connection.is_behind()):
            return False
        is_quiet = self._round - follow.changed_at > _QUIET_AFTER and not follow.route.shared
        return not is_quiet or self._round - follow.read_at >= _QUIET_EVERY

    async def _read(self, follows: list[_Follow]) -> None:
        route, shared = follows[0].route, None
        with suppress(RefusedError):  # each is then told why by the handler
            shared = await route.shared(follows[0].request) if route.shared else None
        behind = [each for each in follows if shared is None or each.version != shared.version]
        reply_for = await shared.replies([each.visitor for each in behind]) if shared and behind else None
        for number, follow in enumerate(behind, 1):
            if self._is_wanted(follow):
                self._send(follow, (reply_for and reply_for(follow.visitor)) or await self._answer(follow))
                follow.version = shared and shared.version
            if number % _SENT_AT_ONCE == 0 or number == len(behind):
                await asyncio.sleep(0)

    async def _answer(self, follow: _Follow) -> dicts.Reply:
        try:
            await follow.route.sender.check(follow.visitor, follow.request)
            return await follow.route.handler(follow.visitor, follow.request)
        except RefusedError as refusal:
            refusal.name_what_is_unknown(follow.request)
            if refusal.was_a_guess:  # asking again and again would use up its address's guesses
                self._send(follow, refusal.reply)
                self._follows.get(follow.visitor, {}).pop(follow.name, None)
            return refusal.reply

    def _is_wanted(self, follow: _Follow) -> bool:
        return (
            follow.visitor.player is not NOBODY and follow in self._follows.get(follow.visitor, {}).values()
        )

    def _send(self, follow: _Follow, reply: dicts.Reply) -> None:
        visitor, body = follow.visitor, encoded(reply, follow.visitor.language)
        if hash(body) == follow.sent or not self._is_wanted(follow):
            return
        follow.sent, follow.changed_at = hash(body), self._round
        if follow.name is not None:
            visitor.send(
                {"type": "changed", "follow": follow.name, "reply": cast(Any, orjson.Fragment(body))}
            )
        elif reply["type"] != "error":
            visitor.send(reply)
        if len(body) > _LONG_REPLY:
            visitor.connection.ask_for_receipt()
