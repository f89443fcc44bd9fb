"""What the client raises."""

from klondike_protocol.messages import Error


class KlondikeError(Exception):
    """The base of the errors below. Its text is one line for a person."""


class RefusedError(KlondikeError):
    """The server refused a request.

    ``code`` says why. ``field`` may name the field at fault, and ``retry_after_ms`` when to try again.
    """

    def __init__(self, error: Error) -> None:
        super().__init__(error.message)
        self.code = error.code
        self.field = error.field
        self.reason = error.reason
        self.retry_after_ms = error.retry_after_ms


class DisconnectedError(KlondikeError):
    """The server is out of reach, or the outcome of a request that cannot be repeated is unknown."""
