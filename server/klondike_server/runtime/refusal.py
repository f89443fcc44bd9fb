"""Saying no to a request."""

from klondike_protocol.errors import ErrorCode


class RefusedError(Exception):
    """Becomes the request's ``error`` reply; ``details`` are further fields of it."""

    def __init__(self, code: ErrorCode, message: str, **details: object) -> None:
        super().__init__(message)
        self.code = code
        self.details = details
