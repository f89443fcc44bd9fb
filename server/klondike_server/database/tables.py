"""The tables. A change here needs a revision in ``revisions/versions/``, and a test says so.

Facts are in ``players``, ``races``, ``results`` and ``replays``. The other tables, and the columns marked as
derived, are rebuilt from those by ``records/derived.py``. Only the search index holds a name.
"""

import zlib

import sqlalchemy as sa
from sqlalchemy import JSON, BigInteger, Boolean, Column, Float, Index, Integer, SmallInteger, Table

#: The newest revision.
REVISION = "1"

#: Ids are compared byte by byte, which is the same everywhere and the quickest.
Text = sa.Text().with_variant(sa.TEXT(collation="C"), "postgresql")


class MoveLog(sa.TypeDecorator[list[str]]):
    """A game's log, which compresses to less than half."""

    impl = sa.LargeBinary
    cache_ok = True

    def process_bind_param(self, value: list[str] | None, dialect: sa.Dialect) -> bytes:
        return zlib.compress("\n".join(value or ()).encode())

    def process_result_value(self, value: bytes | None, dialect: sa.Dialect) -> list[str]:
        return zlib.decompress(value).decode().splitlines() if value else []


metadata = sa.MetaData()

#: It has one row.
site = Table(
    "site",
    metadata,
    Column("id", Text, primary_key=True),
    Column("live_store", Text, nullable=False),
    # Every write raises this first, so writers take turns, and an older copy is known by it.
    Column("writes", BigInteger, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    # A copy of the live player's mark, for leaderboards that are reserved.
    Column("signed_in", Boolean, nullable=False),
    # The row stays, so that a result which arrives later is erased too.
    Column("is_deleted", Boolean, nullable=False),
    # What a migration carried over from games that had expired: counts, ratings and rivalries.
    Column("carried_over", JSON(none_as_null=True)),
    sqlite_with_rowid=False,
)

races = Table(
    "races",
    metadata,
    # The id of its first game.
    Column("id", Text, primary_key=True),
    Column("code", Text, nullable=False),
    Column("number", BigInteger, nullable=False),
    # Set if it was in a club's room.
    Column("club", Text),
    Column("was_played", Boolean, nullable=False),
    # Strangers met in it, or points were kept, so a held win takes no place.
    Column("is_contest", Boolean, nullable=False),
    # Its host ended it.
    Column("is_cut_short", Boolean, nullable=False),
    Column("starts_at", BigInteger, nullable=False),
    # Its computers and ghosts, which have no result of their own.
    Column("pacers", JSON, nullable=False),
    Index("races_by_code", "code", "number"),
    Index("races_by_club", "club", "starts_at"),
    sqlite_with_rowid=False,
)

results = Table(
    "results",
    metadata,
    # The order in which they arrived.
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("game", Text, nullable=False, unique=True),
    Column("player", Text, nullable=False),
    Column("bot", Boolean, nullable=False),
    Column("origin", Text, nullable=False),
    Column("code", Text, nullable=False),
    Column("heat", SmallInteger),
    Column("race", Text),
    Column("starts_at", BigInteger, nullable=False),
    # Null for a game that a moderator ruled on while its race still ran.
    Column("ended_at", BigInteger),
    # Of a win, by the site's calendar at the time.
    Column("week", Text),
    # The deal.
    Column("seed", Text, nullable=False),
    Column("draw", SmallInteger, nullable=False),
    Column("passes", Integer),
    Column("undo", Boolean, nullable=False),
    Column("scoring", Text, nullable=False),
    Column("revealed_at", BigInteger),
    Column("hints", Boolean, nullable=False),
    Column("ranked", Boolean, nullable=False),
    Column("easy", Boolean, nullable=False),
    Column("date", Text),
    Column("unranked", Text),
    Column("opening", sa.Text),
    Column("makes_up", Text),
    # The last progress.
    Column("seq", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("foundation", SmallInteger, nullable=False),
    Column("face_down", SmallInteger, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("score", Integer, nullable=False),
    Column("time_ms", BigInteger),
    Column("auto_cards", SmallInteger, nullable=False),
    Column("credit_ms", Integer, nullable=False),
    Column("outage_ms", BigInteger, nullable=False),
    Column("sort_key", BigInteger, nullable=False),
    # All that a moderator can change.
    Column("held", Text),
    Column("struck", Boolean, nullable=False),
    # False for a deal that was passed over untouched, which a profile does not count.
    Column("is_counted", Boolean, nullable=False),
    # Its race had rivals, but decided nothing between it and them.
    Column("is_unrated", Boolean, nullable=False),
    # By rival, as they were worked out when the race ended.
    Column("duels", JSON(none_as_null=True)),
    # Derived: its place in its race, and what it has added to its player's rating.
    Column("place", SmallInteger),
    Column("points", Float),
    # Derived, once its player has asked: its deal's par, 0 if that cannot be won, or -1 if nothing was found.
    Column("par", SmallInteger),
    Index(
        "results_for_stats",
        "player",
        "draw",
        "is_counted",
        "starts_at",
        "time_ms",
        "struck",
        "par",
        "moves",
        "unranked",
    ),
    Index("results_by_player", "player", "starts_at", "number"),
    Index("results_by_time", "starts_at"),
    Index("results_by_code", "code", "player"),
    Index("results_by_race", "race"),
    Index(
        "results_held",
        "starts_at",
        sqlite_where=sa.text("held IS NOT NULL"),
        postgresql_where=sa.text("held IS NOT NULL"),
    ),
)

replays = Table(
    "replays",
    metadata,
    Column("game", Text, primary_key=True),
    Column("ended_at", BigInteger, nullable=False),
    # Otherwise it goes after 30 days.
    Column("lasts", Boolean, nullable=False),
    Column("log", MoveLog, nullable=False),
    Index("replays_by_age", "lasts", "ended_at"),
)

#: Derived: each player's rating at a draw.
ratings = Table(
    "ratings",
    metadata,
    Column("player", Text, primary_key=True),
    Column("draw", SmallInteger, primary_key=True),
    Column("skill", JSON, nullable=False),
    Column("balances", JSON, nullable=False),
)

#: Derived: each player's best on each leaderboard.
entries = Table(
    "entries",
    metadata,
    Column("player", Text, primary_key=True),
    Column("board", Text, primary_key=True),
    Column("sort_key", BigInteger, nullable=False),
    Column("game", Text),
    Column("signed_in", Boolean, nullable=False),
    Index("entries_in_order", "board", "sort_key", "player", "signed_in"),
    sqlite_with_rowid=False,
)

#: Derived: each leaderboard's size, and a number that rises whenever it may look different.
boards = Table(
    "boards",
    metadata,
    Column("name", Text, primary_key=True),
    Column("size", Integer, nullable=False),
    Column("version", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

#: Derived from the live store, for the operator's search. A row with no player says that the rest are all
#: there.
names = Table(
    "names",
    metadata,
    Column("player", Text, primary_key=True),
    Column("folded", Text, nullable=False),
    Column("is_staff", Boolean, nullable=False),
    # A guest may have expired by then.
    Column("check_at", BigInteger),
    Index("names_to_check", "check_at"),
    sqlite_with_rowid=False,
)
