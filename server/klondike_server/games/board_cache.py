"""What a view shows that no draw changes. More than half of all moves are draws."""

from typing import Any

import orjson

from klondike_engine import Position
from klondike_engine.stuck import has_lasting_progress, is_stuck
from klondike_server.runtime.documents import encode_to_keep


class BoardCache:
    __slots__ = ("_foundations", "_has_progress", "_heights", "_tableau", "_up")

    def __init__(self, position: Position) -> None:
        self._up, self._heights = position.up, position.foundations
        self._tableau: orjson.Fragment | None = None
        self._has_progress: bool | None = None

    def fits(self, position: Position) -> bool:
        """Every card move makes new columns or new foundations."""
        return position.up is self._up and position.foundations is self._heights

    def view(self, position: Position) -> dict[str, Any]:
        """Return what encodes as ``position.view()`` does."""
        if self._tableau is None:
            board = position.view()
            self._tableau = orjson.Fragment(encode_to_keep(board["tableau"]))
            self._foundations = board["foundations"]
        return {
            "tableau": self._tableau,
            "foundations": self._foundations,
            "stock": len(position.stock),
            "waste": position.waste,
            "passes_left": position.passes_left,
        }

    def is_stuck(self, position: Position) -> bool:
        if not position.stock_seen:
            return False
        if self._has_progress is None:
            self._has_progress = has_lasting_progress(position)
        return not self._has_progress and is_stuck(position)
