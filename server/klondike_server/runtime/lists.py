"""Stored lists that stand for sets."""


def with_or_without(members: list[str], member: str, *, is_in: bool) -> list[str]:
    """Return a list that ends with a member, or that lacks it."""
    others = [each for each in members if each != member]
    return [*others, member] if is_in else others
