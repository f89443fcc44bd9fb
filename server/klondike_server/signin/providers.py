"""The providers. Each is asked who someone is, and for nothing else; its tokens are dropped at once."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import structlog
from pydantic import SecretStr

from klondike_protocol.errors import ErrorCode
from klondike_server.players.credentials import hash_of
from klondike_server.runtime.refusal import RefusedError
from klondike_server.signin.settings import SignInSettings

log = structlog.get_logger()

PATIENCE_S = 10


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

    async def authorize(self, redirect_uri: str) -> Authorization:
        async with self._asking():
            return Authorization(**await self.client.create_authorization_url(redirect_uri))

    async def login_for(self, code: str, redirect_uri: str, code_verifier: str, nonce: str | None) -> str:
        """Return the hash that stands for the user."""
        async with self._asking():
            token = await self.client.fetch_access_token(redirect_uri, code=code, code_verifier=code_verifier)
            if self.user_url:
                subject = (await self.client.get(self.user_url, token=token)).raise_for_status().json()["id"]
            else:
                subject = (await self.client.parse_id_token(token, nonce))["sub"]
            if not subject or type(subject) not in (str, int):
                raise ValueError("it named no user")
        return hash_of(f"{self.id} {self.issuer} {subject}")

    @asynccontextmanager
    async def _asking(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(PATIENCE_S):
                yield
        except Exception as error:  # another's server can fail in any way
            log.warning("a sign-in provider failed", provider=self.id, reason=repr(error)[:300])
            what = (
                "did not answer in time"
                if isinstance(error, TimeoutError)
                else "could not confirm who you are"
            )
            raise RefusedError(ErrorCode.UNAVAILABLE, f"Signing in failed: {self.name} {what}.") from None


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
            {"scope": "openid"},
            server_metadata_url=f"{settings.oidc_issuer}/.well-known/openid-configuration",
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
