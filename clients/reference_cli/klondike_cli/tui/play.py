"""Playing in a full-screen terminal: keys, typed lines and the mouse."""

import asyncio
from collections.abc import Callable
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.widgets import Input

from klondike_cli import wording
from klondike_cli.boards import finale
from klondike_cli.commands import obey, player_named
from klondike_cli.tui import quick_keys
from klondike_cli.tui.keys import starting
from klondike_cli.tui.look import Look
from klondike_cli.tui.room_screen import RoomApp
from klondike_cli.tui.table import Table
from klondike_client import Client, KlondikeError, Moved, Room
from klondike_protocol.shapes import Board

_FINALE_S = 3.0
# These are always passed on: typed ahead of the server's replies, they may work by their turn.
_MOVE_KEYS = {"space": "draw", "d": "draw", "u": "undo", "f": "finish"}
_OTHER_KEYS = {"h": "hint", "n": "new", "r": "review", "x": "resign"}
_PILE_KEYS = {"w": "waste"} | {str(number): f"t{number}" for number in range(1, 8)}

#: A line to obey, or a function that words one from the board as it is when its turn comes.
_Order = str | Callable[[Board], str | None]


class PlayApp(RoomApp):
    def __init__(self, client: Client, look: Look) -> None:
        super().__init__(client, look, is_spectator=False)
        self._typing = Input(id="typing", compact=True, select_on_focus=False, disabled=True)
        self._orders: asyncio.Queue[_Order] = asyncio.Queue()
        self._picked: str | None = None
        self._last_key = ""

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._typing

    def on_mount(self) -> None:
        self.run_worker(self._carry_out_orders())

    @property
    def is_typing(self) -> bool:
        return not self._typing.disabled

    def keys(self, room: Room) -> dict[str, str]:
        return {"enter": "send", "esc": "cancel"} if self.is_typing else super().keys(room)

    # Doing

    async def _carry_out_orders(self) -> None:
        """One at a time and in order, so that fast typing loses nothing."""
        while True:
            order = await self._orders.get()
            game = self.client.game
            line = order if isinstance(order, str) else game and order(game.board)
            self.is_in_finale = bool(game and line and line.lower() == "finish")
            try:
                reply = await self._obey(line) if line else None
                if game and isinstance(reply, Moved) and self.is_in_finale:
                    await self._play_finale(game.board, reply.played)
                self._take(reply)
            except (KlondikeError, ValueError) as error:
                self.said = wording.refusal(error)
            self.is_in_finale = False
            if self.client.room is None:
                self.exit()
            self.redraw()

    async def _obey(self, line: str) -> Any:
        word, _, name = line.partition(" ")
        if word.lower() == "watch":
            return await self.onlooker.watch(player_named(self.client, name.strip()))
        return await obey(self.client, line)

    def _take(self, reply: Any) -> None:
        if reply and reply.type in ("mutes", "said", "hint", "paused"):
            self.said = wording.headline(reply) or ""
            self.is_asking = reply.type == "said" and reply.is_question
            if len(self.said) > self.size.width - 2:
                self.note(self.said)
        if reply and reply.type == "hint":
            self.table.marked = {"stock"} if reply.move == "draw" else set((reply.move or "").split())

    async def _play_finale(self, board: Board, line: list[str]) -> None:
        for step in finale(board, self.table.fan, line):
            self.table.show(step)
            await asyncio.sleep(min(_FINALE_S / len(line), 0.1))
        await asyncio.sleep(0.5)

    # Input

    def press(self, key: str) -> None:
        is_sure = key == self._last_key and self.is_asking and bool(self.said)
        picked = self._picked
        self._last_key, self._picked, self.said, self.table.marked = key, None, "", set()
        room, game = self.client.room, self.client.game
        if self.is_typing:
            self._stop_typing()
        elif key == "question_mark" or (self.is_showing_help and key in ("escape", "q")):
            self.is_showing_help = not self.is_showing_help
        elif self.is_showing_help or room is None:
            super().press(key)
        elif game and game.status == "playing" and (key in _PILE_KEYS or key in _MOVE_KEYS):
            self._play(key, picked, game.board)
        elif key in ("slash", "enter") or (key == "t" and key in self.keys(room)):
            self._start_typing("say " if key == "t" else "")
        elif key == "s" and (start := starting(self.client, room)):
            self._orders.put_nowait(start.command)
        elif key in self.keys(room) and key in _OTHER_KEYS:
            self._command(key, is_sure=is_sure)
        else:
            super().press(key)

    def _play(self, key: str, picked: str | None, board: Board) -> None:
        if picked and (key == "f" or key in _PILE_KEYS) and (key != "w" or picked == "waste"):
            target = _PILE_KEYS.get(key, "f")
            self._orders.put_nowait(lambda board: quick_keys.move_between(board, picked, target))
        elif key in _PILE_KEYS:
            self._picked = _PILE_KEYS[key]
            self.table.marked = set(quick_keys.cards_in(board, self._picked))
        else:
            self._orders.put_nowait(_MOVE_KEYS[key])

    def _command(self, key: str, *, is_sure: bool) -> None:
        game = self.client.game
        if key == "x" and not is_sure:
            self.said, self.is_asking = "Press x again to resign.", True
        elif key == "n" and not is_sure and game and game.status == "playing" and game.seq:
            self.said, self.is_asking = "Press n again to give up this game for a new one.", True
        else:
            self._orders.put_nowait("hint anyway" if key == "h" and is_sure else _OTHER_KEYS[key])

    def _start_typing(self, text: str) -> None:
        self._typing.disabled, self._typing.display = False, True
        self._typing.insert_text_at_cursor(text)
        self.set_focus(self._typing)

    def _stop_typing(self) -> None:
        self._typing.clear()
        self._typing.disabled, self._typing.display = True, False

    def on_input_submitted(self, event: Input.Submitted) -> None:
        line = event.value.strip()
        self._stop_typing()
        if line == "quit":
            self.exit()
        elif line == "help":
            self.is_showing_help = True
        elif line:
            self._orders.put_nowait(line)
        self.redraw()

    def on_table_gesture(self, gesture: Table.Gesture) -> None:
        start, end = gesture.start, gesture.end
        self._picked, self.said, self.table.marked = None, "", set()
        if self.onlooker.seen:
            return
        if start.pile == "stock":
            self._orders.put_nowait("draw")
        elif start.card and (end.pile == start.pile or end.pile not in ("stock", "waste")):
            self._orders.put_nowait(start.card if end.pile == start.pile else f"{start.card} {end.pile}")

    def on_click(self, event: events.Click) -> None:
        if event.widget and event.widget.id == "finish":
            self._orders.put_nowait("finish")
