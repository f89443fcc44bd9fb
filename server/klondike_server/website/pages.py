"""The browser client's files, read once from the installed package. No request ever touches the disk."""

import gzip
import io
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple
from urllib.parse import urlencode

import segno
from fastapi import APIRouter, HTTPException, Request, Response
from werkzeug.http import parse_accept_header

from klondike_server.net.answers import has_already, header
from klondike_server.wiring.feature import Features, Preview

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
    r"|quick|recover|moderation|daily|leaderboards|profile|help|clubs|schedule|boards|par)?/?"
    r"([.,;:!)\]']|%22|%3E|%E3%80%82)*"  # what a sentence puts after a link
)
_STREAM = re.compile(r"/stream/\w+/?", re.ASCII)
_INVITATION = re.compile(r"https?://[\w.:\[\]-]{1,120}(/[\w.~-]{1,40}){0,8}/r/\w{1,16}", re.ASCII)
_HOST = re.compile(r"[\w.:\[\]-]{1,120}", re.ASCII)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{sockets}; "
    "manifest-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors {framed_by}; require-trusted-types-for 'script'"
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


@lru_cache(maxsize=256)
def _page(name: str, depth: int, head: str = "") -> _File:
    """The page finds its files by relative addresses, so it need not know under what path it is served."""
    page = _files()[f"/static/{name}.html"]
    body = page.body.replace(b'="/static/', b'="%bstatic/' % (b"../" * depth))
    body = body.replace(b"<title>Klondike Race</title>", head.encode())
    return _File(body, gzip.compress(body), page.content_type, sha256(body).hexdigest()[:20])


def _head(preview: Preview, site: str) -> str:
    """Crawlers run no script, so this is all that they learn."""
    tags = {
        'name="description"': preview.description,
        'name="twitter:card"': "summary_large_image",
        'property="og:site_name"': "Klondike Race",
        'property="og:type"': "website",
        'property="og:title"': preview.title,
        'property="og:description"': preview.description,
        'property="og:image"': f"{site}/preview.png?{urlencode({'page': preview.page})}",
        'property="og:image:alt"': preview.headline,
    }
    lines = [f'<meta {name} content="{escape(value)}">' for name, value in tags.items()]
    return "\n    ".join([f"<title>{escape(preview.title)}</title>", *lines])


def _site_of(request: Request) -> str:
    host = header(request, "Host")
    scheme = "https" if header(request, "X-Forwarded-Proto") == "https" else "http"
    return f"{scheme}://{host}" if _HOST.fullmatch(host) else ""


router = APIRouter(include_in_schema=False)


@router.api_route("/qr.svg", methods=["GET", "HEAD"])
async def qr_code(link: str = "") -> Response:
    if not _INVITATION.fullmatch(link):
        raise HTTPException(400, "Give an invitation as ?link=.")
    image = io.BytesIO()
    # Trying all eight masks for the neatest would hold the event loop for milliseconds.
    segno.make_qr(link, mask=0).save(image, kind="svg", border=3, light="#fff", omitsize=True)
    return Response(image.getvalue(), headers={"Cache-Control": "max-age=86400"}, media_type=_TYPES["svg"])


def pages_and_files(features: Features, public_url: str | None) -> APIRouter:
    own = APIRouter(include_in_schema=False)

    @own.api_route("/{path:path}", methods=["GET", "HEAD"])
    async def page_or_file(request: Request) -> Response:
        # A browser resolves relative addresses against the path as it was sent, where %2F divides nothing.
        path = request.scope["raw_path"].decode()
        depth = path.count("/") - 1
        if _STREAM.fullmatch(path):  # it has nothing to press, so any page may frame it
            return _send(request, _page("stream", depth), framed_by="*")
        if _PAGES.fullmatch(path):
            query = request.scope["query_string"].decode("latin-1")
            preview = await features.preview_of(f"{path}?{query}", request.state.address)
            return _send(request, _page("index", depth, _head(preview, public_url or _site_of(request))))
        if (file := _files().get(path)) is None:
            raise HTTPException(404)
        return _send(request, file)

    return own


def _send(request: Request, file: _File, framed_by: str = "'none'") -> Response:
    host = header(request, "Host")
    # Older Safari does not count a WebSocket to the page's own host as 'self'.
    sockets = f" ws://{host} wss://{host}" if _HOST.fullmatch(host) else ""
    # File names carry no version, so a browser must ask each time; the answer is then mostly 304.
    headers = {
        "ETag": f'W/"{file.etag}"',
        "Vary": "Accept-Encoding",
        "Content-Security-Policy": _POLICY.format(sockets=sockets, framed_by=framed_by),
        "Referrer-Policy": "no-referrer",
    }
    if file.content_type == _TYPES["js"]:  # other sites import the kit
        headers["Access-Control-Allow-Origin"] = "*"
    if has_already(request, file.etag):
        return Response(None, 304, headers, file.content_type)
    if parse_accept_header(header(request, "Accept-Encoding"))["gzip"]:
        return Response(file.gzipped, 200, headers | {"Content-Encoding": "gzip"}, file.content_type)
    return Response(file.body, 200, headers, file.content_type)
