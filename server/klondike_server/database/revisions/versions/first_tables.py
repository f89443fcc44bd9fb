"""The first tables. Like every revision, this never changes."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "1", None

Text = sa.Text().with_variant(sa.TEXT(collation="C"), "postgresql")


def upgrade() -> None:
    is_held = sa.text("held IS NOT NULL")
    op.create_table(
        "site",
        sa.Column("id", Text, primary_key=True),
        sa.Column("live_store", Text, nullable=False),
        sa.Column("writes", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "players",
        sa.Column("id", Text, primary_key=True),
        sa.Column("signed_in", sa.Boolean, nullable=False),
        sa.Column("is_deleted", sa.Boolean, nullable=False),
        sa.Column("carried_over", sa.JSON),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "races",
        sa.Column("id", Text, primary_key=True),
        sa.Column("code", Text, nullable=False),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("club", Text),
        sa.Column("was_played", sa.Boolean, nullable=False),
        sa.Column("is_contest", sa.Boolean, nullable=False),
        sa.Column("is_cut_short", sa.Boolean, nullable=False),
        sa.Column("starts_at", sa.BigInteger, nullable=False),
        sa.Column("pacers", sa.JSON, nullable=False),
        sa.Index("races_by_club", "club", "starts_at"),
        sa.Index("races_by_code", "code", "number"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "results",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("game", Text, nullable=False, unique=True),
        sa.Column("player", Text, nullable=False),
        sa.Column("bot", sa.Boolean, nullable=False),
        sa.Column("origin", Text, nullable=False),
        sa.Column("code", Text, nullable=False),
        sa.Column("heat", sa.SmallInteger),
        sa.Column("race", Text),
        sa.Column("starts_at", sa.BigInteger, nullable=False),
        sa.Column("ended_at", sa.BigInteger),
        sa.Column("week", Text),
        sa.Column("seed", Text, nullable=False),
        sa.Column("draw", sa.SmallInteger, nullable=False),
        sa.Column("passes", sa.Integer),
        sa.Column("undo", sa.Boolean, nullable=False),
        sa.Column("scoring", Text, nullable=False),
        sa.Column("revealed_at", sa.BigInteger),
        sa.Column("hints", sa.Boolean, nullable=False),
        sa.Column("ranked", sa.Boolean, nullable=False),
        sa.Column("easy", sa.Boolean, nullable=False),
        sa.Column("date", Text),
        sa.Column("unranked", Text),
        sa.Column("opening", sa.Text),
        sa.Column("makes_up", Text),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("status", Text, nullable=False),
        sa.Column("foundation", sa.SmallInteger, nullable=False),
        sa.Column("face_down", sa.SmallInteger, nullable=False),
        sa.Column("moves", sa.Integer, nullable=False),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("time_ms", sa.BigInteger),
        sa.Column("auto_cards", sa.SmallInteger, nullable=False),
        sa.Column("credit_ms", sa.Integer, nullable=False),
        sa.Column("outage_ms", sa.BigInteger, nullable=False),
        sa.Column("sort_key", sa.BigInteger, nullable=False),
        sa.Column("held", Text),
        sa.Column("struck", sa.Boolean, nullable=False),
        sa.Column("is_counted", sa.Boolean, nullable=False),
        sa.Column("is_unrated", sa.Boolean, nullable=False),
        sa.Column("duels", sa.JSON),
        sa.Column("place", sa.SmallInteger),
        sa.Column("points", sa.Float),
        sa.Column("par", sa.SmallInteger),
        sa.Index(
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
        sa.Index("results_by_time", "starts_at"),
        sa.Index("results_by_code", "code", "player"),
        sa.Index("results_by_player", "player", "starts_at", "number"),
        sa.Index("results_by_race", "race"),
        sa.Index("results_held", "starts_at", sqlite_where=is_held, postgresql_where=is_held),
    )
    op.create_table(
        "replays",
        sa.Column("game", Text, primary_key=True),
        sa.Column("ended_at", sa.BigInteger, nullable=False),
        sa.Column("lasts", sa.Boolean, nullable=False),
        sa.Column("log", sa.LargeBinary, nullable=False),
        sa.Index("replays_by_age", "lasts", "ended_at"),
    )
    op.create_table(
        "ratings",
        sa.Column("player", Text, primary_key=True),
        sa.Column("draw", sa.SmallInteger, primary_key=True),
        sa.Column("skill", sa.JSON, nullable=False),
        sa.Column("balances", sa.JSON, nullable=False),
    )
    op.create_table(
        "entries",
        sa.Column("player", Text, primary_key=True),
        sa.Column("board", Text, primary_key=True),
        sa.Column("sort_key", sa.BigInteger, nullable=False),
        sa.Column("game", Text),
        sa.Column("signed_in", sa.Boolean, nullable=False),
        sa.Index("entries_in_order", "board", "sort_key", "player", "signed_in"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "boards",
        sa.Column("name", Text, primary_key=True),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "names",
        sa.Column("player", Text, primary_key=True),
        sa.Column("folded", Text, nullable=False),
        sa.Column("is_staff", sa.Boolean, nullable=False),
        sa.Column("check_at", sa.BigInteger),
        sa.Index("names_to_check", "check_at"),
        sqlite_with_rowid=False,
    )
