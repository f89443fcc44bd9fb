"""Who may make the stores grow, and whether there is room."""

import shutil
from contextlib import suppress
from pathlib import Path

from klondike_protocol.errors import ErrorCode
from klondike_server.database.database import Database
from klondike_server.runtime.limits import Limit, Rate
from klondike_server.runtime.refusal import RefusedError
from klondike_server.runtime.shared_throttle import SharedThrottle
from klondike_server.runtime.site_state import SiteState
from klondike_words import Text

NEW_GAMES = Rate(
    Text("Too many new rooms and games from your address."),
    Limit("new_game_burst", 10_000, "Rooms and games that one address causes at once, over all nodes."),
    Limit("new_games_per_day", 10_000, "And afterwards. Whoever starts a race pays for each of its games."),
    period_s=86_400,
)


class Storage:
    def __init__(
        self,
        database: Database,
        throttle: SharedThrottle,
        state: SiteState,
        live_folder: Path | None,
        least_free_mb: int,
    ) -> None:
        self._database = database
        self._throttle = throttle
        self._state = state
        #: Beside the SQLite files, if there are any.
        self.free_bytes: int | None = None
        self._live_folder = live_folder
        self._least_free = least_free_mb * 1_000_000

    @property
    def is_nearly_full(self) -> bool:
        return (self.free_bytes is not None and self.free_bytes < self._least_free) or self._database.is_full

    async def measure(self) -> None:
        folders = filter(None, (self._live_folder, self._database.file))
        with suppress(OSError):  # a file that is gone is reported by its store
            self.free_bytes = min((shutil.disk_usage(each).free for each in folders), default=None)

    async def admit(self, address: str, games: int = 1) -> None:
        """Refuse games that are to start now, if the site cannot take them."""
        if (await self._state.read()).is_in_maintenance:
            message = Text("The server is about to restart, so no new game can start. Games in play go on.")
            raise RefusedError(ErrorCode.MAINTENANCE, message)
        await self.reserve(address, games)

    async def reserve(self, address: str, games: int) -> None:
        """Refuse games that there is no room for, or that one address has had too many of."""
        if self.is_nearly_full:
            message = Text("The server's disk is nearly full, so no new game can start. Games in play go on.")
            raise RefusedError(ErrorCode.DISK_FULL, message)
        await self._throttle.spend(NEW_GAMES, address, games)
