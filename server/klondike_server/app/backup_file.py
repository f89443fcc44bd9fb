"""A backup as a file: a header, a line of JSON for each record, and a closing line with their checksum."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, BinaryIO

import orjson

from klondike_server.app import formats
from klondike_server.database.tables import REVISION

_SIGNATURE = "klondike-race backup"
_SYNC_EVERY = 1000
STANDARD_STREAM = Path("-")


class BackupError(Exception):
    """The message is one line for the operator."""


class Writer:
    def __init__(self, file: BinaryIO, *, is_on_disk: bool) -> None:
        self._file = file
        self._is_on_disk = is_on_disk
        self._digest = sha256()
        self.count = 0

    def begin(self, data_format: int, now: int) -> None:
        header = {"file": _SIGNATURE, "format": data_format, "schema": REVISION, "begun_at": now}
        self._file.write(orjson.dumps(header) + b"\n")

    def add(self, record: dict[str, Any]) -> None:
        line = orjson.dumps(record)
        self._file.write(line + b"\n")
        self._digest.update(line)
        self.count += 1
        if self.count % _SYNC_EVERY == 0:  # a live node's commit would wait behind all that had piled up
            self._sync()

    def end(self) -> None:
        self._file.write(orjson.dumps({"end": self.count, "sha256": self._digest.hexdigest()}) + b"\n")
        self._sync()

    def _sync(self) -> None:
        self._file.flush()
        if self._is_on_disk:
            os.fsync(self._file.fileno())


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    """A file appears only once it is whole."""
    try:
        if path == STANDARD_STREAM:
            yield Writer(sys.stdout.buffer, is_on_disk=False)
            return
        if not _may_replace(path):
            raise BackupError(f"{path} exists and is not a backup, so it was left alone.")
        partial_file = path.with_name(path.name + ".partial")
        try:
            partial_file.touch(mode=0o600)  # it holds the seeds of live deals
            with partial_file.open("wb") as file:
                yield Writer(file, is_on_disk=True)
            partial_file.replace(path)
        finally:
            partial_file.unlink(missing_ok=True)
    except OSError as error:
        raise BackupError(f"Cannot write {path}: {error.strerror}.") from None


def _may_replace(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        head = file.read(100)
        return not head or _SIGNATURE.encode() in head
    return not path.exists()


def check(path: Path, name: str) -> int:
    """Read a whole backup without touching any store, and return its number of records."""
    return sum(1 for _ in read_file(path, name)) - 1


def read_file(path: Path, name: str) -> Iterator[dict[str, Any]]:
    """Yield the header, and then each record."""
    digest, count, number = sha256(), 0, 1
    try:
        with path.open("rb") as raw:
            encoding = json.detect_encoding(raw.read(4))
        with path.open(encoding=encoding) as file:
            lines = ((n, line) for n, line in enumerate(file, 1) if line.strip())
            yield _check_header(name, next(lines, (1, ""))[1])
            for number, line in lines:  # noqa: B007 (the error below names it)
                entry = orjson.loads(line)
                if "end" in entry:
                    if (entry["end"], entry["sha256"]) != (count, digest.hexdigest()) or next(lines, None):
                        raise BackupError(f"{name} was changed after it was written. Nothing was imported.")
                    return
                digest.update(orjson.dumps(entry))
                count += 1
                yield entry
    except OSError as error:
        raise BackupError(f"Cannot read {name}: {error.strerror}.") from None
    except (ValueError, TypeError, KeyError):
        raise BackupError(f"{name} is truncated or damaged at line {number}. Nothing was imported.") from None
    raise BackupError(f"{name} is truncated: its closing line is missing. Nothing was imported.")


def _check_header(name: str, line: str) -> dict[str, Any]:
    if _SIGNATURE not in line:
        raise BackupError(f"{name} is not a file that klondike export wrote.")
    header: dict[str, Any] = orjson.loads(line)
    formats.check(header["format"], name)
    if header.get("schema", REVISION) != REVISION:
        raise BackupError(f"{name} was written by a newer Klondike Race. Upgrade to use it.")
    return header
