"""A node's settings. Each has a ``KLONDIKE_*`` variable."""

from pathlib import Path
from typing import Annotated, Self

from platformdirs import user_data_path
from pydantic import Field, IPvAnyNetwork, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from klondike_protocol.fields import TimeZone
from klondike_server.moderation.words import read_words
from klondike_server.signin.settings import SignInSettings
from klondike_server.store import Store
from klondike_server.webhooks.addresses import SERVICES, origin_of


class Settings(SignInSettings, BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="KLONDIKE_",
        env_ignore_empty=True,
        use_attribute_docstrings=True,
        hide_input_in_errors=True,
    )

    host: str = "127.0.0.1"
    """The address to listen on."""
    port: int = Field(default=8765, ge=0, le=65535)
    """The port to listen on; 0 picks a free one."""
    lan: bool = False
    """Listen on every address, and print this machine's own with a QR code."""
    public_url: str | None = Field(default=None, pattern=r"^https?://[^/?#\s]+(/[a-zA-Z0-9_.~-]+)*/?$")
    """Where other people reach the server, with any sub-path. Invitations made on its own machine use it."""
    bugs_url: str | None = Field(default=None, pattern=r"^(https?://|mailto:)\S+$")
    """Where players should report bugs: an http(s) or `mailto:` address. Every page links to it."""
    redis: SecretStr | None = None
    """The URL of Redis. Without one, the data is kept in SQLite."""
    wait_for_replicas: int = Field(default=0, ge=0)
    """Acknowledge a move only once this many Redis replicas have it."""
    data_dir: Path = Field(default_factory=lambda: user_data_path("klondike-race", appauthor=False))
    """The folder of the SQLite file."""
    timezone: TimeZone = "UTC"
    """The time zone whose midnight opens the daily, such as Europe/Paris. Give every node the same."""
    no_rate_limits: bool = False
    """Lift the limits by time and by address, for load tests."""
    trusted_proxies: Annotated[list[IPvAnyNetwork], NoDecode] = []
    """Addresses or networks, with commas between, whose X-Forwarded-For is believed."""
    blocked_words: Path | None = None
    """A file of [words](moderation.md#blocked-words) that names, chat and comments cannot hold."""
    webhook_hosts: Annotated[list[str], NoDecode] = list(SERVICES)
    """The only hosts that [webhooks](outside.md#webhooks) may post to, with commas between; or `none`."""
    deal_stock: int = Field(default=0, ge=0, le=10_000)
    """Proven deals to keep ready of each draw and difficulty. Three are kept anyway of any kind in use."""
    drain_s: float = Field(default=0, ge=0, le=60)
    """How long a stopping node goes on serving while `/readyz` fails, so that a proxy can notice."""
    heartbeat_s: float = Field(default=1.0, gt=0, le=60)
    """How often a node reports that it is alive and looks for due jobs. Five missed beats mean dead."""

    @field_validator("trusted_proxies", "webhook_hosts", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("webhook_hosts")
    @classmethod
    def _are_hosts(cls, hosts: list[str]) -> list[str]:
        for host in set(hosts) - set(SERVICES):
            origin_of(host)
        return [host for host in hosts if host != "none"]

    @field_validator("blocked_words")
    @classmethod
    def _can_be_read(cls, path: Path | None) -> Path | None:
        if path:
            read_words(path)
        return path

    @field_validator("public_url")
    @classmethod
    def _without_last_slash(cls, url: str | None) -> str | None:
        return url and url.removesuffix("/")

    @model_validator(mode="after")
    def _can_sign_in(self) -> Self:
        if problem := self.sign_in_problem(self.public_url):
            raise ValueError(problem)
        return self

    def store(self, *, exclusive: bool = True) -> Store:
        # Each store's imports are paid for only by those who use it.
        if self.redis:
            from klondike_server.store.redis import RedisStore

            return RedisStore(self.redis.get_secret_value(), self.wait_for_replicas)
        from klondike_server.store.sqlite import SqliteStore

        return SqliteStore(self.data_dir.expanduser(), exclusive=exclusive)
