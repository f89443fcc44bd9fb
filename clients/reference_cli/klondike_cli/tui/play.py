"""Playing in a full-screen terminal."""

import asyncio
from collections.abc import Callable
from typing import Any, ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, RichLog, Static

from klondike_cli import wording
from klondike_cli.boards import finale
from klondike_cli.commands import HINT_COSTS, obey
from klondike_cli.tui import panels, quick_keys
from klondike_cli.tui.look import Look
from klondike_cli.tui.table import Table
from klondike_client import Client, KlondikeError, Moved
from klondike_protocol.shapes import Board

_FINALE_S = 3.0
_COMMAND_KEYS = {"space": "draw", "d": "draw", "u": "undo", "h": "hint", "n": "new", "r": "review"}
_PILE_KEYS = {"w": "waste"} | {str(number): f"t{number}" for number in range(1, 8)}

#: A line to obey, or a function that words one from the board as it is when its turn comes.
_Order = str | Callable[[Board], str | None]


class PlayApp(App[str]):
    """It exits with a parting line for the terminal, if it has one."""

    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar = [("ctrl+c", "quit")]

    def __init__(self, client: Client, look: Look) -> None:
        super().__init__()
        self.client = client
        self.look = look
        self.table = Table(look)
        self._typing = Input(id="typing", compact=True, select_on_focus=False, disabled=True)
        self._last_said = ""
        self._chat_log = RichLog(id="log", wrap=True, min_width=panels.SIDE_WIDTH, max_lines=200)
        self._chat_log.can_focus = False
        self._orders: asyncio.Queue[_Order] = asyncio.Queue()
        self._picked: str | None = None
        self._said = ""
        self._last_key = ""
        self._showing_help = False
        self._in_finale = False

    def compose(self) -> ComposeResult:
        yield Static(id="status")
        with Horizontal(id="main"):
            yield self.table
            yield Static(id="notice")
            with Vertical(id="side"):
                yield Static(id="rivals")
                yield self._chat_log
        yield Static(id="help")
        with Horizontal(id="footer"):
            yield Static(id="message")
            yield Static("f  FINISH", id="finish")
        yield self._typing
        yield Static(id="keys")

    def on_mount(self) -> None:
        self.run_worker(self._listen())
        self.run_worker(self._carry_out_orders())
        self.set_interval(0.2, self._redraw)
        for line in self.client.chat:
            self._note(f"{wording.name_of(line.player)}: {wording.printable(line.text)}")
        self._redraw()

    # Showing

    def _redraw(self) -> None:
        client, look = self.client, self.look
        room, game = client.room, client.game
        if room is None or not self.is_running or not self.query("#keys"):
            return
        has_cards = self._in_finale or (game is not None and room.phase == "racing")
        self.table.fan = room.rules.draw
        if not self._in_finale:
            self.table.show(game.board if game else None)
        self.table.display = has_cards
        self._typing.display = not self._typing.disabled
        self.query_one("#main").display = not self._showing_help
        self.query_one("#finish").display = bool(game and game.can_finish)
        advice = wording.advice(game) if game and has_cards else None
        if has_cards and not room.ranked:
            advice = advice or wording.ranked_note(room)
        for name, is_shown, content in (
            ("status", True, panels.status_line(client, look)),
            ("notice", not has_cards, panels.notice(client, room, look)),
            ("help", self._showing_help, panels.help_page(look)),
            ("rivals", True, panels.rivals(client, look)),
            ("message", True, look.text(self._said or advice or "")),
            ("keys", self._typing.disabled, panels.key_line(client)),
        ):
            panel = self.query_one(f"#{name}", Static)
            panel.display = is_shown
            if panel.content != content:
                panel.update(content)

    def _note(self, line: str) -> None:
        self._chat_log.write(self.look.text(line))

    async def _listen(self) -> None:
        try:
            async for event in self.client.events():
                line = wording.headline(event)
                if event.type == "removed":
                    self.exit(line)
                elif line:
                    self._note(line)
                self._redraw()
        except KlondikeError as error:
            self.exit(wording.printable(str(error)), return_code=1)

    # Doing

    async def _carry_out_orders(self) -> None:
        """One at a time and in order, so that fast typing loses nothing."""
        while True:
            order = await self._orders.get()
            game = self.client.game
            line = order if isinstance(order, str) else game and order(game.board)
            self._in_finale = bool(line and line.lower() == "finish")
            try:
                reply = await obey(self.client, line) if line else None
                if game and isinstance(reply, Moved) and self._in_finale:
                    await self._play_finale(game.board, reply.played)
                self._take(reply)
            except (KlondikeError, ValueError) as error:
                self._said = wording.printable(str(error))
            self._in_finale = False
            if self.client.room is None:
                self.exit()
            self._redraw()

    def _take(self, reply: Any) -> None:
        if reply and reply.type in ("mutes", "said"):
            self._said = wording.headline(reply) or ""
        elif reply and reply.type == "hint":
            self._said = wording.headline(reply) or ""
            self.table.marked = {"stock"} if reply.move == "draw" else set((reply.move or "").split())
            if len(self._said) > self.size.width - 2:
                self._note(self._said)

    async def _play_finale(self, board: Board, line: list[str]) -> None:
        for step in finale(board, self.table.fan, line):
            self.table.show(step)
            await asyncio.sleep(min(_FINALE_S / len(line), 0.1))
        await asyncio.sleep(0.5)

    # Input

    def on_key(self, event: events.Key) -> None:
        key, previous, picked = event.key, self._last_key, self._picked
        self._last_said, game = self._said, self.client.game
        self._last_key, self._picked, self._said, self.table.marked = key, None, "", set()
        if not self._typing.disabled:
            if key == "escape":
                self._stop_typing()
        elif self._showing_help or key == "question_mark":
            self._showing_help = not self._showing_help
        elif picked and (key == "f" or key in _PILE_KEYS) and (key != "w" or picked == "waste"):
            self._orders.put_nowait(
                lambda board: quick_keys.move_between(board, picked, _PILE_KEYS.get(key, "f"))
            )
        elif key in _PILE_KEYS and self.client.game:
            self._picked = _PILE_KEYS[key]
            self.table.marked = set(quick_keys.cards_in(self.client.game.board, self._picked))
        elif key == "x" and previous != "x":
            self._said = "Press x again to resign."
        elif key == "n" and previous != "n" and game and game.status == "playing" and game.seq:
            self._said = "Press n again to give up this game for a new one."
        else:
            self._press(key)
        self._redraw()

    def _press(self, key: str) -> None:
        room = self.client.room
        starts = room is not None and room.host in (None, self.client.player.id)
        commands = _COMMAND_KEYS | {"f": "finish", "x": "resign", "s": "start" if starts else "ready"}
        if key == "h" and self._last_said == HINT_COSTS:
            self._orders.put_nowait("hint anyway")
        elif key in commands:
            self._orders.put_nowait(commands[key])
        elif key in ("slash", "enter", "t"):
            self._typing.disabled, self._typing.display = False, True
            self._typing.insert_text_at_cursor("say " * (key == "t"))
            self.set_focus(self._typing)
        elif key == "q":
            self.exit()

    def _stop_typing(self) -> None:
        self._typing.clear()
        self._typing.disabled = True

    def on_input_submitted(self, event: Input.Submitted) -> None:
        line = event.value.strip()
        self._stop_typing()
        if line in ("quit", "help"):
            self._showing_help = line == "help"
            self._press("q" * (line == "quit"))
        elif line:
            self._orders.put_nowait(line)
        self._redraw()

    def on_table_gesture(self, gesture: Table.Gesture) -> None:
        start, end = gesture.start, gesture.end
        self._picked, self._said, self.table.marked = None, "", set()
        if start.pile == "stock":
            self._orders.put_nowait("draw")
        elif start.card and (end.pile == start.pile or end.pile not in ("stock", "waste")):
            self._orders.put_nowait(start.card if end.pile == start.pile else f"{start.card} {end.pile}")

    def on_click(self, event: events.Click) -> None:
        if event.widget and event.widget.id == "finish":
            self._orders.put_nowait("finish")
