"""The choices that a table makes before the deal."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Rules:
    """``passes`` counts every trip through the stock, the first included; ``None`` is no limit."""

    draw: int = 1
    passes: int | None = None
    undo: bool = True
    scoring: Literal["standard", "vegas"] = "standard"

    def __post_init__(self) -> None:
        if type(self.draw) is not int or self.draw not in (1, 3):
            raise ValueError(f"draw must be 1 or 3, not {self.draw!r}.")
        if self.passes is not None and (type(self.passes) is not int or self.passes < 1):
            raise ValueError(f"passes must be 1 or more, or None, not {self.passes!r}.")
        if self.scoring not in ("standard", "vegas"):
            raise ValueError(f"scoring must be 'standard' or 'vegas', not {self.scoring!r}.")


DEFAULT_RULES = Rules()
