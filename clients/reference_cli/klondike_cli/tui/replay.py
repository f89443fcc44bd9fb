"""Watching a replay in a full-screen terminal."""

from textual import events
from textual.app import App, ComposeResult
from textual.widgets import Static

from klondike_cli import wording
from klondike_cli.boards import as_board
from klondike_cli.replays import SavedReplay
from klondike_cli.tui.look import Look
from klondike_cli.tui.table import Table
from klondike_engine import Game

_STEP_S = 0.35


class ReplayApp(App[None]):
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, replay: SavedReplay, look: Look) -> None:
        super().__init__()
        self._moves = replay.moves
        game = Game(replay.seed, replay.rules)
        self._positions = [game.position]
        for entry in replay.moves:
            game.play(entry.move)
            self._positions.append(game.position)
        self.table = Table(look)
        self.table.fan = replay.rules.draw
        self._status = Static(id="status", markup=False)
        self._index = 0
        self._playing = True

    def compose(self) -> ComposeResult:
        yield self._status
        yield self.table
        yield Static(" space pause   left, right step   home, end jump   q quit", id="keys")

    def on_mount(self) -> None:
        self._seek(0)
        self.set_interval(_STEP_S, lambda: self._seek(self._index + self._playing))

    def _seek(self, index: int) -> None:
        self._index = index = min(max(index, 0), len(self._moves))
        self.table.show(as_board(self._positions[index]))
        last = self._moves[index - 1] if index else None
        detail = f"{wording.duration(last.at_ms)}   {wording.printable(last.move)}" if last else "the deal"
        self._status.update(f" Move {index} of {len(self._moves)}   {detail}")

    def on_key(self, event: events.Key) -> None:
        jumps = {"left": self._index - 1, "right": self._index + 1, "home": 0, "end": len(self._moves)}
        self._playing = event.key == "space" and not self._playing
        self._seek(jumps.get(event.key, self._index))
        if event.key in ("q", "ctrl+c"):
            self.exit()
