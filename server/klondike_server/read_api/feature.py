"""Results for anyone with HTTP."""

from klondike_server.read_api import limits
from klondike_server.read_api.routes import ReadApi
from klondike_server.wiring.feature import Feature
from klondike_server.wiring.services import Services


def declare(services: Services) -> Feature:
    return Feature(
        offers=["http_api"], http=ReadApi(services).router, limits=[*limits.READS.limits, limits.CSV_ROWS]
    )
