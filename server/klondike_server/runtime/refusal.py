"""Saying no to a request."""

from klondike_protocol import dicts
from klondike_protocol.errors import ErrorCode
from klondike_protocol.requests import Request
from klondike_server.store import DatabaseUnavailableError
from klondike_words import Text

_UNKNOWN = ErrorCode.NOT_FOUND, ErrorCode.ROOM_NOT_FOUND, ErrorCode.BAD_TOKEN
#: The fields of requests that name something which must exist.
_NAMING = frozenset(
    [
        "code",
        "player",
        "game",
        "ghost",
        "retry",
        "club",
        "invite",
        "tournament",
        "stream",
        "webhook",
        "comment",
        "line",
        "room",
        "date",
        "device",
        "provider",
        "target",
        "token",
        "link_code",
        "recovery_key",
    ]
)


class RefusedError(Exception):
    """Becomes the request's ``error`` reply."""

    def __init__(
        self,
        code: ErrorCode,
        message: Text,
        *,
        field: str | None = None,
        game: dicts.Game | None = None,
        retry_after_ms: int | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        #: It counted as a wrong guess at a code.
        self.was_a_guess = False
        self.reply: dicts.Error = {"type": "error", "code": code.value, "message": message}
        if field is not None:
            self.reply["field"] = field
        if game is not None:
            self.reply["game"] = game
        if retry_after_ms is not None:
            self.reply["retry_after_ms"] = retry_after_ms

    def name_what_is_unknown(self, request: Request) -> None:
        """If something was not found, and the request names just one thing, that is the field at fault."""
        given = [name for name in _NAMING & request.model_fields_set if getattr(request, name) is not None]
        if self.code in _UNKNOWN and len(given) == 1:
            self.reply.setdefault("field", given[0])


class BadFieldError(RefusedError):
    def __init__(self, field: str, message: Text) -> None:
        super().__init__(ErrorCode.BAD_REQUEST, message, field=field)


def out_of_reach(error: BaseException) -> RefusedError:
    """Say which of the two stores did not answer."""
    if isinstance(error, DatabaseUnavailableError):
        message = Text("Results and history are unavailable just now. Games go on, and no result is lost.")
        return RefusedError(ErrorCode.RESULTS_UNAVAILABLE, message)
    return RefusedError(
        ErrorCode.UNAVAILABLE, Text("The server cannot reach its store just now. Try again shortly.")
    )
