"""One piece of news in each service's form. What players wrote stays text in all of them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from html import escape

from klondike_words import Text
from klondike_words.languages import Language

PODIUM = 3
#: A podium has more rows than places when these are shared.
MOST_ROWS = 6
_DISCORD_LENGTH = 2000
_NO_EMBEDS = 1 << 2


class Written(str):
    """By a player."""

    __slots__ = ()


@dataclass(frozen=True)
class News:
    #: It has no word of a player's.
    summary: Text
    lines: Sequence[Text]
    path: str
    data: Mapping[str, object] = field(default_factory=dict)


def placed(place: int, name: str, result: str) -> Text:
    # Translators: do not begin with the number, which a chat service would take for a list.
    return Text("Place {place}: {name}, {result}", place=place, name=Written(name), result=result)


def plain_text(news: News, language: Language) -> str:
    return "\n".join(map(language.say, news.lines))


def _in_discord(value: object) -> str | None:
    if isinstance(value, datetime):
        return f"<t:{value.timestamp():.0f}:F>"  # each reader sees their own zone
    if not isinstance(value, Written):
        return None
    # Discord finds mentions and invitations before it reads escapes, so those are broken up as well.
    return re.sub(r"([@./:])", "\\1\N{ZERO WIDTH SPACE}", re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", value))


def for_discord(news: News, language: Language, link: str | None) -> dict[str, object]:
    lines, end = [language.say(line, _in_discord) for line in news.lines], [link] if link else []
    while len("\n".join(lines + end).encode("utf-16-le")) > 2 * _DISCORD_LENGTH:
        lines.pop()
    return {"content": "\n".join(lines + end), "allowed_mentions": {"parse": []}, "flags": _NO_EMBEDS}


def for_slack(news: News, language: Language, link: str | None, site_name: str) -> dict[str, object]:
    """Nothing in a plain_text block is markup. The text beside the blocks is only for notifications."""
    body = escape(plain_text(news, language), quote=False)[:3000]
    texts: list[dict[str, object]] = [{"type": "plain_text", "text": body, "emoji": False}]
    if link:
        label = escape(language.say(Text("Open it in {site}", site=site_name)), quote=False)
        texts.append({"type": "mrkdwn", "text": f"<{escape(link, quote=False)}|{label}>"})
    blocks = [{"type": "section", "text": text} for text in texts]
    return {"text": language.say(news.summary), "blocks": blocks}
