"""Results for anyone with HTTP."""

from klondike_server.read_api import limits
from klondike_server.read_api.routes import ReadApi
from klondike_server.wiring.feature import Feature
from klondike_server.wiring.reader import Reader
from klondike_server.wiring.services import Services


def declare(services: Services, reader: Reader) -> Feature:
    return Feature(
        offers=["http_api"],
        http=ReadApi(services, reader).router,
        limits=[*limits.READS.limits, limits.CSV_ROWS],
    )
