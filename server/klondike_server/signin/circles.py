"""Which domains, organisations and groups a provider vouches for. None of it is stored."""

from collections.abc import Collection
from typing import Any

#: By provider and kind of entry: the scope that it needs.
SCOPES = {
    "github": {"domain": "user:email", "github": "read:org"},
    "discord": {"domain": "email", "discord": "guilds"},
    "oidc": {"domain": "email", "group": "groups"},
}


def _domain(email: object, is_verified: object) -> set[str]:
    """Many providers let anyone type any address, so only a verified one counts."""
    return {f"domain:{str(email).rpartition('@')[2]}"} if email and is_verified in (True, "true") else set()


async def circles_of(
    provider_id: str,
    client: Any,
    token: Any,
    user_url: str | None,
    user: dict[str, Any],
    kinds: Collection[str],
) -> set[str]:
    """``user`` is what the provider has said so far, and ``kinds`` are the kinds of entry that matter."""

    async def ask(url: str) -> Any:
        return (await client.get(url, token=token)).raise_for_status().json()

    found: set[str] = set()
    if provider_id == "github":
        for each in await ask(f"{user_url}/emails?per_page=100") if "domain" in kinds else ():
            found |= _domain(each["email"], each["verified"])
        if "github" in kinds:
            found |= {f"github:{each['login']}" for each in await ask(f"{user_url}/orgs?per_page=100")}
    elif provider_id == "discord":
        found |= _domain(user.get("email"), user.get("verified"))
        if "discord" in kinds:
            found |= {f"discord:{each['id']}" for each in await ask(f"{user_url}/guilds")}
    else:
        lacks_a_claim = ("domain" in kinds and "email" not in user) or (
            "group" in kinds and "groups" not in user
        )
        if lacks_a_claim and (url := client.server_metadata.get("userinfo_endpoint")):
            more = await ask(url)
            user = more | user if more.get("sub") == user["sub"] else user
        groups = user.get("groups") or []
        found |= {f"group:{each}" for each in ([groups] if isinstance(groups, str) else groups)}
        found |= _domain(user.get("email"), user.get("email_verified")) | {"oidc:anyone"}
    return {each.casefold() for each in found}
