"""Making the tables, and bringing them to the newest revision."""

import secrets
from pathlib import Path

import sqlalchemy as sa

from klondike_server.database import tables
from klondike_server.store import StoreSetupError

_LOCK = 0x6B6C6F6E  # any number that no other program on the database would pick


def exists(db: sa.Connection) -> bool:
    return sa.inspect(db).has_table(tables.site.name)


def prepare(db: sa.Connection, live_store: str) -> None:
    """It is one transaction, so one that is killed leaves nothing, and a second node waits for the first."""
    if db.dialect.name == "postgresql":
        db.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))
    is_new = not exists(db)
    if is_new or db.scalar(sa.text("SELECT version_num FROM alembic_version")) != tables.REVISION:
        upgrade(db)
    if is_new:
        db.execute(tables.site.insert().values(id=secrets.token_hex(8), live_store=live_store, writes=0))


def upgrade(db: sa.Connection) -> None:
    from alembic import command, config, util  # slow to import, and seldom needed

    settings = config.Config(attributes={"connection": db})
    settings.set_main_option("script_location", str(Path(__file__).parent / "revisions").replace("%", "%%"))
    try:
        command.upgrade(settings, "head")
    except util.CommandError:
        raise StoreSetupError(
            "The database was written by a newer Klondike Race. Upgrade to use it."
        ) from None
