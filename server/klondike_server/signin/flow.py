"""A sign-in, from the page's first call to its second.

The provider sends the browser back to the page at /signin/PROVIDER, which hands on what it was given. A
state works once, for the provider, the browser and the player that began it, and on any node.
"""

import re
import secrets
from dataclasses import dataclass
from urllib.parse import urlsplit

import structlog
from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from klondike_protocol.errors import ErrorCode
from klondike_server.net.own_page import NO_STORE, cookie_of, read_call, set_cookie
from klondike_server.players.credentials import hash_of
from klondike_server.runtime import documents
from klondike_server.runtime.clock import MINUTE, SECOND
from klondike_server.runtime.refusal import RefusedError
from klondike_server.signin import keys
from klondike_server.signin.limits import SIGN_INS
from klondike_server.signin.logins import Logins
from klondike_server.signin.providers import Provider
from klondike_server.store import ops
from klondike_server.wiring.services import Services
from klondike_words import Text

log = structlog.get_logger()

_PENDING_MS = 15 * MINUTE


class _Begin(BaseModel):
    #: None for someone at the door, who is no player yet.
    token: str | None = None


class _Finish(_Begin):
    state: str = ""
    code: str = ""
    error: str = ""
    error_description: str = ""


@dataclass
class _Pending:
    provider: str
    player_id: str
    #: The hash of the secret in the browser's cookie.
    browser: str
    code_verifier: str
    nonce: str | None
    expires_at: int


class Flow:
    def __init__(
        self,
        services: Services,
        logins: Logins,
        providers: dict[str, Provider],
        public_url: str,
        members_from: list[str],
    ) -> None:
        self._members_from = set(members_from) if services.policy.is_for_members else set()
        self._services = services
        self._store = services.store
        self._clock = services.clock
        self._credentials = services.credentials
        self._logins = logins
        self._providers = providers
        self._public_url = public_url
        self.router = APIRouter(prefix="/signin/{provider_id}", include_in_schema=False)
        self.router.add_api_route("/begin", self._begin, methods=["POST"])
        self.router.add_api_route("/finish", self._finish, methods=["POST"])

    def _provider_for(self, request: Request, provider_id: str) -> Provider:
        self._services.throttle.spend(SIGN_INS, request.state.address)
        if provider_id not in self._providers:
            raise RefusedError(ErrorCode.NOT_FOUND, Text("This server does not sign in with that provider."))
        return self._providers[provider_id]

    def _redirect_uri(self, provider: Provider) -> str:
        return f"{self._public_url}/signin/{provider.id}"

    async def _caller(self, call: _Begin) -> str:
        return (await self._credentials.holder_of_token(call.token)).player.id if call.token else ""

    def _kinds_for(self, player_id: str) -> set[str]:
        """A member has nothing to prove."""
        return set() if player_id else {entry.partition(":")[0] for entry in self._members_from}

    async def _let_in(self, login: str, provider: Provider, circles: set[str]) -> str:
        if owner := await self._logins.settle(login):
            return owner
        if self._services.policy.is_for_members and not circles & self._members_from:
            message = Text("That account is not one that this site lets in. Ask for an invitation.")
            raise RefusedError(ErrorCode.MEMBERS_ONLY, message)
        return await self._logins.claim(login, provider, await self._credentials.register_by_sign_in())

    async def _begin(self, request: Request, provider_id: str) -> Response:
        provider = self._provider_for(request, provider_id)
        player_id = await self._caller(await read_call(request, _Begin))
        if _origin(request.headers.get("Origin", self._public_url)) != _origin(self._public_url):
            raise RefusedError(
                ErrorCode.NOT_ALLOWED, Text("Signing in works only at {address}.", address=self._public_url)
            )
        authorization = await provider.authorize(self._redirect_uri(provider), self._kinds_for(player_id))
        browser = cookie_of(request) or secrets.token_urlsafe(24)  # another tab may have begun too
        pending = _Pending(
            provider.id,
            player_id,
            hash_of(browser),
            authorization.code_verifier,
            authorization.nonce,
            self._clock.now() + _PENDING_MS,
        )
        key = keys.pending(hash_of(authorization.state))
        await self._store.commit([ops.put(key, documents.encode(pending), _PENDING_MS)])
        response = JSONResponse({"url": authorization.url}, headers=NO_STORE)
        set_cookie(request, response, browser, _PENDING_MS // SECOND)
        return response

    async def _finish(self, request: Request, provider_id: str) -> Response:
        provider, call = self._provider_for(request, provider_id), await read_call(request, _Finish)
        player_id = await self._caller(call)
        pending = await self._spend_state(call.state, (provider.id, player_id, hash_of(cookie_of(request))))
        if call.error or not call.code:
            reason = f"{call.error}: {call.error_description}"
            log.warning("a sign-in provider sent no code", provider=provider.id, reason=reason[:600])
            raise _refusal_by(provider, call.error)
        login, circles = await provider.login_for(
            call.code,
            self._redirect_uri(provider),
            pending.code_verifier,
            pending.nonce,
            self._kinds_for(player_id),
        )
        owner = await (
            self._logins.claim(login, provider, player_id)
            if player_id
            else self._let_in(login, provider, circles)
        )
        if owner == player_id:
            await self._services.follow_rename(player_id)
            return JSONResponse({"link_code": None}, headers=NO_STORE)
        # The page asks its player first, as for any other link code.
        link_code, _ = await self._credentials.new_link_code(owner, None)
        return JSONResponse({"link_code": link_code}, headers=NO_STORE)

    async def _spend_state(self, state: str, caller: tuple[str, str, str]) -> _Pending:
        key = keys.pending(hash_of(state))
        if document := await self._store.get(key):
            pending = documents.decode(_Pending, document)
            if caller != (pending.provider, pending.player_id, pending.browser):
                message = Text(
                    "This sign-in was begun in another browser or as another player, or cookies are blocked."
                )
                raise RefusedError(ErrorCode.NOT_ALLOWED, message)
            is_first = await self._store.commit([ops.expect(key, document), ops.delete(key)])
            if is_first and self._clock.now() < pending.expires_at:
                return pending
        raise RefusedError(ErrorCode.NOT_FOUND, Text("This sign-in was already used, or has expired."))


def _origin(url: str) -> tuple[str, str]:
    parts = urlsplit(url.lower())
    return parts.scheme, parts.netloc.removesuffix(":443" if parts.scheme == "https" else ":80")


def _refusal_by(provider: Provider, error: str) -> RefusedError:
    if error == "access_denied":
        return RefusedError(
            ErrorCode.NOT_ALLOWED, Text("The sign-in was declined at {provider}.", provider=provider.name)
        )
    if re.fullmatch(r"[a-z_]{1,60}", error):
        message = Text(
            "Signing in failed: {provider} reported an error ({code}).", provider=provider.name, code=error
        )
    else:
        message = Text("Signing in failed: {provider} reported an error.", provider=provider.name)
    return RefusedError(ErrorCode.UNAVAILABLE, message)
