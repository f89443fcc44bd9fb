"""The settings that switch each provider on."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, SecretStr
from pydantic_settings import NoDecode

_Url = Annotated[str, Field(pattern=r"^https?://[^?#\s]+$"), AfterValidator(lambda url: url.rstrip("/"))]


def _entries(value: object) -> object:
    return [each for each in value.split(",") if each.strip()] if isinstance(value, str) else value


def _circle(entry: str) -> str:
    kind, _, name = (part.strip() for part in entry.casefold().partition(":"))
    if (
        kind not in ("domain", "github", "discord", "group", "oidc")
        or not name
        or (kind == "oidc" and name != "anyone")
    ):
        raise ValueError(
            f"{entry.strip()!r} must be domain:NAME, github:ORG, discord:SERVER_ID, group:NAME or oidc:anyone"
        )
    return f"{kind}:{name.removeprefix('@')}"


_Circle = Annotated[str, AfterValidator(_circle)]


class SignInSettings(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    github_client_id: str | None = None
    """With its secret, switches on [signing in](#signing-in) with GitHub."""
    github_client_secret: SecretStr | None = None
    """Of the same OAuth app."""
    github_url: _Url = "https://github.com"
    """Change it for GitHub Enterprise Server."""
    github_api_url: _Url = "https://api.github.com"
    """Likewise. There it ends in `/api/v3`."""
    discord_client_id: str | None = None
    """With its secret, switches on signing in with Discord."""
    discord_client_secret: SecretStr | None = None
    """Of the same application."""
    discord_url: _Url = "https://discord.com"
    """Change it only for a stand-in."""
    oidc_issuer: _Url | None = None
    """With a client id and secret, switches on signing in with this OpenID Connect provider."""
    oidc_client_id: str | None = None
    """Of a confidential client there."""
    oidc_client_secret: SecretStr | None = None
    """Of the same client."""
    oidc_name: str = "single sign-on"
    """What its button calls that provider."""
    members_from: Annotated[list[_Circle], NoDecode, BeforeValidator(_entries)] = []
    """On a site for members, [whose sign-in lets them in](members.md#by-signing-in), with commas between."""
    boards_need_sign_in: bool = False
    """List only signed-in players on the people's leaderboards. It needs a provider."""

    @property
    def has_provider(self) -> bool:
        return bool(self.github_client_id or self.discord_client_id or self.oidc_client_id)

    def sign_in_problem(self, public_url: str | None) -> str | None:
        values = dict(self) | {"public_url": public_url}
        for provider, more in (("github", ()), ("discord", ()), ("oidc", ("oidc_issuer",))):
            own = (f"{provider}_client_id", f"{provider}_client_secret", *more)
            given = [name for name in own if values[name]]
            missing = [name for name in (*own, "public_url") if not values[name]]
            if given and missing:
                return f"KLONDIKE_{given[0].upper()} needs KLONDIKE_{missing[0].upper()} too"
        if self.boards_need_sign_in and not self.has_provider:
            return "KLONDIKE_BOARDS_NEED_SIGN_IN needs a sign-in provider, or nobody could be listed"
        for kind in (entry.partition(":")[0] for entry in self.members_from):
            provider = "oidc" if kind == "group" else kind
            if not (self.has_provider if kind == "domain" else values[f"{provider}_client_id"]):
                return f"KLONDIKE_MEMBERS_FROM has an entry for {kind}, but no provider to vouch for it"
        return None
