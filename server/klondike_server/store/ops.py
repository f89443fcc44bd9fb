"""The parts of a commit: expectations, which must all hold, and writes."""

from typing import TypeAlias
from zlib import crc32

#: A one-letter kind, a key and two arguments. Plain tuples, because every move builds several.
Op: TypeAlias = tuple[str, str, bytes, float]

PARTITIONS = tuple(f"{number:02x}" for number in range(64))
KEY_PREFIX = "kr{"

EXPECT, EXPECT_SCORE = "=", "~"
PUT, AMEND, DELETE, EXPIRE, APPEND, TRIM, RANK, UNRANK, PUBLISH = "PMDXATRUN"


def partition_for(name: str) -> str:
    return PARTITIONS[crc32(name.encode()) % len(PARTITIONS)]


def key_in(partition: str, name: str) -> str:
    """Name a key or channel. The partition is a Cluster hash tag, and a commit stays inside one."""
    return f"{KEY_PREFIX}{partition}}}{name}"


def partition_of(key: str) -> str:
    return key[3:5]


def expect(key: str, document: bytes | None) -> Op:
    """Expect a document to have this content, or not to exist. No document is empty."""
    return EXPECT, key, document or b"", 0


def expect_score(key: str, member: str, score: float) -> Op:
    return EXPECT_SCORE, key, member.encode(), score


def put(key: str, document: bytes, ttl_ms: int | None = None) -> Op:
    """Write a document, and replace its expiry."""
    return PUT, key, document, ttl_ms or 0


def amend(key: str, document: bytes) -> Op:
    """Write a document, and keep its expiry."""
    return AMEND, key, document, 0


def delete(key: str) -> Op:
    return DELETE, key, b"", 0


def expire(key: str, ttl_ms: int | None) -> Op:
    """Let an existing key of any kind vanish after a time, or keep it for good."""
    return EXPIRE, key, b"", ttl_ms or 0


def append(key: str, record: bytes) -> Op:
    return APPEND, key, record, 0


def trim(key: str, newest: int) -> Op:
    return TRIM, key, b"", newest


def rank(key: str, member: str, score: float) -> Op:
    return RANK, key, member.encode(), score


def unrank(key: str, member: str) -> Op:
    return UNRANK, key, member.encode(), 0


def publish(channel: str, news: bytes) -> Op:
    return PUBLISH, channel, news, 0
