"""Standings on their way to a room's listeners, at a cost that a slow line can bear.

Whoever asked for changes gets the difference from the last list that their connection was sent. The others
get whole lists, fewer as those grow. Nobody gets a long frame while they may still be reading the last: they
are passed over, and get the newest list later.
"""

import time
from collections.abc import Sequence
from typing import Any, cast

from klondike_protocol import dicts
from klondike_server.net.frames import Frames, text_frame
from klondike_server.play.presence import Visitor
from klondike_words.languages import Language

#: The most that whole lists take, in bytes a second: for one listener, and for a room's on one node.
_FOR_ONE, _FOR_ALL = 17_000, 1_200_000
_LONGEST_WAIT_S = 2.5
_LONG_FRAME = 2048
#: What a move can change, besides places.
_PROGRESS = {"status", "foundation", "face_down", "moves", "score", "time_ms"}


class StandingsFeed:
    __slots__ = ("next_whole_at",)

    def __init__(self) -> None:
        self.next_whole_at = 0.0


class Delivery:
    """One list, offered to each listener in turn. Those who need the same frame share it."""

    __slots__ = ("_changes", "_event", "_feed", "_is_whole_due", "_listeners", "_whole")

    def __init__(self, feed: StandingsFeed, event: dicts.Standings, listeners: int = 1) -> None:
        self._feed, self._event, self._listeners = feed, event, listeners
        self._whole: Frames | None = None
        self._is_whole_due = not feed.next_whole_at or time.monotonic() >= feed.next_whole_at
        #: By the id of an older list, which is kept so that its id stays its own.
        self._changes: dict[int, tuple[object, Frames]] = {}

    def offer(self, visitor: Visitor) -> bool:
        """Return false if the visitor was passed over."""
        connection, shown = visitor.connection, visitor.standings
        if (shown is None and not self._is_whole_due) or (connection.unread_since and connection.is_behind()):
            return False
        if shown is None:
            frame = self._frame_whole(visitor.language)
        else:
            if id(shown) not in self._changes:
                self._changes[id(shown)] = shown, Frames(changes_to(self._event, shown))
            frame, visitor.standings = self._changes[id(shown)][1][visitor.language], self._event["standings"]
        connection.send(frame)
        if len(frame) > _LONG_FRAME:
            connection.ask_for_receipt()
        return True

    def _frame_whole(self, language: Language) -> bytes:
        if self._whole is None:
            self._whole = Frames(self._event)
            if (size := len(self._whole[language])) > _LONG_FRAME:
                wait_s = max(size / _FOR_ONE, size * self._listeners / _FOR_ALL)
                self._feed.next_whole_at = time.monotonic() + min(wait_s, _LONGEST_WAIT_S)
        return self._whole[language]


def changes_to(
    message: dicts.Standings | dicts.RoomSnapshot, before: Sequence[dicts.Standing]
) -> dicts.StandingsChanged:
    """Say what turns an older list into a message's."""
    after = message["standings"]
    index_of = {row["player"]["id"]: index for index, row in enumerate(before)}
    rows: list[int | dicts.Standing] = []
    progress, have_places_changed = [], False
    for index, row in enumerate(after):
        was = index_of.get(row["player"]["id"])
        changed = None if was is None else _progress_between(before[was], row)
        if was is None or changed is None:
            rows.append(row)
            continue
        rows.append(was)
        have_places_changed |= before[was]["place"] != row["place"]
        if changed:
            progress.append(cast(dicts.RowChange, {"row": index, **changed}))
    event = dicts.StandingsChanged(
        type="standings_changed",
        code=message["code"],
        race=message["race"],
        total=message["total"] if message["type"] == "standings" else len(after),
        progress=progress,
    )
    if rows != list(range(len(before))):
        event["rows"] = rows
    if have_places_changed:
        event["places"] = [row["place"] for row in after]
    return event


def _progress_between(before: Any, after: Any) -> dict[str, object] | None:
    """Return what differs, or None if that is more than progress and place."""
    if before == after:
        return {}
    if before.keys() != after.keys():
        return None
    changed = {field: value for field, value in after.items() if before[field] != value}
    changed.pop("place", None)
    return changed if changed.keys() <= _PROGRESS else None


def send_room(visitor: Visitor, event: dicts.RoomSnapshot, changes: dict[int, Any]) -> None:
    """Send a ``room`` event. ``changes`` is shared by all who are sent the same standings."""
    shown = visitor.standings
    if shown is None:
        visitor.send(event)
        return
    if id(shown) not in changes:
        changes[id(shown)] = shown, changes_to(event, shown)
    visitor.connection.send(
        text_frame({**changes[id(shown)][1], "room": event["room"], "game": event["game"]}, visitor.language)
    )
    visitor.standings = event["standings"]
