"""Results for anyone with HTTP."""

from klondike_server.read_api import limits
from klondike_server.read_api.routes import ReadApi
from klondike_server.records.profiles import Profiles
from klondike_server.wiring.feature import Feature
from klondike_server.wiring.reader import Reader
from klondike_server.wiring.services import Services


def declare(services: Services, reader: Reader, profiles: Profiles) -> Feature:
    return Feature(
        offers=["http_api"],
        http=ReadApi(services, reader, profiles).router,
        limits=limits.READS.limits,
    )
