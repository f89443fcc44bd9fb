"""The requests by which a club's admins manage its webhooks."""

import base64
import secrets
from collections.abc import Sequence

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.play.presence import Visitor
from klondike_server.runtime.refusal import RefusedError
from klondike_server.webhooks import limits
from klondike_server.webhooks.addresses import kind_of
from klondike_server.webhooks.announcements import Announcements
from klondike_server.webhooks.delivery import SECRET_PREFIX
from klondike_server.webhooks.hooks import Hook, Hooks, Post
from klondike_words import Plural, Text
from klondike_words.languages import nearest_tag


class WebhookHandlers:
    def __init__(self, hooks: Hooks, announcements: Announcements, hosts: Sequence[str]) -> None:
        self._hooks, self._announcements, self._hosts = hooks, announcements, hosts

    def _reply(self, hooks: dict[str, Hook]) -> dicts.Webhooks:
        return {
            "type": "webhooks",
            "webhooks": [hook.view() for hook in hooks.values()],
            "hosts": self._hosts,
        }

    async def webhooks(self, visitor: Visitor, request: requests.AskWebhooks) -> dicts.Webhooks:
        return self._reply(await self._hooks.of(request.club))

    async def add(self, visitor: Visitor, request: requests.AddWebhook) -> dicts.Webhooks:
        url = request.url.strip().strip("<>\"'")
        kind = kind_of(url, self._hosts)
        secret = (
            SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode() if kind == "json" else None
        )
        language = nearest_tag([request.language or visitor.language.tag])
        hook = Hook(secrets.token_hex(6), url, kind, request.site, secret, language)

        def add(hooks: dict[str, Hook]) -> None:
            if any(each.url == url for each in hooks.values()):
                raise RefusedError(ErrorCode.NOT_ALLOWED, Text("The club has that webhook already."))
            if len(hooks) >= limits.PER_CLUB:
                raise RefusedError(
                    ErrorCode.LIMIT_REACHED,
                    Plural(
                        "A club has at most {count} webhook.",
                        "A club has at most {count} webhooks.",
                        limits.PER_CLUB,
                    ),
                )
            hooks[hook.id] = hook

        hooks = await self._hooks.change(request.club, add)
        await self._announcements.await_daily(request.club)
        await self._announcements.tournaments.catch_up(request.club)
        return {**self._reply(hooks), "secret": secret}

    async def try_out(self, visitor: Visitor, request: requests.TryWebhook) -> dicts.Webhooks:
        def queue(hooks: dict[str, Hook]) -> None:
            if (hook := hooks.get(request.webhook)) is None:
                raise RefusedError(ErrorCode.NOT_FOUND, Text("The club has no webhook with that id."))
            if hook.is_stopped:
                raise RefusedError(ErrorCode.NOT_ALLOWED, hook.why_it_failed)
            hook.queue(Post("trial", ""))

        return self._reply(await self._hooks.change(request.club, queue))

    async def remove(self, visitor: Visitor, request: requests.RemoveWebhook) -> dicts.Webhooks:
        return self._reply(
            await self._hooks.change(request.club, lambda hooks: hooks.pop(request.webhook, None))
        )
