"""A node's settings. Each has a ``KLONDIKE_*`` variable."""

from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_data_path
from pydantic import Field, IPvAnyNetwork, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from klondike_protocol.fields import Name, TimeZone
from klondike_protocol.limits import MOST_CREDIT_MS
from klondike_server.database.engines import parse_url
from klondike_server.moderation.words import read_words
from klondike_server.signin.settings import SignInSettings
from klondike_server.store import Store
from klondike_server.webhooks.addresses import SERVICES, origin_of
from klondike_server.website.branding import icon_of, read_pages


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
    access: Literal["open", "members"] = "open"
    """With `members`, a new player needs [an invitation or a sign-in](members.md), and strangers see nothing.
    """
    chat: Literal["on", "signed_in", "off"] = "on"
    """Who may write [free text](members.md#chat) for other players: everyone, those who signed in, or nobody.
    """
    trust_new_guests: bool = False
    """Show strangers what a [new guest](moderation.md#new-guests) writes, before they have played a game
    through.
    """
    site_name: Name = "Klondike Race"
    """What the site calls itself, in pages, previews and posts."""
    site_logo: Path | None = None
    """A PNG, JPEG or WebP file of its logo, best square and at least 512 pixels wide."""
    site_pages: Path | None = None
    """A folder of [Markdown files](members.md#your-own-name-logo-and-pages), which the footer links to."""
    bugs_url: str | None = Field(default=None, pattern=r"^(https?://|mailto:)\S+$")
    """Where players should report bugs: an http(s) or `mailto:` address. Every page links to it."""
    redis: SecretStr | None = None
    """The URL of Redis, for what is live. Without one, that is kept in SQLite."""
    database: SecretStr | None = None
    """The [database of results](#the-database): `postgresql://...` or `sqlite:///PATH`."""
    wait_for_replicas: int | None = Field(default=None, ge=0)
    """Acknowledge a move only once this many Redis replicas have it. Without it, all that are connected."""
    allow_data_loss: bool = False
    """Serve from a Redis that keeps no append-only file, or that evicts."""
    data_dir: Path = Field(default_factory=lambda: user_data_path("klondike-race", appauthor=False))
    """The folder of the SQLite files."""
    replay_days: int | None = Field(default=None, ge=1, le=100_000)
    """Days for which any replay is kept. Without it, those of games that count are kept for good."""
    least_free_mb: int = Field(default=200, ge=0)
    """With less than this free beside a SQLite file, no new game starts."""
    timezone: TimeZone | None = None
    """A new site's [time zone](#the-time-zone), such as Europe/Paris. Without it, UTC."""
    credit_cap_ms: int = Field(default=MOST_CREDIT_MS, ge=0, le=MOST_CREDIT_MS)
    """The most [credit for distance](fairness.md#credit-for-distance) that one wait earns; 0 gives none."""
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

    @field_validator("port", mode="before")
    @classmethod
    def _unless_from_kubernetes(cls, port: object) -> object:
        """It gives every pod the address of a Service named klondike, under this very name."""
        return cls.model_fields["port"].default if str(port).startswith("tcp://") else port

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

    @field_validator("database")
    @classmethod
    def _is_a_database(cls, url: SecretStr | None) -> SecretStr | None:
        if url:
            parse_url(url.get_secret_value())
        return url

    @field_validator("blocked_words")
    @classmethod
    def _can_be_read(cls, path: Path | None) -> Path | None:
        if path:
            read_words(path)
        return path

    @field_validator("access", "chat", mode="before")
    @classmethod
    def _in_any_case(cls, value: object) -> object:
        return value.strip().lower().replace("-", "_") if isinstance(value, str) else value

    @field_validator("site_logo")
    @classmethod
    def _is_a_picture(cls, path: Path | None) -> Path | None:
        if path:
            icon_of(path, 32)
        return path

    @field_validator("site_pages")
    @classmethod
    def _holds_pages(cls, path: Path | None) -> Path | None:
        read_pages(path)
        return path

    @field_validator("public_url")
    @classmethod
    def _without_last_slash(cls, url: str | None) -> str | None:
        return url and url.removesuffix("/")

    @model_validator(mode="after")
    def _can_sign_in(self) -> Self:
        if problem := self.sign_in_problem(self.public_url):
            raise ValueError(problem)
        if self.chat == "signed_in" and not self.has_provider:
            raise ValueError("KLONDIKE_CHAT=signed_in needs a sign-in provider. To let nobody write, use off")
        return self

    def store(self, *, exclusive: bool = True) -> Store:
        # Each store's imports are paid for only by those who use it.
        if self.redis:
            from klondike_server.store.redis import RedisStore

            return RedisStore(self.redis.get_secret_value(), self.wait_for_replicas)
        from klondike_server.store.sqlite import SqliteStore

        return SqliteStore(self.data_dir.expanduser(), exclusive=exclusive)
