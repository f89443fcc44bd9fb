"""What the browser needs over HTTP to stay its player.

Browsers clear script storage more readily than a cookie that a server set, so the page keeps a copy of its
tokens in one. The cookie proves nothing by itself: the page reads the tokens back, and says hello with one.
"""

from typing import Annotated

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from klondike_server.identity.limits import BROWSER_CALLS
from klondike_server.net.own_page import NO_STORE, cookie_of, read_call, set_cookie
from klondike_server.runtime.throttle import Throttle

_LONGEST_COOKIE_S = 400 * 86_400  # browsers allow no more; each visit renews it
_QR_COST = 10


class _Nothing(BaseModel):
    pass


class _Tokens(BaseModel):
    tokens: list[Annotated[str, Field(pattern=r"^[a-zA-Z0-9_.-]{0,64}$")]] = Field(max_length=50)


class _Link(BaseModel):
    link: str = Field(pattern=r"^https?://[!-~]{1,400}$")


def router(throttle: Throttle) -> APIRouter:
    calls = APIRouter(prefix="/browser", include_in_schema=False)

    @calls.post("/keep")
    async def keep(request: Request) -> Response:
        throttle.spend(BROWSER_CALLS, request.state.address)
        tokens, response = (await read_call(request, _Tokens)).tokens, JSONResponse({}, headers=NO_STORE)
        set_cookie(request, response, "|".join(tokens), _LONGEST_COOKIE_S)
        return response

    @calls.post("/recall")
    async def recall(request: Request) -> Response:
        throttle.spend(BROWSER_CALLS, request.state.address)
        await read_call(request, _Nothing)
        return JSONResponse({"tokens": cookie_of(request).split("|")}, headers=NO_STORE)

    @calls.post("/qr")
    async def qr_code(request: Request) -> Response:
        """The link holds a recovery key, so it must stay out of an address, which proxies log."""
        throttle.spend(BROWSER_CALLS, request.state.address, _QR_COST)
        matrix = segno.make_qr((await read_call(request, _Link)).link, mask=0).matrix
        return JSONResponse({"rows": ["".join(map(str, row)) for row in matrix]}, headers=NO_STORE)

    return calls
