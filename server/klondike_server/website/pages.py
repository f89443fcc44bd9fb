"""Serving the browser client's pages and files."""

import io
import re
from functools import cache, lru_cache, partial
from html import escape
from urllib.parse import urlencode

import orjson
import segno
from fastapi import APIRouter, HTTPException, Request, Response
from werkzeug.http import parse_accept_header

from klondike_server.net.answers import has_already, header
from klondike_server.website.branding import Brand
from klondike_server.website.files import TYPES, File, modules_behind, static_files, version, without_version
from klondike_server.wiring.feature import Features, Preview
from klondike_words import Sentences, Text
from klondike_words.languages import ENGLISH, Language, language_for, tags

_PAGES = re.compile(
    r"/((r|replay|beat|profile|signin|club|join|invite|console|stats|c|t|race/[^/]+)/[^/]+"
    r"|quick|friends|stats|console|recover|moderation|daily|leaderboards|profile|help|clubs|schedule|boards|par|learn)?/?"
    r"([.,;:!)\]']|%22|%3E|%E3%80%82)*"  # what a sentence puts after a link
)
_MAIN = "/static/js/main.js"
_NO_SCRIPT = Text("This site needs JavaScript.")
_CATALOGUE = re.compile(r"/static/words/([\w-]+)\.json", re.ASCII)
_STREAM = re.compile(r"/stream/\w+/?", re.ASCII)
_INVITATION = re.compile(r"https?://[\w.:\[\]-]{1,120}(/[\w.~-]{1,40}){0,8}/(r|invite)/\w{1,16}", re.ASCII)
_SUB_PATH = re.compile(r"(/[\w.~-]{1,40}){1,8}", re.ASCII)
_HOST = re.compile(r"[\w.:\[\]-]{1,120}", re.ASCII)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{sockets}; "
    "manifest-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors {framed_by}; require-trusted-types-for 'script'"
)


def _branded(brand: Brand) -> dict[str, File]:
    manifest = orjson.loads(static_files()["/static/site.webmanifest"].body)
    if brand.name != manifest["name"]:
        manifest["name"] = manifest["short_name"] = brand.name
    if brand.icons:
        manifest["icons"] = [
            {**each, "purpose": "any"} for each in manifest["icons"] if each["type"] == TYPES["png"]
        ]
    icons = {f"/static/icon-{size}.png": File(icon, TYPES["png"]) for size, icon in brand.icons.items()}
    return (
        static_files()
        | icons
        | {"/static/site.webmanifest": File(orjson.dumps(manifest), TYPES["webmanifest"])}
    )


def _icon(brand: Brand) -> str:
    return "/static/icon-192.png" if brand.icons else "/static/icon.svg"


def _page(brand: Brand, name: str, depth: int, language: Language, head: str, body: str = "") -> File:
    """The page finds its files by relative addresses, so it need not know under what path it is served."""
    if language is not ENGLISH and not body:  # so that it comes beside the scripts, and not after them
        head += f'<link rel="preload" as="fetch" crossorigin href="/static/words/{language.tag}.json">'
    pages = {name: page.title for name, page in brand.pages_in(language.tag).items()}
    site = escape(orjson.dumps({"name": brand.name, "icon": _icon(brand), "pages": pages}).decode())
    data = f'data-languages="{" ".join(tags())}" data-site="{site}"'
    parts = {
        '<html lang="en">': f'<html lang="{language.tag}" dir="{language.direction}" {data}>',
        "<title></title>": head,
        "<noscript></noscript>": f"<noscript>{language.say(_NO_SCRIPT)}</noscript>",
        "<main></main>": body,
        "/static/icon.svg": _icon(brand),
    }
    template = static_files()[f"/static/{name}.html"].body.decode()
    text = re.sub("|".join(map(re.escape, parts)), lambda found: parts[found[0]], template)
    text = re.sub(r'="/static/(?=js/|css/|kit/)', f'="{"../" * depth}static-{version()}/', text)
    return _html(text.replace('="/static/', f'="{"../" * depth}static/'))


@cache
def _preloads(*, is_room: bool) -> str:
    """The table's scripts are fetched with a room's page. Any other is only told their names, for later."""
    first, with_table = modules_behind(_MAIN), modules_behind(_MAIN, "/static/js/room/screen.js")
    later = " ".join(each.replace("/static/", "../") for each in with_table if each not in first)
    links = (f'<link rel="modulepreload" href="{each}">' for each in (with_table if is_room else first))
    return f'<meta name="table-scripts" content="{later}">{"".join(links)}'


def _text_page(brand: Brand, name: str, language: Language) -> File:
    page, logo = (
        brand.pages_in(language.tag)[name],
        f'<img src="{_icon(brand)}" alt="" width="32" height="32">',
    )
    body = (
        f'<header class="masthead"><a class="brand" href="../">{logo}{escape(brand.name)}</a></header>'
        f'<main class="page prose" dir="auto">{page.html}</main>'
    )
    return _page(brand, "text", 1, language, f"<title>{escape(page.title)}</title>", body)


@lru_cache(maxsize=256)
def _html(text: str) -> File:
    return File(text.encode(), TYPES["html"])


