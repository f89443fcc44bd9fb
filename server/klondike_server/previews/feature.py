"""Link previews."""

from cachetools import LRUCache
from fastapi import APIRouter, Request, Response

from klondike_server.previews import picture
from klondike_server.previews.limits import PREVIEWS
from klondike_server.previews.wording import Previews
from klondike_server.races.parts import Races
from klondike_server.wiring.feature import Feature
from klondike_server.wiring.reader import Reader
from klondike_server.wiring.services import Services

_PICTURES_KEPT = 100


def declare(services: Services, races: Races, reader: Reader, logo: bytes | None) -> Feature:
    previews, router = Previews(services, races, reader), APIRouter()
    pictures: LRUCache[tuple[str, str], bytes] = LRUCache(_PICTURES_KEPT)

    async def preview_picture(request: Request) -> Response:
        address = request.state.address
        preview = await previews.of(request.query_params.get("page", "/"), address)
        words = ("", "") if "plain" in request.query_params else (preview.headline, preview.detail)
        drawn = pictures.get(words) or await services.workers.hints.run(
            address, picture.draw, *words, services.site_name, logo
        )
        pictures[words] = drawn
        return Response(drawn, 200, {"Cache-Control": "max-age=300"}, "image/png")

    router.add_route("/preview.png", preview_picture, ["GET", "HEAD"])
    return Feature(offers=["previews"], http=router, limits=PREVIEWS.limits, preview_of=previews.of)
