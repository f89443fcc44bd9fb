"""Letting new players in: invitations, the pause of new guests, and where banned players came from."""

import hmac
import secrets
from dataclasses import dataclass

from klondike_protocol import dicts
from klondike_protocol.errors import ErrorCode
from klondike_server.players import keys
from klondike_server.players.credentials import Admission, Credentials
from klondike_server.players.policy import Policy
from klondike_server.runtime import documents
from klondike_server.runtime.changes import change_document
from klondike_server.runtime.clock import DAY, Clock
from klondike_server.runtime.codes import is_code, new_code
from klondike_server.runtime.refusal import RefusedError
from klondike_server.runtime.site_state import SiteState
from klondike_server.store import Store, ops
from klondike_words import Text

_CODE_LENGTH = 16
#: How long the hash of an address is kept.
TRACE_MS = 14 * DAY


@dataclass
class Invitation:
    code: str
    label: str | None
    uses: int
    expires_at: int
    used: int = 0
    is_revoked: bool = False

    def fault(self, now: int) -> Text | None:
        if self.is_revoked or now >= self.expires_at:
            return Text("That invitation has expired, or was revoked. Ask for a new one.")
        return Text("That invitation is used up. Ask for a new one.") if self.used >= self.uses else None

    def view(self, now: int) -> dicts.Invitation:
        return {
            "code": self.code,
            "label": self.label,
            "uses": self.uses,
            "used": self.used,
            "expires_at": self.expires_at,
            "revoked": self.is_revoked,
            "works": self.fault(now) is None,
        }


def members_only() -> RefusedError:
    return RefusedError(ErrorCode.MEMBERS_ONLY, Text("This site is for its members. You need an invitation."))


class Door:
    def __init__(
        self, store: Store, clock: Clock, credentials: Credentials, policy: Policy, state: SiteState
    ) -> None:
        self._store, self._clock, self._credentials = store, clock, credentials
        self._policy, self._state = policy, state
        self._hash_key = b""

    async def refusal(self) -> RefusedError | None:
        """Say why a new player with no invitation cannot come in now, if so."""
        if self._policy.is_for_members:
            return members_only()
        if (wait_ms := (await self._state.read()).guests_paused_until - self._clock.now()) > 0:
            message = Text("This site is not taking new guests just now. Try again later.")
            return RefusedError(ErrorCode.MEMBERS_ONLY, message, retry_after_ms=wait_ms)
        return None

    async def let_in(self, name: str | None, bot: bool, address: str, invite: str | None) -> Admission:
        """Without an invitation, ask ``refusal`` first. Where none is needed, a bad one is ignored."""
        fault = None if invite is None else await self._spend(invite)
        if fault and await self.refusal():
            raise RefusedError(ErrorCode.MEMBERS_ONLY, fault, field="invite")
        admission = await self._credentials.register(name, bot, None if fault else invite)
        player_id, now = admission.stored.player.id, self._clock.now()
        if banned := await self._store.get(keys.banned_from(await self.note_origin(player_id, address))):
            await self._store.commit(
                [
                    ops.put(keys.arrival(player_id), b"%b %d" % (banned, now), TRACE_MS),
                    ops.rank(keys.arrivals(), player_id, -now),
                    ops.expire(keys.arrivals(), TRACE_MS),
                ]
            )
        return admission

    # Invitations

    async def invite(self, uses: int, for_ms: int, label: str | None) -> Invitation:
        now = self._clock.now()
        made = Invitation(new_code(_CODE_LENGTH), label, uses, now + for_ms)
        listed = ops.rank(keys.invitations(), made.code, -await self._store.count(keys.invitations()))
        await self._store.commit([ops.put(keys.invitation(made.code), documents.encode(made)), listed])
        return made

    async def invitation(self, code: str) -> Invitation | None:
        return (
            await documents.read(self._store, Invitation, keys.invitation(code))
            if is_code(code, _CODE_LENGTH)
            else None
        )

    async def revoke(self, code: str) -> Invitation:
        if (found := await self.invitation(code)) is None:
            raise RefusedError(
                ErrorCode.NOT_FOUND, Text("There is no such invitation. Check that it is whole.")
            )
        await change_document(
            self._store, Invitation, keys.invitation(code), lambda it: setattr(it, "is_revoked", True)
        )
        return found

    async def _spend(self, code: str) -> Text | None:
        """Use an invitation once, or say why it cannot be."""
        fault: Text | None = Text("There is no such invitation. Check that it is whole.")

        def spend(invitation: Invitation) -> None:
            nonlocal fault
            fault = invitation.fault(self._clock.now())
            invitation.used += fault is None

        if is_code(code, _CODE_LENGTH):
            await change_document(self._store, Invitation, keys.invitation(code), spend)
        return fault

    # Where players come from. No address is stored, and the hash's key is in no backup.

    async def note_origin(self, player_id: str, address: str) -> str:
        if not self._hash_key:
            await self._store.commit(
                [ops.expect(keys.hash_key(), None), ops.put(keys.hash_key(), secrets.token_hex(32).encode())]
            )
            self._hash_key = await self._store.get(keys.hash_key()) or b""
        origin = hmac.digest(self._hash_key, address.encode(), "sha256").hex()[:20]
        await self._store.commit([ops.put(keys.came_from(player_id), origin.encode(), TRACE_MS)])
        return origin

    async def note_ban(self, player_id: str) -> None:
        if origin := await self._store.get(keys.came_from(player_id)):
            await self._store.commit(
                [ops.put(keys.banned_from(origin.decode()), player_id.encode(), TRACE_MS)]
            )

    async def forget(self, player_id: str) -> None:
        await self._store.commit([ops.delete(keys.came_from(player_id))])
        await self._store.commit(
            [ops.delete(keys.arrival(player_id)), ops.unrank(keys.arrivals(), player_id)]
        )
