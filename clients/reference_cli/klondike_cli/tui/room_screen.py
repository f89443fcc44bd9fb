"""A room on a full screen: what is shown, and how it follows the server. A spectator needs no more."""

from contextlib import suppress
from typing import Any, ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import RichLog, Static

from klondike_cli import tournament_text, wording
from klondike_cli.commands import player_named
from klondike_cli.failure import CommandError
from klondike_cli.learning import par_lines
from klondike_cli.tables import challenge_lines, daily_result, debrief_lines
from klondike_cli.tui import pages, panels
from klondike_cli.tui.keys import key_meant, working_keys
from klondike_cli.tui.look import Look
from klondike_cli.tui.onlooker import Onlooker
from klondike_cli.tui.table import Table
from klondike_client import Client, KlondikeError, RefusedError, Room

_SCROLLS = {"up": -1, "down": 1, "pageup": -12, "pagedown": 12, "home": -999, "end": 999}
_FETCHED_ROWS, _RENEW_S = 100, 5


class RoomApp(App[str]):
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar = [("ctrl+c", "quit")]

    def __init__(
        self, client: Client, look: Look, *, is_spectator: bool = True, follow: str | None = None
    ) -> None:
        """``follow`` names a player whose board is shown in every race."""
        super().__init__()
        self.client = client
        self.look = look
        self.table = Table(look)
        self.onlooker = Onlooker(client, is_spectator=is_spectator)
        self.is_showing_help = False
        self.is_in_finale = False
        self._follow = follow
        self._chat_log = RichLog(id="log", wrap=True, min_width=panels.SIDE_WIDTH, max_lines=200)
        self._chat_log.can_focus = False
        #: The last answer or error, and the state of things that it was about.
        self._said: tuple[str, object] = "", None
        #: Whether that asks for the same key again.
        self.is_asking = False
        #: A daily's results or a tournament's table, and the state of the room that they are for.
        self._fetched: tuple[object, list[str]] = None, []
        self._debrief: tuple[str, list[str]] = "", []
        self._page: tuple[object, ...] = ()

    async def show(self) -> None:
        """Take the screen until the player leaves it."""
        parting = await self.run_async()
        if self.return_code:
            raise CommandError(parting or "The terminal client failed.")
        room, game = self.client.room, self.client.game
        if parting:
            print(parting)
        elif room and game and game.status == "playing" and room.settings and room.settings.max_players > 1:
            print(f"Your game waits, and its clock runs. To go on: klondike play {self.client.invitation()}")

    def compose(self) -> ComposeResult:
        yield Static(id="status")
        with Horizontal(id="main"):
            yield self.table
            with VerticalScroll(id="page-frame", can_focus=False):
                yield Static(id="page")
            with Vertical(id="side"):
                with VerticalScroll(id="rivals-frame", can_focus=False):
                    yield Static(id="rivals")
                yield Static(id="more")
                yield self._chat_log
        with Horizontal(id="footer"):
            yield Static(id="message")
            yield Static("f  FINISH", id="finish")
        yield Static(id="keys")

    def on_mount(self) -> None:
        self.run_worker(self._listen())
        self.set_interval(0.2, self.redraw)
        self.set_interval(_RENEW_S, self._renew_fetched)
        self._rewrite_chat()
        self.redraw()

    @property
    def said(self) -> str:
        """An answer goes stale, and is no longer shown, once the game or the room has moved on."""
        return self._said[0] if self._said[1] == self._state() else ""

    @said.setter
    def said(self, text: str) -> None:
        self._said = text, self._state()
        self.is_asking = False

    def _state(self) -> object:
        room, game = self.client.room, self.client.game
        place = room and (room.code, room.race, room.phase, room.host)
        return self.client.connected, place, game and (game.id, game.seq, game.status)

    def keys(self, room: Room) -> dict[str, str]:
        if self.is_showing_help:
            return {"?": "back"}
        return working_keys(self.client, room, self.onlooker) | {"q": "quit"}

    def redraw(self) -> None:
        client, look = self.client, self.look
        room, game, watched = client.room, client.game, self.onlooker.seen
        if not self.is_running or not self.query("#keys"):
            return
        if room is None:
            self.query_one("#message", Static).update(wording.LOOKING_FOR_RIVALS)
            self.query_one("#keys", Static).update(panels.key_line({"q": "quit"}))
            return
        is_playing = game is not None and game.status == "playing"
        has_cards = not self.is_showing_help and (self.is_in_finale or is_playing or watched is not None)
        self.table.fan, self.table.display = room.rules.draw, has_cards
        if not self.is_in_finale:
            own = game.board if game and not game.paused_at else None
            self.table.show(watched.board if watched else own)
        frame = self.query_one("#page-frame")
        frame.display = not has_cards
        if self._page != (page := (room.code, room.race, room.phase, self.is_showing_help)):
            self._page = page
            frame.scroll_home(animate=False)
            if room.phase != "finished":
                self._rewrite_chat()  # which drops the news of the last race
        has_wide_page = self.is_showing_help or (
            not has_cards and (room.phase == "racing" or room.kind != "race")
        )
        self.query_one("#side").display = not has_wide_page
        self.query_one("#rivals-frame").display = has_cards
        self.query_one("#finish").display = bool(game and game.can_finish)
        advice = wording.advice(game, wording.own_place(client)) if game and room.phase == "racing" else None
        if is_playing and not (room.ranked or room.deals):
            advice = advice or wording.ranked_note(room)
        keys = self.keys(room)
        if not has_cards and frame.max_scroll_y > 0:
            keys = {"up down": "scroll"} | keys
        has_more_rivals = has_cards and self.query_one("#rivals-frame").max_scroll_y > 0
        for name, content in (
            ("status", panels.status_line(client, room, watched, look)),
            ("page", Text() if has_cards else self._page_of(room)),
            ("rivals", panels.rivals(client, look)),
            ("more", Text("up, down: more" if has_more_rivals else "")),
            ("message", look.text(self.said or advice or "")),
            ("keys", panels.key_line(keys)),
        ):
            panel = self.query_one(f"#{name}", Static)
            if panel.content != content:
                panel.update(content)

    def _page_of(self, room: Room) -> Text:
        if self.is_showing_help:
            return pages.help_page(self.look)
        if (room.kind in ("daily", "challenge") and self.client.game) or (
            room.deals and room.phase != "countdown"
        ):
            if self._fetched[0] != (state := (room.code, room.race, room.phase)):
                self._fetched = state, []
                self._renew_fetched()
            head = [wording.printable(room.name or ""), tournament_text.situation(self.client, room), ""]
            return self.look.text("\n".join(head + self._fetched[1] if room.deals else self._fetched[1]))
        game = self.client.game
        if room.phase == "finished" and game and self._debrief[0] != game.id:
            self._debrief = game.id, []
            self.run_worker(self._attempt(self._fetch_debrief(self._debrief[1])))
        debrief = self._debrief[1] if game and self._debrief[0] == game.id else []
        return pages.page_of(self.client, room, self.look, debrief, is_spectator=self.onlooker.is_spectator)

    async def _fetch_debrief(self, lines: list[str]) -> None:
        with suppress(RefusedError, ValueError):  # the next race may have begun
            lines += await debrief_lines(self.client)
            self.redraw()
            lines += await par_lines(self.client)

    def _renew_fetched(self) -> None:
        async def renew(room: Room) -> None:
            self._fetched = (
                state,
                await (
                    tournament_text.fetch_table(self.client, room.code, _FETCHED_ROWS)
                    if room.deals
                    else challenge_lines(self.client, room.code)
                    if room.kind == "challenge"
                    else daily_result(self.client, room.rules.draw, room.date, _FETCHED_ROWS)
                ),
            )

        room, state = self.client.room, self._fetched[0]
        if room and (room.code, room.race, room.phase) == state and not self.table.display:
            self.run_worker(self._attempt(renew(room)), group="fetched", exclusive=True)

    async def _attempt(self, work: Any) -> None:
        try:
            await work
        except (KlondikeError, ValueError) as error:
            self.said = wording.refusal(error)
        self.redraw()

    def note(self, line: str) -> None:
        self._chat_log.write(self.look.text(line))

    def _rewrite_chat(self) -> None:
        self._chat_log.clear()
        for line in self.client.chat:
            self.note(f"{wording.name_of(line.player)}: {wording.printable(line.text)}")

    async def _listen(self) -> None:
        try:
            await self._follow_player()
            async for event in self.client.events():
                line = wording.headline(event)
                if event.type == "removed":
                    self.exit(line)
                elif event.type == "waiting":
                    self.said = line or ""
                elif line:
                    if event.type == "review" or not self.said:  # a reconnect would revive a stale answer
                        self.said = ""
                    self.note(line)
                elif event.type == "room":
                    if getattr(event, "chat", None) is not None:  # a line or a name in it has changed
                        self._rewrite_chat()
                    await self._follow_player()
                await self._attempt(self.onlooker.hear(event))
        except KlondikeError as error:
            self.exit(wording.refusal(error), return_code=1)

    async def _follow_player(self) -> None:
        room = self.client.room
        if self._follow and room and room.phase == "racing" and not self.onlooker.chosen:
            try:
                await self.onlooker.watch(player_named(self.client, self._follow))
            except (RefusedError, ValueError) as error:
                self.said = wording.refusal(error)

    @property
    def is_typing(self) -> bool:
        return False

    async def on_event(self, event: events.Event) -> None:
        """Keys are taken before they are routed, or those right behind a / would miss its line."""
        is_ours = isinstance(event, events.Key) and not event.is_forwarded and event.key != "ctrl+c"
        if isinstance(event, events.Key) and is_ours and (not self.is_typing or event.key == "escape"):
            self.press(key_meant(event.key, event.character))
            self.redraw()
        else:
            await super().on_event(event)

    def press(self, key: str) -> None:
        if key in _SCROLLS:
            frame = self.query_one("#rivals-frame" if self.table.display else "#page-frame")
            frame.scroll_relative(y=_SCROLLS[key], animate=False)
        elif key == "v":
            self.run_worker(self._attempt(self.onlooker.watch_next()))
        elif key == "q":
            self.exit()
