"""Picking the seeds of races."""

import secrets

from klondike_server.races.room import Settings


class Dealer:
    async def pick(self, settings: Settings) -> str:
        return secrets.token_hex(16)
