"""The providers. Each is asked who someone is, and its tokens are dropped at once."""

import asyncio
import time
from base64 import urlsafe_b64encode
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import structlog
from pydantic import SecretStr

from klondike_protocol.errors import ErrorCode
from klondike_server.players.credentials import hash_of
from klondike_server.runtime.refusal import RefusedError
from klondike_server.signin.circles import SCOPES, circles_of
from klondike_server.signin.settings import SignInSettings
from klondike_words import Text

log = structlog.get_logger()

PATIENCE_S = 10
_METADATA_S = 3600
_GOOGLE = "https://accounts.google.com"


@dataclass(frozen=True)
class Authorization:
    """Where to send a browser, and what is needed when it comes back."""

    url: str
    state: str
    code_verifier: str
    nonce: str | None = None


@dataclass(frozen=True)
class Provider:
    id: str
    name: str
    #: Users' ids are unique within it.
    issuer: str
    #: Authlib's.
    client: Any
    #: Where a plain OAuth provider says who the user is. An OpenID one says it in its token.
    user_url: str | None = None

    async def authorize(self, redirect_uri: str, kinds: Collection[str] = ()) -> Authorization:
        """``kinds`` are those of the entries that could let the user in. Only they are asked for."""
        async with self._asking():
            more = [scope for kind, scope in SCOPES[self.id].items() if kind in kinds]
            if "groups" not in self.client.server_metadata.get(
                "scopes_supported", ()
            ):  # Entra would refuse it
                more = [scope for scope in more if scope != "groups"]
            scope = (
                {"scope": " ".join([self.client.client_kwargs.get("scope", ""), *more]).strip()}
                if more
                else {}
            )
            return Authorization(**await self.client.create_authorization_url(redirect_uri, **scope))

    async def login_for(
        self, code: str, redirect_uri: str, code_verifier: str, nonce: str | None, kinds: Collection[str] = ()
    ) -> tuple[str, set[str]]:
        """Return the hash that stands for the user, and the circles that they are in."""
        async with self._asking():
            token = await self.client.fetch_access_token(redirect_uri, code=code, code_verifier=code_verifier)
            if self.user_url:
                user = (await self.client.get(self.user_url, token=token)).raise_for_status().json()
            else:
                user = await self._claims_of(token, nonce)
            subject = user["id" if self.user_url else "sub"]
            if not subject or type(subject) not in (str, int):
                raise ValueError("it named no user")
            circles = (
                await circles_of(self.id, self.client, token, self.user_url, user, kinds) if kinds else set()
            )
        return hash_of(f"{self.id} {self.issuer} {subject}"), circles

    async def _claims_of(self, token: dict[str, Any], nonce: str | None) -> dict[str, Any]:
        metadata = self.client.server_metadata
        if set(metadata.get("id_token_signing_alg_values_supported", ())) == {"HS256"}:
            # It has no key of its own, as Authentik may not, and signs with the client's secret.
            key = urlsafe_b64encode(self.client.client_secret.encode()).decode().rstrip("=")
            metadata["jwks"] = {"keys": [{"kty": "oct", "k": key}]}
        issuer = {"essential": True, "validate": partial(_is_issuer, metadata["issuer"])}
        if (claims := await self.client.parse_id_token(token, nonce, {"iss": issuer})) is None:
            raise ValueError("it sent no ID token")
        return dict(claims)

    async def _discover(self) -> None:
        """Authlib would keep a provider's addresses and keys for good, and refuses Entra's shared issuer."""
        metadata = self.client.server_metadata
        if time.monotonic() < metadata.get("read_again_at", 0):
            return
        url = f"{self.issuer}/.well-known/openid-configuration"
        found = (await self.client.get(url, withhold_token=True)).raise_for_status().json()
        if urlsplit(found["issuer"])[:2] != urlsplit(self.issuer)[:2]:
            raise ValueError(f"it calls itself {found['issuer']}, so give that as KLONDIKE_OIDC_ISSUER")
        self.client.server_metadata = found | {"read_again_at": time.monotonic() + _METADATA_S}

    @asynccontextmanager
    async def _asking(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(PATIENCE_S):
                if not self.user_url:
                    await self._discover()
                yield
        except Exception as error:  # another's server can fail in any way
            reason = f"{type(error).__name__}: {error}"
            log.warning("a sign-in provider failed", provider=self.id, reason=reason[:600])
            self.client.server_metadata.pop("read_again_at", None)
            if isinstance(error, TimeoutError):
                message = Text("Signing in failed: {provider} did not answer in time.", provider=self.name)
            else:
                message = Text(
                    "Signing in failed: {provider} could not confirm who you are.", provider=self.name
                )
            raise RefusedError(ErrorCode.UNAVAILABLE, message) from None


def _is_issuer(published: str, claims: dict[str, Any], issuer: str) -> bool:
    """Entra's shared endpoints leave a gap for each user's tenant, and Google may drop its scheme."""
    if published == _GOOGLE:
        return issuer in (_GOOGLE, "accounts.google.com")
    return issuer == published.replace("{tenantid}", str(claims.get("tid")))


def configured(settings: SignInSettings) -> dict[str, Provider]:
    providers = []
    if settings.github_client_id:
        client = _client(
            settings.github_client_id,
            settings.github_client_secret,
            {
                "token_endpoint_auth_method": "client_secret_post"
            },  # with no scope, it shows the public profile
            authorize_url=f"{settings.github_url}/login/oauth/authorize",
            access_token_url=f"{settings.github_url}/login/oauth/access_token",
        )
        providers.append(
            Provider("github", "GitHub", settings.github_url, client, f"{settings.github_api_url}/user")
        )
    if settings.discord_client_id:
        url = settings.discord_url
        client = _client(
            settings.discord_client_id,
            settings.discord_client_secret,
            {"scope": "identify"},
            authorize_url=f"{url}/oauth2/authorize",
            access_token_url=f"{url}/api/oauth2/token",
        )
        providers.append(Provider("discord", "Discord", url, client, f"{url}/api/v10/users/@me"))
    if settings.oidc_client_id and settings.oidc_issuer:
        client = _client(
            settings.oidc_client_id,
            settings.oidc_client_secret,
            {
                "scope": "openid profile" if settings.oidc_issuer == _GOOGLE else "openid"
            },  # it asks for one more
        )
        providers.append(Provider("oidc", settings.oidc_name, settings.oidc_issuer, client))
    return {provider.id: provider for provider in providers}


def _client(client_id: str, secret: SecretStr | None, options: dict[str, str], **urls: Any) -> Any:
    import httpx2  # only a node with a provider pays for these
    from authlib.integrations.starlette_client import OAuth

    # Authlib makes a client for each call, and reading the certificates anew would hold every move for 30 ms.
    certificates = httpx2.create_ssl_context()
    return OAuth().register(
        "provider",
        client_id=client_id,
        client_secret=secret and secret.get_secret_value(),
        client_kwargs={"code_challenge_method": "S256", "timeout": None, "verify": certificates, **options},
        **urls,
    )
