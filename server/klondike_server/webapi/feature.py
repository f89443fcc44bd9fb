"""Results for anyone with HTTP."""

from klondike_server.play.declaration import Feature
from klondike_server.play.services import Services
from klondike_server.webapi import limits
from klondike_server.webapi.routes import ReadApi


def declare(services: Services) -> Feature:
    return Feature(
        offers=["http_api"], http=ReadApi(services).router, limits=[*limits.READS.limits, limits.CSV_ROWS]
    )
