"""How cards are drawn, in colour or not, in Unicode or ASCII."""

import os
import sys
from dataclasses import dataclass

from rich.console import JustifyMethod
from rich.text import Text

from klondike_engine.cards import RED

CARD_WIDTH = 7
GOLD = "#f2c14e"


@dataclass(frozen=True, slots=True)
class Look:
    colour: bool = True
    unicode: bool = True

    @staticmethod
    def detect(*, ascii_only: bool = False) -> "Look":
        # Python reads the C locale as UTF-8, so the encoding alone does not tell.
        is_plain = os.environ.get("LC_ALL") in ("C", "POSIX") or "utf" not in sys.stdout.encoding.lower()
        return Look(colour=not os.environ.get("NO_COLOR"), unicode=not (ascii_only or is_plain))

    def text(self, content: str, style: str = "", justify: JustifyMethod | None = None) -> Text:
        """Make text that is never read as markup."""
        return Text(
            content if self.unicode else content.encode("ascii", "replace").decode(), style, justify=justify
        )

    def suit(self, suit: str) -> str:
        return "♣♦♥♠"["CDHS".index(suit)] if self.unicode else suit

    def face(self, card: str, *, marked: bool = False, width: int = CARD_WIDTH, edge: bool = False) -> Text:
        """Draw a card's top line. Without colour, red cards have round brackets and black ones square."""
        label = ("10" if card[0] == "T" else card[0]) + self.suit(card[1])
        if not self.colour:
            left, right = "()" if card in RED else "[]"
            return Text(f"{left}{label:<{width - 2}}{right}"[:width], "reverse" if marked else "")
        ink, paper = "#c4222f" if card in RED else "#1a1c22", "#ffd75f" if marked else "#fffdf7"
        return Text(f" {label}".ljust(width), f"bold {ink} on {paper}{' underline' if edge else ''}")

    def body(self, card: str, *, marked: bool = False, pip: bool = False) -> Text:
        """Draw a further line of an uncovered card."""
        if not self.colour:
            return Text("|     |" if pip else "+-----+")
        return Text(
            (self.suit(card[1]) if pip else "").center(CARD_WIDTH), self.face(card, marked=marked).style
        )

    def back(self, label: str = "", *, marked: bool = False) -> Text:
        weave = "░" if self.unicode else "#"
        if self.colour:
            style = f"#a9c3f0 on {'#9a7400' if marked else '#1d3e73'}"
        else:
            style = "reverse" if marked else ""
        return Text((f" {label} " if label else "").center(CARD_WIDTH, weave), style)

    def slot(self, label: str = "", *, marked: bool = False) -> Text:
        if not self.colour:
            return Text(f":{label:^5}:", "reverse" if marked else "")
        return Text(label.center(CARD_WIDTH), f"#9fd0b5 on {'#9a7400' if marked else '#0f4a33'}")

    def bar(self, share: float, width: int, style: str) -> Text:
        filled = round(share * width)
        full, empty = "━─" if self.unicode else "=."
        return Text.assemble((full * filled, style), (empty * (width - filled), "dim"))
