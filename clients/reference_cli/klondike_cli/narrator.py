"""A room as lines of plain text, saying only what has changed."""

from typing import Any

from klondike_cli import tournament_text, wording
from klondike_client import Client, Game, Room, Standing
from klondike_engine.cards import RANKS
from klondike_protocol.shapes import Board


def board_lines(game: Game) -> list[str]:
    if game.paused_at:
        return ["The game is paused. Type resume to see the cards."]
    head, *columns = _cards_lines(game.board)
    advice = wording.advice(game)
    return [f"{head}   Moves {game.moves}   Score {game.score}", *columns, *([advice] if advice else [])]


def _cards_lines(board: Board) -> list[str]:
    foundations = " ".join(RANKS[top - 1] + suit if top else "--" for suit, top in board.foundations.items())
    passes = "" if board.passes_left is None else f" ({board.passes_left} redeals left)"
    waste = " ".join(board.waste[-3:]) or "--"
    lines = [f"Stock {board.stock}{passes}   Waste {waste}   Foundations {foundations}"]
    for number, column in enumerate(board.tableau, 1):
        cards = [f"[{column.down} down]", *column.up] if column.down else column.up
        lines.append(f"  t{number}: {' '.join(cards) or 'empty'}")
    return lines


def standings_lines(standings: list[Standing]) -> list[str]:
    return [
        f"  {row.place}. {wording.name_of(row.player)}: {result}"
        for row, result in wording.explained(standings)
    ]


class Narrator:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._room: Room | None = None
        self._shown: tuple[str, int] | None = None
        self._note = ""
        self._last: str | None = None
        self._rating_change: int | None = None
        #: Each rival's name and result, by id.
        self._rivals: dict[str, tuple[str, str]] = {}

    def catch_up(self) -> list[str]:
        client = self._client
        return self._snapshot(client.room, client.standings, client.game) if client.room else []

    def tell(self, message: Any) -> list[str]:
        match message.type:
            case "room":
                return self._snapshot(message.room, message.standings, message.game)
            case "dealt":
                return self._board(message.game)
            case "board":
                return [
                    f"{wording.name_of(message.player)}, after {message.moves} moves:",
                    *_cards_lines(message.board),
                ]
            case "standings":
                return self._rival_lines(message.standings)
            case "moved":
                played = [f"Played {', '.join(message.played)}."] if message.played else []
                return played + self._board(message.game)
        line = wording.headline(message)
        is_repeat, self._last = message.type == "waiting" and line == self._last, line
        return [line] if line and not is_repeat else []

    def _snapshot(self, room: Room, standings: list[Standing], game: Game | None) -> list[str]:
        before, self._room = self._room, room
        if before and before.code != room.code and (room.quick or _is_solo(room)):
            before, self._rivals = None, {}
        lines = []
        if before is None and not (_is_solo(room) or room.quick):
            lines.append(f"Room {room.code}. Invite friends: {self._client.invitation()}")
            lines += filter(None, [wording.reach_of(self._client.invitation())])
        if before is None or _next_rules(before) != _next_rules(room):
            lines.append(f"Rules: {_next_rules(room)}.")
        note = wording.ranked_note(
            room.settings if room.settings and room.phase == "lobby" else room, self._client
        )
        if note and note != self._note:
            lines.append(note)
        self._note = note
        if room.host and not _is_solo(room) and (before is None or before.host != room.host):
            host = next((wording.name_of(row.player) for row in standings if row.player.id == room.host), "")
            is_me = room.host == self._client.player.id
            lines.append(
                "You are the host: type start when everyone is here." if is_me else f"{host} is the host."
            )
        rivals = self._rival_lines(standings)
        if before is None or (before.code, before.race, before.phase) != (room.code, room.race, room.phase):
            if room.phase == "lobby" or before is None:
                lines += rivals
            return lines + self._phase(room, standings, game)
        if room.ends_at and room.ends_at != before.ends_at and room.kind == "race":
            lines.append(
                f"The race ends in {wording.duration(room.ends_at - self._client.now(), tenths=False)}."
            )
        return lines + rivals + self._board(game)

    def _phase(self, room: Room, standings: list[Standing], game: Game | None) -> list[str]:
        if room.deals and not (game and game.status == "playing"):
            return [f"{wording.printable(room.name or '')}. {tournament_text.situation(self._client, room)}"]
        if room.phase == "countdown" and room.starts_at:
            return [f"Race {room.race} starts in {round((room.starts_at - self._client.now()) / 1000)} s."]
        if room.phase == "finished" and room.seed:
            replay = [f"Your replay: {wording.replay_link(self._client, game.id)}"] if game else []
            again = ["Type race to race again."] if room.quick and game else []
            return [
                f"Race {room.race} is over.",
                *standings_lines(wording.runners(standings)),
                *wording.series_lines(room),
                wording.seed_check(room),
                *replay,
                *again,
            ]
        if room.kind == "challenge" and game is None:
            return [f"A challenge. {wording.CHALLENGE_RULES} Type start."]
        if room.date and game is None:
            return [f"The daily of {room.date}. {wording.DAILY_RULES} Type start."]
        return ["Go!", *self._board(game)] if game and game.seq == 0 else self._board(game)

    def _board(self, game: Game | None) -> list[str]:
        if game is None or (self._shown and self._shown[0] == game.id and self._shown[1] >= game.seq):
            return []
        self._shown = game.id, game.seq
        return board_lines(game)

    def _rival_lines(self, standings: list[Standing]) -> list[str]:
        before = self._rivals
        self._rivals = {
            row.player.id: (wording.name_of(row.player), wording.result_of(row))
            for row in standings
            if row.player.id != self._client.player.id
        }
        changed = [
            f"* {name}: {result}"
            for player, (name, result) in self._rivals.items()
            if before.get(player) != (name, result)
        ]
        gone = [name for player, (name, _) in before.items() if player not in self._rivals]
        own = next((row.rating_change for row in standings if row.player.id == self._client.player.id), None)
        if own is not None and own != self._rating_change:
            changed.append(f"Your rating: {own:+}.")
        self._rating_change = own
        return changed + [f"* {name} left" for name in gone if self._room and self._room.kind == "race"]


def _is_solo(room: Room) -> bool:
    return room.settings is None or room.settings.max_players == 1


def _next_rules(room: Room) -> str:
    return wording.next_race(room.settings) if room.settings else wording.rules_of(room.rules)
