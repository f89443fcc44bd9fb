"""Sending what waits: one post at a time for each webhook, at the pace that the other side asks."""

import asyncio
import base64
import hmac
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING

import orjson

from klondike_server.clubs.club import Club
from klondike_server.clubs.clubs import Clubs
from klondike_server.runtime.clock import DAY, HOUR, MINUTE, SECOND
from klondike_server.runtime.refusal import RefusedError
from klondike_server.webhooks import messages
from klondike_server.webhooks.addresses import kind_of
from klondike_server.webhooks.announcements import Announcements
from klondike_server.webhooks.hooks import Failure, Hook, Hooks, Post
from klondike_server.webhooks.messages import News
from klondike_server.wiring.services import Services
from klondike_words.languages import Language, language_for

if TYPE_CHECKING:
    import httpx2

PATIENCE_S = 10
SECRET_PREFIX = "whsec_"
_CLAIM_MS = 30 * SECOND
#: Slack takes one post a second.
_PACE_MS = SECOND
_RETRIES_MS = 10 * SECOND, MINUTE, 5 * MINUTE, 30 * MINUTE, 2 * HOUR
#: Answers after which a webhook must not be used again.
_GONE = {"discord": (404,), "slack": (403, 404, 410), "json": (410,)}
#: Discord's error codes for a forum: a post must open a thread, and that must have a tag.
_NEEDS_THREAD, _NEEDS_TAG = 220001, 40067


@dataclass(frozen=True)
class Answer:
    failure: Failure | None = None
    wait_ms: int = 0
    is_worth_retrying: bool = False
    is_forum: bool = False


def _wait_ms(headers: Mapping[str, str], now: int) -> int:
    is_spent = headers.get("X-RateLimit-Remaining") == "0"
    asked = headers.get("Retry-After") or (headers.get("X-RateLimit-Reset-After", "") if is_spent else "")
    with suppress(ValueError, OverflowError):
        return min(round(float(asked) * SECOND), DAY)
    with suppress(ValueError, OverflowError):
        return min(round(parsedate_to_datetime(asked).timestamp() * SECOND) - now, DAY)
    return 0


async def _discord_error(response: "httpx2.Response") -> object:
    """Only the start of the body is read, since the other side could send any amount."""
    with suppress(ValueError, TypeError, KeyError):
        return orjson.loads(await anext(response.aiter_bytes(4096), b""))["code"]
    return None


def _judge(hook: Hook, status: int, wait_ms: int, error: object) -> Answer:
    if error == _NEEDS_THREAD and not hook.is_forum:
        return Answer(wait_ms=wait_ms, is_forum=True)
    if error == _NEEDS_TAG:
        return Answer(Failure("needs_tag"), wait_ms)
    if 200 <= status < 300:
        return Answer(wait_ms=wait_ms)
    if status in _GONE[hook.kind]:
        return Answer(Failure("gone", status))
    if hook.kind == "discord" and status in (
        401,
        403,
    ):  # each repeat would count against the server's address
        return Answer(Failure("denied", status))
    if 300 <= status < 400:
        return Answer(Failure("redirect", status))
    return Answer(
        Failure("refused", status), wait_ms, status in (408, 429) or status >= 500 or hook.kind == "json"
    )


