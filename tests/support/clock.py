"""A clock that moves only when told to."""

import asyncio
from datetime import datetime


def instant(text):
    return int(datetime.fromisoformat(text).timestamp() * 1000)


class _Alarm:
    def __init__(self, alarms, due, callback):
        self.due, self.callback, self.cancelled = due, callback, False
        alarms.append(self)

    def cancel(self):
        self.cancelled = True


class ManualClock:
    lead_ms = 0
    #: It leaps, and a leap is no outage unless a test says so.
    longest_silence_ms = float("inf")

    def __init__(self):
        self._now = instant("2027-01-06T12:00:00Z")
        self._alarms = []

    def now(self):
        return self._now

    def call_at(self, due, callback):
        alarm = _Alarm(self._alarms, due, callback)
        if due <= self._now:
            asyncio.get_running_loop().call_soon(self.advance, 0)
        return alarm

    async def synchronize(self):
        pass

    async def record(self):
        pass

    def advance(self, seconds):
        self.set(self._now + round(seconds * 1000))

    def set(self, now):
        self._now = now
        for alarm in sorted(self._alarms, key=lambda alarm: alarm.due):
            if alarm.due <= now or alarm.cancelled:
                self._alarms.remove(alarm)
                if not alarm.cancelled:
                    alarm.callback()
