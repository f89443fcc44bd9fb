"""The browser client's files, read once from the installed package. No request ever touches the disk."""

import gzip
import io
import re
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

import segno
from fastapi import APIRouter, HTTPException, Request, Response
from werkzeug.http import parse_accept_header, parse_etags

_TYPES = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "png": "image/png",
    "svg": "image/svg+xml",
    "webmanifest": "application/manifest+json",
}
_PAGES = re.compile(
    r"/((r|replay|beat|profile|signin|club|join|t|race/[^/]+)/[^/]+"
    r"|quick|recover|moderation|daily|leaderboards|profile|help|clubs|schedule)?/?"
    r"([.,;:!)\]']|%22|%3E|%E3%80%82)*"  # what a sentence puts after a link
)
_INVITATION = re.compile(r"https?://[\w.:\[\]-]{1,120}(/[\w.~-]{1,40}){0,8}/r/\w{1,16}", re.ASCII)
_HOST = re.compile(r"[\w.:\[\]-]{1,120}", re.ASCII)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{sockets}; "
    "manifest-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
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
            yield (
                f"{path}/{entry.name}",
                _File(body, gzip.compress(body), content_type, sha256(body).hexdigest()[:20]),
            )


@cache
def _files() -> dict[str, _File]:
    return dict(_walk(files("klondike_web") / "static", "/static"))


@cache
def _page(depth: int) -> _File:
    """The page finds its files by relative addresses, so it need not know under what path it is served."""
    page = _files()["/static/index.html"]
    body = page.body.replace(b'="/static/', b'="%bstatic/' % (b"../" * depth))
    return page._replace(body=body, gzipped=gzip.compress(body))


router = APIRouter(include_in_schema=False)


@router.api_route("/qr.svg", methods=["GET", "HEAD"])
async def qr_code(link: str = "") -> Response:
    if not _INVITATION.fullmatch(link):
        raise HTTPException(400, "Give an invitation as ?link=.")
    image = io.BytesIO()
    # Trying all eight masks for the neatest would hold the event loop for milliseconds.
    segno.make_qr(link, mask=0).save(image, kind="svg", border=3, light="#fff", omitsize=True)
    return Response(image.getvalue(), headers={"Cache-Control": "max-age=86400"}, media_type=_TYPES["svg"])


@router.api_route("/{path:path}", methods=["GET", "HEAD"])
async def page_or_file(request: Request) -> Response:
    # A browser resolves relative addresses against the path as it was sent, where %2F divides nothing.
    path = request.scope["raw_path"].decode()
    file = _page(path.count("/") - 1) if _PAGES.fullmatch(path) else _files().get(path)
    if file is None:
        raise HTTPException(404)
    return _send(request, file)


def _send(request: Request, file: _File) -> Response:
    host = _header(request, "Host")
    # Older Safari does not count a WebSocket to the page's own host as 'self'.
    sockets = f" ws://{host} wss://{host}" if _HOST.fullmatch(host) else ""
    # File names carry no version, so a browser must ask each time; the answer is then mostly 304.
    headers = {
        "ETag": f'W/"{file.etag}"',
        "Vary": "Accept-Encoding",
        "Content-Security-Policy": _POLICY.format(sockets=sockets),
        "Referrer-Policy": "no-referrer",
    }
    if parse_etags(_header(request, "If-None-Match")).contains_weak(file.etag):
        return Response(None, 304, headers, file.content_type)
    if parse_accept_header(_header(request, "Accept-Encoding"))["gzip"]:
        return Response(file.gzipped, 200, headers | {"Content-Encoding": "gzip"}, file.content_type)
    return Response(file.body, 200, headers, file.content_type)


def _header(request: Request, name: str) -> str:
    return ",".join(request.headers.getlist(name))
