"""Sign-in providers on loopback: a real OIDC one, and stand-ins written from GitHub's and Discord's docs."""

import asyncio
import secrets
import socket
from base64 import b64encode, urlsafe_b64encode
from contextlib import asynccontextmanager
from hashlib import sha256
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import uvicorn
from starlette.applications import Starlette
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from tests.support.processes import Process, free_port
from tests.support.wire import eventually

CLIENT_ID, CLIENT_SECRET = "cards", "hush"
#: For a node that must have a provider, but never asks it.
SOME_PROVIDER = {
    "public_url": "http://cards.test",
    "oidc_issuer": "http://127.0.0.1:9",
    "oidc_client_id": CLIENT_ID,
    "oidc_client_secret": CLIENT_SECRET,
}
_FORM = "application/x-www-form-urlencoded"


class OidcProvider(Process):
    def __init__(self, folder, site):
        port = free_port()
        script = Path(__file__).with_name("oidc_provider.mjs")
        super().__init__(
            ["node", str(script), str(port), f"{site}/signin/oidc"], folder / "oidc.log", "listening"
        )
        self.settings = {
            "oidc_issuer": f"http://127.0.0.1:{port}",
            "oidc_client_id": CLIENT_ID,
            "oidc_client_secret": CLIENT_SECRET,
            "oidc_name": "School",
        }


class StandIns:
    """Both services on one port. Whoever comes is ``user``, and approves at once unless told otherwise."""

    def __init__(self):
        self.user = 583231
        self.organisations, self.emails = [], []
        #: Sent back in place of a code.
        self.error = None
        #: By step, "token" or "user": a response to give instead, or "hang".
        self.faults = {}
        self.authorizations, self.tokens = [], {}
        self._codes, self._closing = {}, asyncio.Event()

    @asynccontextmanager
    async def running(self):
        routes = [
            Route("/login/oauth/authorize", self._authorize),
            Route("/login/oauth/access_token", self._faulty("token", self._github_token), methods=["POST"]),
            Route("/user", self._faulty("user", self._user_as(int, "login"))),
            Route("/user/orgs", lambda _: JSONResponse([{"login": each} for each in self.organisations])),
            Route("/user/emails", lambda _: JSONResponse(self.emails)),
            Route("/oauth2/authorize", self._authorize),
            Route("/api/oauth2/token", self._faulty("token", self._discord_token), methods=["POST"]),
            Route("/api/v10/users/@me", self._faulty("user", self._user_as(str, "username"))),
        ]
        server = uvicorn.Server(uvicorn.Config(Starlette(routes=routes), log_config=None, ws="none"))
        with socket.create_server(("127.0.0.1", 0)) as listener:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            self.settings = {"github_url": url, "github_api_url": url, "discord_url": url}
            for provider in ("github", "discord"):
                self.settings |= {
                    f"{provider}_client_id": CLIENT_ID,
                    f"{provider}_client_secret": CLIENT_SECRET,
                }
            serving = asyncio.create_task(server.serve([listener]))
            await eventually(lambda: server.started)
            try:
                yield self
            finally:
                self._closing.set()
                server.should_exit = True
                await serving

    def _faulty(self, step, handler):
        async def answer(request):
            if self.faults.get(step) == "hang":
                await self._closing.wait()
                return Response(status_code=504)
            return self.faults.get(step) or await handler(request)

        return answer

    async def _authorize(self, request):
        asked, code = dict(request.query_params), secrets.token_hex(10)
        self.authorizations.append(asked)
        self._codes[code] = asked, self.user
        outcome = {"error": self.error} if self.error else {"code": code}
        return RedirectResponse(
            f"{asked['redirect_uri']}?{urlencode({**outcome, 'state': asked['state']})}", 302
        )

    def _grant(self, form):
        """Spend a code on a token, if it comes with its verifier and its redirect address."""
        asked, user = self._codes.pop(form.get("code"), ({}, None))
        challenge = (
            urlsafe_b64encode(sha256(form.get("code_verifier", "").encode()).digest()).decode().rstrip("=")
        )
        wanted = {
            "code_challenge": challenge,
            "code_challenge_method": "S256",
            "redirect_uri": form.get("redirect_uri"),
        }
        if not asked.items() >= wanted.items():
            return None
        self.tokens[token := secrets.token_hex(16)] = user
        return token

    async def _github_token(self, request):
        """GitHub answers errors with 200, and in JSON only on request."""
        form = dict(parse_qsl((await request.body()).decode()))
        if (form.get("client_id"), form.get("client_secret")) != (CLIENT_ID, CLIENT_SECRET):
            body = {"error": "incorrect_client_credentials"}
        elif token := self._grant(form):
            body = {"access_token": token, "scope": "", "token_type": "bearer"}
        else:
            body = {"error": "bad_verification_code"}
        wants_json = request.headers["Accept"] == "application/json"
        return JSONResponse(body) if wants_json else Response(urlencode(body), media_type=_FORM)

    async def _discord_token(self, request):
        form = dict(parse_qsl((await request.body()).decode()))
        if (
            request.headers.get("Authorization")
            != f"Basic {b64encode(f'{CLIENT_ID}:{CLIENT_SECRET}'.encode()).decode()}"
        ):
            return JSONResponse({"error": "invalid_client"}, 401)
        is_right = (
            request.headers["Content-Type"].startswith(_FORM) and form["grant_type"] == "authorization_code"
        )
        if not (token := is_right and self._grant(form)):
            return JSONResponse({"error": "invalid_grant"}, 400)
        more = {"expires_in": 604800, "refresh_token": f"refresh-{token}", "scope": "identify"}
        return JSONResponse({"access_token": token, "token_type": "Bearer", **more})

    def _user_as(self, id_type, name_field):
        async def answer(request):
            user = self.tokens.get(request.headers.get("Authorization", "").removeprefix("Bearer "))
            if user is None:
                return JSONResponse({"message": "Unauthorized"}, 401)
            return JSONResponse({"id": id_type(user), name_field: "name-at-provider"})

        return answer
