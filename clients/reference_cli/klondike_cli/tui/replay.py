"""Watching a replay in a full-screen terminal."""

from textual import events
from textual.app import App, ComposeResult
from textual.timer import Timer
from textual.widgets import Static

from klondike_cli import wording
from klondike_cli.boards import as_board
from klondike_cli.replays import SavedReplay
from klondike_cli.tui.look import Look
from klondike_cli.tui.table import Table

_SHORTEST_MS, _LONGEST_MS = 150, 3000
_SPEEDS = {"plus": 2, "equals_sign": 2, "minus": 0.5}


class ReplayApp(App[None]):
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, replay: SavedReplay, look: Look, speed: float = 2) -> None:
        super().__init__()
        self._moves = replay.moves
        self._player = replay.player_name
        self._look = look
        self._speed = speed
        self._next_step: Timer | None = None
        game = replay.game_at_deal()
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
        yield Static(" space pause   left, right step   home, end jump   +, - speed   q quit", id="keys")

    def on_mount(self) -> None:
        self._seek(0)

    def _seek(self, index: int) -> None:
        self._index = index = min(max(index, 0), len(self._moves))
        self.table.show(as_board(self._positions[index]))
        last = self._moves[index - 1] if index else None
        detail = f"{wording.duration(last.at_ms)}   {wording.printable(last.move)}" if last else "the deal"
        pace = f"{self._speed:g}x" if self._playing else "paused"
        status = f" {self._player}   Move {index} of {len(self._moves)}   {detail}   {pace}"
        self._status.update(self._look.text(status))
        if self._next_step:
            self._next_step.stop()
        if self._playing and index < len(self._moves):
            thought_ms = self._moves[index].at_ms - (last.at_ms if last else 0)
            wait_s = min(max(thought_ms, _SHORTEST_MS), _LONGEST_MS) / 1000 / self._speed
            self._next_step = self.set_timer(wait_s, lambda: self._seek(index + 1))

    def on_key(self, event: events.Key) -> None:
        jumps = {"left": self._index - 1, "right": self._index + 1, "home": 0, "end": len(self._moves)}
        self._speed = min(max(self._speed * _SPEEDS.get(event.key, 1), 0.25), 16)
        if event.key == "space" or event.key in jumps:
            self._playing = event.key == "space" and not self._playing
        self._seek(jumps.get(event.key, self._index))
        if event.key in ("q", "ctrl+c"):
            self.exit()
