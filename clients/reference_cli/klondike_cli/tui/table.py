"""The cards on the screen, and which one lies under the mouse."""

from dataclasses import dataclass

from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from klondike_cli.tui.look import CARD_WIDTH, Look
from klondike_engine.cards import RANKS
from klondike_protocol.shapes import Board, Column

LANE = CARD_WIDTH + 1
_TOP_ROWS = 3
_FIRST_COLUMN_ROW = _TOP_ROWS + 1
_FAN_STEP = 4


@dataclass(frozen=True, slots=True)
class Spot:
    """``pile`` is ``stock``, ``waste``, ``f``, or ``t1`` to ``t7``."""

    pile: str
    card: str | None = None


class Table(Widget):
    ALLOW_SELECT = False

    @dataclass
    class Gesture(Message):
        """A click, or a drag from one spot to another."""

        start: Spot
        end: Spot

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self.board: Board | None = None
        self.fan = 1
        #: The cards and empty piles to highlight.
        self.marked: set[str] = set()
        self._pressed: Spot | None = None

    def show(self, board: Board | None) -> None:
        self.board = board
        self.refresh()

    def render(self) -> Text:
        if self.board is None:
            return Text()
        blank = Text(" " * CARD_WIDTH)
        columns = [self._column(f"t{number}", column) for number, column in enumerate(self.board.tableau, 1)]
        rows = [self._top_row(self.board, row) for row in range(_TOP_ROWS)]
        rows.append([Text(str(number).center(CARD_WIDTH), "dim") for number in range(1, 8)])
        for row in range(max(map(len, columns))):
            rows.append([column[row][0] if row < len(column) else blank for column in columns])
        return Text("\n", no_wrap=True).join(Text(" ") + Text(" ").join(row) for row in rows)

    def _whole_card(self, card: str) -> list[Text]:
        marked = card in self.marked
        return [
            self._look.face(card, marked=marked),
            *(self._look.body(card, marked=marked, pip=pip) for pip in (True, False)),
        ]

    def _top_row(self, board: Board, row: int) -> list[Text]:
        look, is_marked = self._look, "stock" in self.marked
        label = (
            str(board.stock)
            if board.stock
            else "end"
            if board.passes_left == 0 or not board.waste
            else "again"
        )
        stock = (look.back if board.stock else look.slot)(label if row == 1 else "", marked=is_marked)
        fanned = board.waste[-self.fan :]
        waste = Text().join(
            self._whole_card(card)[row][: CARD_WIDTH if card == fanned[-1] else _FAN_STEP] for card in fanned
        )
        waste = waste or look.slot()
        waste.append(" " * (LANE + CARD_WIDTH - len(waste)))
        foundations = [
            self._whole_card(RANKS[top - 1] + suit)[row]
            if top
            else look.slot(look.suit(suit) if row == 1 else "")
            for suit, top in board.foundations.items()
        ]
        return [stock, waste, *foundations]

    def _column(self, pile: str, column: Column) -> list[tuple[Text, str | None]]:
        """Draw a column a line a card. Where room is short, the face-down cards share one line."""
        look, room = self._look, max(self.size.height - _FIRST_COLUMN_ROW, 14)
        if not column.up:
            return [(look.slot(marked=pile in self.marked), None)] * 3
        fits = column.down + len(column.up) + 1 <= room
        backs = [look.back()] * column.down if fits or not column.down else [look.back(str(column.down))]
        lines: list[tuple[Text, str | None]] = [(back, None) for back in backs]
        lines += [(look.face(card, marked=card in self.marked, edge=True), card) for card in column.up[:-1]]
        return (lines + [(line, column.up[-1]) for line in self._whole_card(column.up[-1])])[:room]

    def spot_at(self, x: int, y: int) -> Spot | None:
        lane, board = (x - 1) // LANE, self.board
        if board is None or lane not in range(7):
            return None
        if y >= _TOP_ROWS:
            lines, row = self._column(f"t{lane + 1}", board.tableau[lane]), y - _FIRST_COLUMN_ROW
            return Spot(f"t{lane + 1}", lines[row][1] if 0 <= row < len(lines) else None)
        if lane >= 3:
            suit, top = list(board.foundations.items())[lane - 3]
            return Spot("f", RANKS[top - 1] + suit if top else None)
        return Spot("waste", board.waste[-1] if board.waste else None) if lane else Spot("stock")

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self.spot_at(event.x, event.y)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        start, self._pressed = self._pressed, None
        if start and (end := self.spot_at(event.x, event.y)):
            self.post_message(self.Gesture(start, end))