@cache
def _catalogue(language: Language) -> File:
    return File(orjson.dumps(language.for_pages()), TYPES["json"])


async def _language_of(request: Request) -> Language:
    """A stream's page is opened where nobody can choose, so its address may say."""
    chosen = request.query_params.get("lang") or request.cookies.get("klondike_language")
    return await language_for(chosen) if chosen else request.state.language


def _head(preview: Preview, site_name: str, language: Language, site: str, path: str) -> str:
    """Crawlers run no script, so this is all that they learn."""
    title, description = (
        language.say(Sentences(each)) for each in (preview.title or site_name, preview.description)
    )
    picture = urlencode({"page": preview.page}) if language is ENGLISH else "plain"
    tags = {
        'name="description"': description,
        'name="twitter:card"': "summary_large_image",
        'property="og:site_name"': site_name,
        'property="og:type"': "website",
        'property="og:url"': site + (path if preview.page == "/" else preview.page),
        'property="og:title"': title,
        'property="og:description"': description,
        'property="og:image"': f"{site}/preview.png?{picture}",
        'property="og:image:alt"': preview.headline if language is ENGLISH else title,
    }
    lines = [f'<meta {name} content="{escape(value)}">' for name, value in tags.items()]
    return "\n    ".join([f"<title>{escape(title)}</title>", *lines])


def _site_of(request: Request) -> str:
    host = header(request, "Host")
    scheme = "https" if header(request, "X-Forwarded-Proto") == "https" else "http"
    prefix = header(request, "X-Forwarded-Prefix").removesuffix("/")  # the sub-path that a proxy took off
    return (
        f"{scheme}://{host}{prefix if _SUB_PATH.fullmatch(prefix) else ''}" if _HOST.fullmatch(host) else ""
    )


router = APIRouter(include_in_schema=False)


@router.api_route("/qr.svg", methods=["GET", "HEAD"])
async def qr_code(link: str = "") -> Response:
    if not _INVITATION.fullmatch(link):
        raise HTTPException(400, "Give an invitation as ?link=.")
    image = io.BytesIO()
    # Trying all eight masks for the neatest would hold the event loop for milliseconds.
    segno.make_qr(link, mask=0).save(image, kind="svg", border=3, light="#fff", omitsize=True)
    return Response(image.getvalue(), headers={"Cache-Control": "max-age=86400"}, media_type=TYPES["svg"])


def pages_and_files(features: Features, public_url: str | None, brand: Brand) -> APIRouter:
    own, served = APIRouter(include_in_schema=False), cache(partial(_branded, brand))

    @own.api_route("/{path:path}", methods=["GET", "HEAD"])
    async def page_or_file(request: Request) -> Response:
        # A browser resolves relative addresses against the path as it was sent, where %2F divides nothing.
        path = request.scope["raw_path"].decode()
        depth = path.count("/") - 1
        if _STREAM.fullmatch(path):  # it has nothing to press, so any page may frame it
            page = _page(
                brand, "stream", depth, await _language_of(request), f"<title>{escape(brand.name)}</title>"
            )
            return _send(request, page, framed_by="*")
        if _PAGES.fullmatch(path):
            query = request.scope["query_string"].decode("latin-1")
            preview = await features.preview_of(f"{path}?{query}", request.state.address)
            language = await _language_of(request)
            head = _head(preview, brand.name, language, public_url or _site_of(request), path)
            return _send(
                request,
                _page(brand, "index", depth, language, head + _preloads(is_room=path.startswith("/r/"))),
            )
        if (name := path.removeprefix("/pages/")) in brand.pages:
            return _send(request, _text_page(brand, name, await _language_of(request)))
        if (asked := _CATALOGUE.fullmatch(path)) and asked[1] in tags():
            return _send(request, _catalogue(await language_for(asked[1])))
        path, is_this_version = without_version(path)
        if (file := served().get(path)) is None:
            raise HTTPException(404)
        response = _send(request, file)
        if is_this_version:
            response.headers["Cache-Control"] = "max-age=31536000, immutable"
        return response

    return own


def _send(request: Request, file: File, framed_by: str = "'none'") -> Response:
    host = header(request, "Host")
    # Older Safari does not count a WebSocket to the page's own host as 'self'.
    sockets = f" ws://{host} wss://{host}" if _HOST.fullmatch(host) else ""
    headers = {
        "ETag": f'W/"{file.etag}"',
        "Vary": "Accept-Encoding",
        "Content-Security-Policy": _POLICY.format(sockets=sockets, framed_by=framed_by),
        "Referrer-Policy": "no-referrer",
    }
    if file.content_type == TYPES["html"]:
        headers["Vary"] += ", Accept-Language, Cookie"
    if file.content_type == TYPES["js"]:  # other sites import the kit
        headers["Access-Control-Allow-Origin"] = "*"
    if has_already(request, file.etag):
        return Response(None, 304, headers, file.content_type)
    if parse_accept_header(header(request, "Accept-Encoding"))["gzip"]:
        return Response(file.gzipped, 200, headers | {"Content-Encoding": "gzip"}, file.content_type)
    return Response(file.body, 200, headers, file.content_type)
