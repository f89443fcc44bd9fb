"""Making whole acknowledgements of the lean ones that travel in their place."""

from typing import Any


class AcknowledgementReader:
    """One for each connection. Every message must pass through it, in order."""

    def __init__(self) -> None:
        self._game: dict[str, Any] = {}

    def whole(self, message: dict[str, Any]) -> dict[str, Any]:
        if message["type"] == "moved_lean":
            board, columns = self._game["board"] | message.pop("board"), message.pop("columns", {})
            board["tableau"] = [columns.get(str(index), old) for index, old in enumerate(board["tableau"])]
            message |= {"type": "moved", "game": self._game | message["game"] | {"board": board}}
        if message["type"] == "moved":
            self._game = message["game"]
        return message
