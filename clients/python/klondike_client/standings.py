"""Making whole lists of the changes that travel in their place."""

from typing import Any


class StandingsReader:
    """One for each connection. Every message must pass through it, in order."""

    def __init__(self) -> None:
        self._rows: list[dict[str, Any]] = []

    def whole(self, message: dict[str, Any]) -> dict[str, Any]:
        if message["type"] != "standings_changed":
            if "race" in message:
                self._rows = message.get("standings", self._rows)
            return message
        order = message.get("rows", range(len(self._rows)))
        self._rows = rows = [dict(self._rows[row]) if isinstance(row, int) else row for row in order]
        for row, place in zip(rows, message.get("places", ()), strict=False):
            row["place"] = place
        for change in message["progress"]:
            rows[change["row"]] |= {field: value for field, value in change.items() if field != "row"}
        event = {"code": message["code"], "race": message["race"], "standings": rows}
        if "room" in message:
            return {"type": "room", **event, "room": message["room"], "game": message["game"]}
        return {"type": "standings", **event, "total": message["total"]}
