"""A server's address, however it was pasted."""

import re
import unicodedata
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

DEFAULT_SERVER = "127.0.0.1:8765"
_DEFAULT_PORT = 8765
_IS_SECURE = {"http": False, "ws": False, "https": True, "wss": True}
_HOST = re.compile(r"[\w.-]+|[0-9a-f:.]+")
_PAGE = (
    "(r|replay|beat|profile|quick|clubs|schedule|boards|par|console|friends|stats|recover|moderation|daily|leaderboards|help"
    "|ws|healthz|readyz|metrics)$"
)
_PAGE_WITH_ID = rf"(replay|beat|profile|signin|stream|club|join|invite|console|race/[^/]+)/(?!{_PAGE})[^/]+$"
# What a server itself answers to. Whatever comes before it in a path is where the server lies.
_OWN_PATH = re.compile(rf"/([rtc]/(?P<code>[^/]+)$|{_PAGE_WITH_ID}|schema/[^/]+\.json$|{_PAGE})")


@dataclass(frozen=True, slots=True)
class Address:
    """``code`` is the room, if the address was an invitation. ``path`` is a sub-path, such as ``/cards``."""

    authority: str
    secure: bool
    code: str | None = None
    path: str = ""

    @staticmethod
    def parse(text: str) -> "Address":
        """Read ``host``, ``host:port``, an http(s) or ws(s) URL, or a link to any page."""
        text = bare_link(text)
        has_scheme = "://" in text
        try:
            parts = urlsplit(text if has_scheme else f"http://{text}")
            host, port, secure = parts.hostname or "", parts.port, _IS_SECURE[parts.scheme]
            if not _HOST.fullmatch(host) or not host.encode("idna"):
                raise ValueError(host)
        except (ValueError, KeyError):
            raise ValueError(
                f"{text!r} is not a server address. Give host:port, a URL or an invitation link."
            ) from None
        if port is None and not has_scheme:
            port = _DEFAULT_PORT
        secure = secure or (port == 443 and not has_scheme)
        host = f"[{host}]" if ":" in host else host
        path, code = _split(parts.path)
        is_usual_port = port in (None, 443 if secure else 80)
        return Address(host if is_usual_port else f"{host}:{port}", secure, code, path)

    @property
    def http_url(self) -> str:
        return f"{'https' if self.secure else 'http'}://{self.authority}{self.path}"

    @property
    def websocket_url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self.authority}{self.path}/ws"


def bare_link(text: str) -> str:
    """What a sentence puts around a link is no part of it."""
    return unicodedata.normalize("NFKC", text).strip().lstrip("<(\"'").rstrip(">)\"'.,;!。")


def _split(path: str) -> tuple[str, str | None]:
    """Return the server's sub-path, and the room that the rest names."""
    path = re.sub("/+", "/", path).rstrip("/")
    own = _OWN_PATH.search(path)
    site, code = (path[: own.start()], own["code"]) if own else (path, None)
    return quote(site, safe="/%:@!$&'()*+,;="), code
