"""What dailies and tournaments share."""

from klondike_server.heats import keys
from klondike_server.heats.attempts import Attempts
from klondike_server.wiring.feature import Feature
from klondike_server.wiring.services import Services


def declare(services: Services) -> Feature:
    return Feature(jobs={"attempt": Attempts(services).conclude}, keys=keys.ALL)