class Delivery:
    def __init__(
        self,
        services: Services,
        clubs: Clubs,
        hooks: Hooks,
        announcements: Announcements,
        hosts: Sequence[str],
        site: str | None,
        *,
        has_logo: bool,
    ) -> None:
        self._site_name, self._has_logo = services.site_name, has_logo
        self._clock = services.clock
        self._clubs, self._hooks, self._announcements = clubs, hooks, announcements
        self._hosts, self._site = hosts, site

    async def deliver(self, club_id: str, hook_id: str) -> None:
        """The "webhook" job. A node that dies while it posts leaves the post to be sent again."""
        claimed: list[Hook] = []

        def claim(hooks: dict[str, Hook]) -> None:
            hook, now = hooks.get(hook_id), self._clock.now()
            claimed[:] = [hook] if hook and hook.waiting and hook.not_before <= now else []
            for each in claimed:
                each.not_before = now + _CLAIM_MS

        await self._hooks.change(club_id, claim)
        for hook in claimed:
            post, club = hook.waiting[0], await self._clubs.read(club_id)
            news = await self._announcements.news_for(club, post) if club else None
            answer = await self._send(hook, post, club, news) if club and news else None
            await self._hooks.change(club_id, partial(self._note, hook_id, post.id, answer))

    def _note(self, hook_id: str, post_id: str, answer: Answer | None, hooks: dict[str, Hook]) -> None:
        hook, now = hooks.get(hook_id), self._clock.now()
        if hook is None or [post.id for post in hook.waiting[:1]] != [post_id]:
            return
        post, hook.not_before = hook.waiting.pop(0), now + max(answer.wait_ms, _PACE_MS) if answer else now
        if answer and answer.is_forum:
            hook.is_forum = True
            hook.waiting.insert(0, post)
        elif answer and answer.failure is None:
            hook.delivered_at = now
        elif answer and answer.failure:
            hook.failed_at, hook.fault, hook.is_stopped = now, answer.failure, answer.failure.cause == "gone"
            if hook.is_stopped:
                hook.waiting.clear()
            elif answer.is_worth_retrying and post.failures < len(_RETRIES_MS):
                hook.not_before = now + max(answer.wait_ms or _RETRIES_MS[post.failures], _PACE_MS)
                post.failures += 1
                hook.waiting.insert(0, post)

    def _request(
        self, hook: Hook, post: Post, club: Club, news: News, language: Language
    ) -> tuple[bytes, dict[str, str]]:
        site = self._site or hook.site
        link = site and site.removesuffix("/") + news.path
        headers = {"Content-Type": "application/json", "User-Agent": "KlondikeRace"}
        if hook.kind == "discord":
            extras = {"thread_name": language.say(news.summary)[:100]} if hook.is_forum else {}
            if not re.search(
                "discord|clyde|[@#:`]", self._site_name, re.IGNORECASE
            ):  # it refuses such a name
                extras["username"] = self._site_name
            if site and self._has_logo:
                extras["avatar_url"] = f"{site.removesuffix('/')}/static/icon-192.png"
            agent = f"DiscordBot ({site or 'klondike-race'}, {version('klondike-race')})"
            return orjson.dumps(messages.for_discord(news, language, link) | extras), headers | {
                "User-Agent": agent
            }
        if hook.kind == "slack":
            return orjson.dumps(messages.for_slack(news, language, link, self._site_name)), headers
        about = {
            "type": post.event,
            "club": {"id": club.id, "name": club.name},
            "link": link,
            "site": self._site_name,
        }
        body, at = (
            orjson.dumps({**about, "text": messages.plain_text(news, language), **news.data}),
            self._clock.now() // SECOND,
        )
        key = base64.b64decode((hook.secret or "").removeprefix(SECRET_PREFIX))
        signature = base64.b64encode(hmac.digest(key, f"{post.id}.{at}.".encode() + body, "sha256")).decode()
        return body, headers | {
            "webhook-id": post.id,
            "webhook-timestamp": str(at),
            "webhook-signature": f"v1,{signature}",
        }

    async def _send(self, hook: Hook, post: Post, club: Club, news: News) -> Answer:
        """No error's own words are kept, since they may hold the address."""
        import httpx2

        try:
            kind_of(hook.url, self._hosts)
        except RefusedError:
            return Answer(Failure("forbidden"))
        body, headers = self._request(hook, post, club, news, await language_for(hook.language))
        url = httpx2.URL(hook.url)
        if hook.kind == "discord":
            # With no version, Retry-After is not in seconds. Without wait, it answers before it has tried.
            path = "/api/v10/webhooks/" + url.path.partition("/webhooks/")[2]
            url = url.copy_with(path=path).copy_merge_params({"wait": "true"})
        try:
            # On a thread, since it reads every certificate.
            client = await asyncio.to_thread(httpx2.AsyncClient, follow_redirects=False, timeout=None)
            async with (
                asyncio.timeout(PATIENCE_S),
                client,
                client.stream("POST", url, content=body, headers=headers) as response,
            ):
                status = response.status_code
                error = await _discord_error(response) if (hook.kind, status) == ("discord", 400) else None
                return _judge(hook, status, _wait_ms(response.headers, self._clock.now()), error)
        except TimeoutError:
            return Answer(Failure("slow"), is_worth_retrying=True)
        except httpx2.HTTPError:
            return Answer(Failure("unreachable"), is_worth_retrying=True)
