"""Signing in. With no provider it offers nothing, but still frees the logins of deleted players."""

from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from klondike_protocol import dicts, requests
from klondike_server.play.presence import Visitor, ok
from klondike_server.signin import keys
from klondike_server.signin.flow import Flow
from klondike_server.signin.limits import SIGN_INS
from klondike_server.signin.logins import Logins
from klondike_server.signin.providers import configured
from klondike_server.signin.settings import SignInSettings
from klondike_server.wiring.feature import Feature, Route
from klondike_server.wiring.senders import PLAYER
from klondike_server.wiring.services import Services


def declare(services: Services, logins: Logins, settings: SignInSettings, public_url: str | None) -> Feature:
    providers = configured(settings)

    async def list_providers(visitor: Visitor, _: requests.AskProviders) -> dicts.Providers:
        return {
            "type": "providers",
            "providers": [{"id": each.id, "name": each.name} for each in providers.values()],
        }

    async def providers_at_the_door(_: Request) -> Response:
        return JSONResponse(
            {"providers": [{"id": each.id, "name": each.name} for each in providers.values()]}
        )

    router = APIRouter(include_in_schema=False)
    router.add_route("/providers.json", providers_at_the_door)
    if providers and public_url:
        router.include_router(Flow(services, logins, providers, public_url, settings.members_from).router)

    async def remove_login(visitor: Visitor, request: requests.RemoveLogin) -> dicts.Ok:
        await logins.remove(visitor.player.id, request.provider)
        visitor.afterwards = partial(services.follow_rename, visitor.player.id)
        return ok()

    return Feature(
        offers=["sign_in"] if providers else [],
        routes=[
            Route(requests.AskProviders, list_providers, PLAYER),
            Route(requests.RemoveLogin, remove_login, PLAYER),
        ],
        http=router,
        jobs={"login": logins.settle},
        keys=keys.ALL,
        limits=SIGN_INS.limits,
        on_deletion=logins.forget,
    )
