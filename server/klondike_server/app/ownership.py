"""Leaving a site's files to its own user, when a command is run as root."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from klondike_server.app.settings import Settings
from klondike_server.database import engines


@contextmanager
def owners_kept(settings: Settings) -> Iterator[None]:
    """Afterwards, give what root has made to the owner of its folder, or the service could not open it."""
    try:
        yield
    finally:
        if sys.platform != "win32" and os.geteuid() == 0:
            for file in _files_of(settings):
                folder = file.parent.stat()
                if file.lstat().st_uid == 0 != folder.st_uid:
                    os.lchown(file, folder.st_uid, folder.st_gid)


def _files_of(settings: Settings) -> list[Path]:
    folder = settings.data_dir.expanduser()
    files = [*folder.glob("klondike.sqlite3*"), *folder.glob("klondike.lock"), *folder.glob("results-*")]
    if settings.database and (
        named := engines.file_of(engines.parse_url(settings.database.get_secret_value()))
    ):
        files += filter(Path.exists, (Path(f"{named}{ending}") for ending in ("", "-wal", "-shm")))
    return files
