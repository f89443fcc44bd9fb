"""Alembic runs this, inside the transaction that ``schema.py`` gives it."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
