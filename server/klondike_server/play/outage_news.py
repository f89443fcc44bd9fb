"""Telling those who stayed connected through an outage that their clocks stood still."""

from collections.abc import Iterable

from klondike_server.play.presence import Visitor
from klondike_server.runtime.uptime import Uptime


class OutageNews:
    def __init__(self, uptime: Uptime, visitors: Iterable[Visitor]) -> None:
        self._uptime = uptime
        self._visitors = visitors
        self._told_of = 0

    async def tell(self) -> None:
        before, self._told_of = self._told_of, self._uptime.last_ended
        if before == self._told_of:
            return
        for visitor in self._visitors:
            if visitor.mirror:
                visitor.mirror.show_anew(visitor)
                visitor.tell_of_outage()
