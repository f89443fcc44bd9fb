"""The browser client's files, read once from the installed package. No request ever touches the disk."""

import gzip
import io
import re
from collections.abc import Iterator
from functools import cached_property
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple
from urllib.parse import parse_qs

import segno
from websockets.http11 import Request, Response

from klondike_server.net.responses import response

_TYPES = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "svg": "image/svg+xml",
}
_PAGES = re.compile(r"/((r|replay|beat|profile)/[^/]+|daily|leaderboards|profile|help)?/?")
_INVITATION = re.compile(r"https?://[\w.:\[\]-]{1,120}/r/\w{1,16}", re.ASCII)
_HOST = re.compile(r"[\w.:\[\]-]{1,120}", re.ASCII)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{sockets}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)


class _File(NamedTuple):
    body: bytes
    gzipped: bytes
    content_type: str
    etag: str


def _walk(folder: Traversable, path: str) -> Iterator[tuple[str, _File]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{path}/{entry.name}")
        elif content_type := _TYPES.get(entry.name.rpartition(".")[2]):
            body = entry.read_bytes()
            etag = f'W/"{sha256(body).hexdigest()[:20]}"'
            yield f"{path}/{entry.name}", _File(body, gzip.compress(body), content_type, etag)


class WebClient:
    @cached_property
    def _files(self) -> dict[str, _File]:
        return dict(_walk(files("klondike_web") / "static", "/static"))

    def answer(self, request: Request, path: str) -> Response | None:
        if path == "/qr.svg":
            return _qr_code(parse_qs(request.path.partition("?")[2]).get("link", [""])[0])
        file = self._files.get("/static/index.html" if _PAGES.fullmatch(path) else path)
        if file is None:
            return None
        host = _header(request, "Host")
        # Older Safari does not count a WebSocket to the page's own host as 'self'.
        sockets = f" ws://{host} wss://{host}" if _HOST.fullmatch(host) else ""
        # File names carry no version, so a browser must ask each time; the answer is then mostly 304.
        headers = {
            "ETag": file.etag,
            "Vary": "Accept-Encoding",
            "Content_Security_Policy": _POLICY.format(sockets=sockets),
            "Referrer_Policy": "no-referrer",
        }
        if file.etag in _header(request, "If-None-Match"):
            unchanged = response(304, b"", file.content_type, **headers)
            del unchanged.headers["Content-Length"]
            return unchanged
        if "gzip" in _header(request, "Accept-Encoding"):
            return response(200, file.gzipped, file.content_type, Content_Encoding="gzip", **headers)
        return response(200, file.body, file.content_type, **headers)


def _header(request: Request, name: str) -> str:
    return ",".join(request.headers.get_all(name))


def _qr_code(link: str) -> Response:
    if not _INVITATION.fullmatch(link):
        return response(400, b"Give an invitation as ?link=.\n")
    image = io.BytesIO()
    # Trying all eight masks for the neatest would hold the event loop for milliseconds.
    segno.make_qr(link, mask=0).save(image, kind="svg", border=3, light="#fff", omitsize=True)
    return response(200, image.getvalue(), _TYPES["svg"], Cache_Control="max-age=86400")
