"""Commits as calls of commit.lua."""

from collections.abc import Callable, Sequence

from klondike_server.store import ops
from klondike_server.store.base import Outcome
from klondike_server.store.ops import Op
from klondike_server.store.redis.link import COMMIT_SHA, Link, pack_command


def pack_commit(parts: Sequence[Op], channel_suffix: str) -> bytes:
    before, after = _around_the_data(parts, channel_suffix)
    return pack_command((*before, *[data for _, _, data, _ in parts], *after))


def _around_the_data(parts: Sequence[Op], channel_suffix: str) -> tuple[tuple[object, ...], list[float]]:
    keys = [key + channel_suffix if kind == ops.PUBLISH else key for kind, key, _, _ in parts]
    kinds, numbers = "".join([part[0] for part in parts]), [part[3] for part in parts]
    return (b"EVALSHA", COMMIT_SHA, len(keys), *keys, kinds), numbers if any(numbers) else []


class RedisCommitter:
    """It keeps the last commit packed, with gaps for the data, to fill in while all else is the same."""

    __slots__ = ("_channel_suffix", "_link_for", "_shape", "_template")

    def __init__(self, link_for: Callable[[str], Link], channel_suffix: str) -> None:
        self._link_for = link_for
        self._channel_suffix = channel_suffix
        self._shape: list[object] = []

    def __call__(self, parts: Sequence[Op], then: Callable[[Outcome], None]) -> None:
        shape: list[object] = []
        fillings: list[object] = []
        for kind, key, data, number in parts:
            shape += kind, key, number
            fillings += len(data), data
        if shape != self._shape:
            self._shape, self._template = shape, self._template_for(parts)
        self._link_for(key).send_then(self._template % tuple(fillings), then)

    def _template_for(self, parts: Sequence[Op]) -> bytes:
        before, after = _around_the_data(parts, self._channel_suffix)
        header = b"*%d\r\n" % (len(before) + len(parts) + len(after))
        return header + _literal(before) + b"$%d\r\n%b\r\n" * len(parts) + _literal(after)


def _literal(words: Sequence[object]) -> bytes:
    """Pack words without a command's header, fit for use in a template."""
    return pack_command(tuple(words)).partition(b"\r\n")[2].replace(b"%", b"%%") if words else b""
