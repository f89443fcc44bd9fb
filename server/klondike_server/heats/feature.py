"""What dailies and tournaments share."""

from klondike_server.heats import keys
from klondike_server.heats.attempts import Attempts
from klondike_server.wiring.feature import Feature


def declare(attempts: Attempts) -> Feature:
    return Feature(jobs={"attempt": attempts.conclude}, keys=keys.ALL)
