"""Documents, logs, rankings and channels, in Redis or SQLite. Nothing here knows of solitaire."""

from klondike_server.store.base import (
    Committer,
    DatabaseUnavailableError,
    Listener,
    Outcome,
    Store,
    StoreSetupError,
    StoreUnavailableError,
)

__all__ = [
    "Committer",
    "DatabaseUnavailableError",
    "Listener",
    "Outcome",
    "Store",
    "StoreSetupError",
    "StoreUnavailableError",
]
