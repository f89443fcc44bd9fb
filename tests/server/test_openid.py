"""OpenID providers that stray from the usual, as their docs say they do."""

import asyncio
import socket
import time
from types import SimpleNamespace

import pytest
import uvicorn
from joserfc import jwt
from joserfc.jwk import ECKey, OctKey
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from klondike_server.runtime.refusal import RefusedError
from klondike_server.signin import providers
from klondike_server.signin.settings import SignInSettings
from tests.support.wire import eventually

SECRET, KEY = "a secret that is long enough to sign with", ECKey.generate_key(auto_kid=True)
GOOGLE = "https://accounts.google.com"


@pytest.fixture
async def stand_in():
    own = SimpleNamespace(claims={}, secret=None, refusal=None, page="/first")

    async def metadata(_):
        endpoints = {"authorization_endpoint": own.page, "token_endpoint": "/token", "jwks_uri": "/keys"}
        return JSONResponse(
            {name: url + path for name, path in endpoints.items()}
            | {
                "issuer": own.issuer,
                "id_token_signing_alg_values_supported": ["HS256" if own.secret else "ES256"],
            }
        )

    async def keys(_):
        return JSONResponse({} if own.secret else {"keys": [KEY.as_dict(private=False)]})

    async def token(_):
        if own.refusal:
            return JSONResponse(own.refusal, 401)
        now = int(time.time())
        claims = {"iss": own.issuer, "sub": "ada", "aud": "cards", "iat": now, "exp": now + 60, "nonce": "n"}
        header = {"alg": "HS256"} if own.secret else {"alg": "ES256", "kid": KEY.kid}
        signed = jwt.encode(header, claims | own.claims, OctKey.import_key(own.secret) if own.secret else KEY)
        return JSONResponse({"access_token": "a", "token_type": "Bearer", "id_token": signed})

    routes = [Route("/.well-known/openid-configuration", metadata), Route("/keys", keys)]
    application = Starlette(routes=[*routes, Route("/token", token, methods=["POST"])])
    server = uvicorn.Server(uvicorn.Config(application, log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        own.url, own.issuer = url, f"{url}/"
        settings = SignInSettings(oidc_issuer=url, oidc_client_id="cards", oidc_client_secret=SECRET)
        own.provider = providers.configured(settings)["oidc"]
        serving = asyncio.create_task(server.serve([listener]))
        await eventually(lambda: server.started)
        yield own
        server.should_exit = True
        await serving


async def signs_in(stand_in):
    try:
        return bool(await stand_in.provider.login_for("code", "http://cards.test", "verifier", "n"))
    except RefusedError:
        return False


@pytest.mark.parametrize("tenant", ["school", "other"])
async def test_a_shared_issuer_is_checked_against_the_users_tenant(stand_in, tenant):
    stand_in.issuer = stand_in.url + "/{tenantid}/v2.0"
    stand_in.claims = {"iss": f"{stand_in.url}/school/v2.0", "tid": tenant}
    assert await signs_in(stand_in) == (tenant == "school")


async def test_a_provider_that_speaks_for_another_is_refused(stand_in):
    stand_in.issuer = GOOGLE
    assert not await signs_in(stand_in)


@pytest.mark.parametrize("secret", [SECRET, SECRET.upper()])
async def test_a_provider_with_no_key_signs_with_the_clients_secret(stand_in, secret):
    stand_in.secret = secret
    assert await signs_in(stand_in) == (secret == SECRET)


async def test_the_log_has_the_providers_reason(stand_in, logs):
    stand_in.refusal = {"error": "invalid_client", "error_description": "The secret has expired."}
    assert not await signs_in(stand_in)
    assert "The secret has expired." in logs[-1]["reason"]


async def test_metadata_is_read_again_once_it_is_old(stand_in, monkeypatch):
    await stand_in.provider.authorize("http://cards.test")
    stand_in.page = "/second"
    assert "/first" in (await stand_in.provider.authorize("http://cards.test")).url
    monkeypatch.setattr(providers, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + 3601))
    assert "/second" in (await stand_in.provider.authorize("http://cards.test")).url


def test_google_is_asked_for_the_scope_that_it_needs_and_may_drop_its_scheme():
    assert providers._is_issuer(GOOGLE, {}, "accounts.google.com")
    settings = SignInSettings(oidc_issuer=GOOGLE, oidc_client_id="cards", oidc_client_secret=SECRET)
    assert providers.configured(settings)["oidc"].client.client_kwargs["scope"] == "openid profile"
