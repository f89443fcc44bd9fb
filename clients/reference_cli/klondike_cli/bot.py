"""A bot that follows the hints, which it works out for itself from the cards that it has seen."""

import asyncio
import sys
from contextlib import suppress
from itertools import count, islice

from klondike_cli import tournament_text, wording
from klondike_cli.boards import as_position
from klondike_client import Client, RefusedError
from klondike_engine import hint

_MOVES_A_REPORT = 10
_AFTER_REFUSAL_S = 0.2


def _report(text: str) -> None:
    """Progress goes to stderr, which leaves stdout to the results."""
    print(text, file=sys.stderr, flush=True)


async def play_game(client: Client, pace_s: float) -> None:
    game = await client.dealt()
    _report("Playing.")
    stock_order = None
    while (
        client.room
        and client.game
        and client.game.id == game.id
        and (game := client.game).status == "playing"
    ):
        if not game.board.stock:
            stock_order = game.board.waste
        position = as_position(game.board, client.room.rules.draw, stock_order)
        if game.moves and game.moves % _MOVES_A_REPORT == 0:
            cards = f"{position.foundation_cards}/52 up, {position.face_down_cards} face down"
            _report(
                f"{wording.duration(client.now() - game.starts_at, tenths=False)}  move {game.moves}: {cards}"
            )
        move = "finish" if game.can_finish else (await asyncio.to_thread(hint, position)).move
        await asyncio.sleep(pace_s)
        try:
            await (client.move(str(move)) if move else client.resign())
        except RefusedError as refusal:
            if refusal.code not in ("wrong_phase", "not_in_room", "out_of_sync"):
                raise
            await asyncio.sleep(_AFTER_REFUSAL_S)  # the end of the game is on its way
    result = (
        f"won in {wording.duration(game.time_ms)}"
        if game.time_ms is not None
        else "resigned"
        if game.status == "resigned"
        else "stopped by the end of the race"
    )
    print(f"{wording.name_of(client.player)}: {result}, {game.moves} moves.", flush=True)


def _is_playing(client: Client) -> bool:
    return client.game is not None and client.game.status == "playing"


def _is_unready(client: Client) -> bool:
    is_idle = client.room is not None and client.room.phase in ("lobby", "finished")
    return is_idle and any(row.player.id == client.player.id and not row.ready for row in client.standings)


async def contest(client: Client, pace_s: float) -> None:
    """Play each deal of the tournament whose room the client is in."""

    def has_work() -> bool:
        room = client.room
        return (
            room is None
            or _is_playing(client)
            or tournament_text.can_start(client)
            or tournament_text.is_over(room)
        )

    while client.room and not tournament_text.is_over(client.room):
        _report(tournament_text.situation(client, client.room))
        await client.wait_until(has_work)
        if tournament_text.can_start(client):
            await client.start()
        if _is_playing(client):
            await play_game(client, pace_s)
    if client.room:
        print(*await tournament_text.fetch_table(client, client.room.code, 10), sep="\n")


async def race(client: Client, code: str, pace_s: float, games: int | None) -> None:
    """Play a room's races until enough are played, or the bot is put out."""
    if (await client.join(code)).kind == "tournament":
        await contest(client, pace_s)
        return
    played = 0
    while client.room and played != games:
        _report(f"In room {wording.printable(code)}, and waiting for the host to start.")
        while client.room and not _is_playing(client):
            if _is_unready(client):  # a change of settings clears the mark
                with suppress(RefusedError):  # the host may have started meanwhile
                    await client.request("ready")
                await client.request("ping")  # its reply follows the event
            await client.wait_until(lambda: client.room is None or _is_playing(client) or _is_unready(client))
        if client.room:
            await play_game(client, pace_s)
            if client.room and client.room.phase != "finished":
                _report("Waiting for the others to finish.")
            await client.race_over()
            played += 1
    if client.room:
        await client.leave()


async def race_now(client: Client, draw: int, pace_s: float, games: int | None) -> None:
    for _ in islice(count(), games):
        _report(wording.LOOKING_FOR_RIVALS)
        await client.quick_match(draw)
        await play_game(client, pace_s)
