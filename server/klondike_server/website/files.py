"""The browser client's files, read once from the installed package. No request ever touches the disk."""

import gzip
import posixpath
import re
from collections.abc import Iterator
from functools import cache, cached_property
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable

TYPES = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "json": "application/json",
    "png": "image/png",
    "svg": "image/svg+xml",
    "webmanifest": "application/manifest+json",
}
_IMPORT = re.compile(rb'^(?:import|}) [^\n]*?"(\.[^"]+)";$', re.MULTILINE)
_SHEET_IMPORT = re.compile(rb'^@import "([\w.-]+)";$', re.MULTILINE)
_VERSIONED = re.compile(r"^/static-(\w+)/", re.ASCII)


class File:
    def __init__(self, body: bytes, content_type: str) -> None:
        self.body, self.content_type = body, content_type
        self.etag = sha256(body).hexdigest()[:20]

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body)


def _walk(folder: Traversable, path: str) -> Iterator[tuple[str, File]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{path}/{entry.name}")
        elif content_type := TYPES.get(entry.name.rpartition(".")[2]):
            yield f"{path}/{entry.name}", File(entry.read_bytes(), content_type)


@cache
def static_files() -> dict[str, File]:
    found = dict(_walk(files("klondike_web") / "static", "/static"))
    # A slow line pays a round trip for every few files, so the sheets travel as one.
    index = found["/static/css/all.css"].body
    sheets = _SHEET_IMPORT.sub(lambda name: found[f"/static/css/{name[1].decode()}"].body, index)
    return found | {"/static/css/all.css": File(sheets, TYPES["css"])}


@cache
def version() -> str:
    """It changes with any file. Under a path that has it, a browser may keep a file for good."""
    listing = sorted(f"{path} {file.etag}" for path, file in static_files().items())
    return sha256("\n".join(listing).encode()).hexdigest()[:10]


def without_version(path: str) -> tuple[str, bool]:
    """Also return whether it had this version. A page from before an upgrade asks for another."""
    found = _VERSIONED.match(path)
    return _VERSIONED.sub("/static/", path), bool(found and found[1] == version())


@cache
def modules_behind(*entries: str) -> list[str]:
    """List scripts and all that they import at once, which a browser would find only level by level."""
    found = list(entries)
    for path in found:
        for name in _IMPORT.findall(static_files()[path].body):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), name.decode()))
            if imported not in found:
                found.append(imported)
    return found
