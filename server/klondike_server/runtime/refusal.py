"""Saying no to a request."""

from klondike_protocol import dicts
from klondike_protocol.errors import ErrorCode


class RefusedError(Exception):
    """Becomes the request's ``error`` reply."""

    def __init__(
        self,
        code: ErrorCode,
        message: str,
        *,
        field: str | None = None,
        game: dicts.Game | None = None,
        retry_after_ms: int | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.reply: dicts.Error = {"type": "error", "code": code.value, "message": message}
        if field is not None:
            self.reply["field"] = field
        if game is not None:
            self.reply["game"] = game
        if retry_after_ms is not None:
            self.reply["retry_after_ms"] = retry_after_ms


class BadFieldError(RefusedError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(ErrorCode.BAD_REQUEST, message, field=field)


class StoreOutOfReachError(RefusedError):
    def __init__(self) -> None:
        super().__init__(
            ErrorCode.UNAVAILABLE, "The server cannot reach its store just now. Try again shortly."
        )
