"""One piece of news in each service's form. What players wrote stays text in all of them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from html import escape
from typing import NamedTuple, TypeAlias
from zoneinfo import ZoneInfo

from klondike_server.runtime.phrases import long_date

_DISCORD_LENGTH = 2000
_NO_EMBEDS = 1 << 2


class Written(NamedTuple):
    """By a player."""

    text: str


class Moment(NamedTuple):
    instant: int
    zone: str


Part: TypeAlias = str | Written | Moment


@dataclass(frozen=True)
class News:
    #: It has no word of a player's.
    summary: str
    lines: Sequence[Sequence[Part]]
    path: str
    data: Mapping[str, object] = field(default_factory=dict)


def _plain(part: Part) -> str:
    if isinstance(part, Moment):
        local = datetime.fromtimestamp(part.instant // 1000, ZoneInfo(part.zone))
        return f"{local:%A} {long_date(local)}, {local:%H:%M %Z}"
    return part.text if isinstance(part, Written) else part


def plain_text(news: News) -> str:
    return "\n".join("".join(map(_plain, line)) for line in news.lines)


def _in_discord(part: Part) -> str:
    if isinstance(part, Moment):
        return f"<t:{part.instant // 1000}:F>"  # each reader sees their own zone
    if isinstance(part, str):
        return part
    # Discord finds mentions and invitations before it reads escapes, so those are broken up as well.
    return re.sub(r"([@./:])", "\\1\N{ZERO WIDTH SPACE}", re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", part.text))


def for_discord(news: News, link: str | None) -> dict[str, object]:
    lines, end = ["".join(map(_in_discord, line)) for line in news.lines], [link] if link else []
    while len("\n".join(lines + end).encode("utf-16-le")) > 2 * _DISCORD_LENGTH:
        lines.pop()
    return {"content": "\n".join(lines + end), "allowed_mentions": {"parse": []}, "flags": _NO_EMBEDS}


def for_slack(news: News, link: str | None) -> dict[str, object]:
    """Nothing in a plain_text block is markup. The text beside the blocks is only for notifications."""
    texts: list[dict[str, object]] = [
        {"type": "plain_text", "text": escape(plain_text(news), quote=False)[:3000], "emoji": False}
    ]
    texts += [{"type": "mrkdwn", "text": f"<{escape(link, quote=False)}|Open it>"}] if link else []
    return {"text": news.summary, "blocks": [{"type": "section", "text": text} for text in texts]}
