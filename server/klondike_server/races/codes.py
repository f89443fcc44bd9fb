"""Codes for new rooms."""

import sqlalchemy as sa

from klondike_server.database.database import Database
from klondike_server.database.tables import races
from klondike_server.runtime.codes import new_code

_USED = sa.select(races.c.id).where(races.c.code == sa.bindparam("code")).limit(1)


async def fresh_code(database: Database) -> str:
    """A race's results outlast its room under the same code, so pass over any code that has some."""
    while await database.glance(None, _race_under, code := new_code()):
        pass
    return code


def _race_under(db: sa.Connection, code: str) -> str | None:
    return db.execute(_USED, {"code": code}).scalar()
