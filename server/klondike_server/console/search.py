"""Finding players by name. The live store has the names, and the database an index that follows them."""

import asyncio
import unicodedata
from collections.abc import Mapping

import sqlalchemy as sa

from klondike_server.database.engines import upsert
from klondike_server.database.tables import names
from klondike_server.players import keys
from klondike_server.players.player import StoredPlayer
from klondike_server.runtime import retention
from klondike_server.runtime.clock import HOUR
from klondike_server.runtime.keys import kind_of, last_part
from klondike_server.store import ops
from klondike_server.wiring.services import Services

_AT_ONCE = 500
_WHOLE = {"player": "", "folded": "", "is_staff": False, "check_at": None}
#: Letters with a stroke, and ligatures, which Unicode does not take apart.
_PLAIN = str.maketrans(
    {
        "ø": "o",
        "ł": "l",
        "đ": "d",
        "ð": "d",
        "ħ": "h",
        "\N{LATIN SMALL LETTER DOTLESS I}": "i",
        "æ": "ae",
        "œ": "oe",
        "\u2019": "'",
    }
)


def folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return "".join(each for each in letters if not unicodedata.combining(each)).translate(_PLAIN)


class NameSearch:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._database = services.database
        self._clock = services.clock
        self._players = services.players
        self._is_whole = False
        self._next_check_at = 0

    async def find(self, text: str | None, limit: int) -> list[StoredPlayer]:
        """With no text, find the staff."""
        await self._make_whole()
        await asyncio.gather(*map(self.catch_up, ops.PARTITIONS))
        wanted = folded(text or "").strip()
        name, _, short_id = (part.strip() for part in wanted.rpartition("#"))
        matches = names.c.folded.contains(wanted, autoescape=True) if text else names.c.is_staff.is_(True)
        if len(short_id) >= 4 and short_id.isalnum():
            by_id = names.c.player.endswith(short_id) & names.c.folded.contains(name, autoescape=True)
            matches = matches | by_id
        closest_first = sa.func.length(names.c.folded), names.c.folded, names.c.player
        query = (
            sa.select(names.c.player)
            .where(matches, names.c.player != "")
            .order_by(*closest_first)
            .limit(limit)
        )
        found = await self._players.read_many(
            list(await self._database.read(lambda db: db.scalars(query).all()))
        )
        return [stored for stored in found if stored]

    async def catch_up(self, partition: str) -> None:
        """The "index_names" job."""
        queue = keys.unindexed.at(partition)
        while changes := await self._store.page(queue, 0, _AT_ONCE):
            await self._index([player_id for player_id, _ in changes])
            done = (
                [ops.expect_score(queue, each, change), ops.unrank(queue, each)] for each, change in changes
            )
            await asyncio.gather(*map(self._store.commit, done))

    async def _index(self, player_ids: list[str]) -> None:
        written = None
        # Another node may have written an older name meanwhile, so the last word goes to whoever looks again.
        while (found := self._rows(player_ids, await self._players.read_many(player_ids))) != written:
            await self._database.write(_save, found, self._clock.now() + retention.IDLE_GUEST_MS)
            written = found

    @staticmethod
    def _rows(
        player_ids: list[str], found: list[StoredPlayer | None]
    ) -> dict[str, tuple[str, bool, bool] | None]:
        return {
            player_id: (folded(stored.player.name), stored.conduct.is_moderator, stored.kept)
            if stored
            else None
            for player_id, stored in zip(player_ids, found, strict=True)
        }

    async def _make_whole(self) -> None:
        """After a migration or an import, the index is built from nothing."""
        marker = sa.select(sa.func.count()).where(names.c.player == "")
        if self._is_whole or await self._database.read(lambda db: db.scalar(marker)):
            self._is_whole = True
            return
        player_ids = [
            last_part(info.key) async for info in self._store.scan() if kind_of(info.key) == keys.player.name
        ]
        for first in range(0, len(player_ids), _AT_ONCE):
            await self._index(player_ids[first : first + _AT_ONCE])
        await self._database.write(lambda db: db.execute(upsert(db, names), _WHOLE))

    async def keep_up(self) -> None:
        """Have the index ready before anyone asks, and take the names of expired guests out of it."""
        if (now := self._clock.now()) >= self._next_check_at:
            await self._make_whole()
            due = sa.select(names.c.player).where(names.c.check_at < now).limit(_AT_ONCE)
            while player_ids := list(await self._database.read(lambda db: db.scalars(due).all())):
                await self._index(player_ids)
            self._next_check_at = now + HOUR


def _save(db: sa.Connection, found: Mapping[str, tuple[str, bool, bool] | None], check_at: int) -> None:
    rows = [
        {"player": player_id, "folded": row[0], "is_staff": row[1], "check_at": None if row[2] else check_at}
        for player_id, row in found.items()
        if row
    ]
    if rows:
        db.execute(upsert(db, names, "folded", "is_staff", "check_at"), rows)
    db.execute(
        names.delete().where(names.c.player.in_([player_id for player_id, row in found.items() if not row]))
    )
