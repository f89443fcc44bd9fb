from contextlib import asynccontextmanager

import pytest

from klondike_cli.boards import as_board, finale
from klondike_cli.tui.look import Look
from klondike_cli.tui.play import PlayApp
from klondike_client import Client
from klondike_engine import Rules
from tests.support.deals import ENDGAMES, board, played, until_finish
from tests.support.wire import eventually
from tests.support.world import KNOWN_DEAL, KNOWN_LINE


@asynccontextmanager
async def terminal(world, look=None, **settings):
    async with Client(f"127.0.0.1:{world.node.port}", name="Ada") as client:
        await client.create_room(**{"countdown_s": 0, **settings})
        async with PlayApp(client, look or Look()).run_test(size=(80, 24)) as pilot:
            yield pilot


def screen(pilot):
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


async def shows(pilot, text):
    await eventually(lambda: text in screen(pilot))


async def test_a_race_from_lobby_to_rematch(one_world):
    async with terminal(one_world, **KNOWN_DEAL, countdown_s=3) as pilot:
        client = pilot.app.client
        await shows(pilot, client.invitation())
        bob = await one_world.player("[red]Bob[/]")
        await bob.ask("join", code=client.room.code)
        await bob.ask("chat", text="[b]hi[/b]\x1b[2J")
        await shows(pilot, "[red]Bob[/]: not ready")
        await shows(pilot, "[b]hi[/b][2J")
        await pilot.press("t", "y", "o", "enter", "s")
        await bob.event("chat", lambda event: event["text"] == "yo")
        await shows(pilot, "starts in")
        one_world.clock.advance(3)
        await shows(pilot, "Moves 0")

        for move in until_finish(KNOWN_DEAL["seed"], Rules(**KNOWN_DEAL["rules"]), KNOWN_LINE):
            assert not client.game.can_finish
            await client.move(move)
        await bob.ask("resign")
        await shows(pilot, "FINISH")
        await pilot.click("#finish")
        await eventually(lambda: client.game.status == "won")
        assert 0 < sum(pilot.app.table.board.foundations.values()) < 52
        await shows(pilot, "1. Ada (host): won in")
        await pilot.press("s")
        await shows(pilot, "Race 2 starts in")


async def test_keys_typed_moves_and_the_mouse_all_play(one_world):
    async with terminal(one_world, seed="42", max_players=1) as pilot:
        client = pilot.app.client
        await pilot.press("s")
        await shows(pilot, "Moves 0")
        await pilot.press("h")
        await shows(pilot, "Hint: 3S t2")
        await pilot.press("4", "2", "2", "2", "space", "u", "slash", *"draw", "enter")
        await shows(pilot, "Moves 5")
        await pilot.click("Table", offset=(3, 1))
        await shows(pilot, "Moves 6")
        await pilot.click("Table", offset=(11, 1))
        await shows(pilot, "Moves 7")
        assert (client.game.board.tableau[2].up, client.game.board.foundations["C"]) == (
            ["5S", "4H", "3S"],
            1,
        )
        await pilot.mouse_down("Table", offset=(11, 1))
        await pilot.mouse_up("Table", offset=(19, 12))
        await eventually(lambda: client.game.board.tableau[2].up[-1] == "2D")
        await pilot.press("1", "f")
        await shows(pilot, "4S is not the next card")
        await pilot.press("x", "x")
        await shows(pilot, "Race 1 is over")


@pytest.mark.parametrize("look", [Look(), Look(colour=False, unicode=False)], ids=["colour", "plain"])
async def test_the_longest_column_fits(one_world, look):
    async with terminal(one_world, look) as pilot:
        game = await pilot.app.client.start()
        run = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
        game.board = as_board(board(f"2C 3C 4C 5C 6C 7C | {run}"))
        await shows(pilot, "A♠" if look.unicode else "[AS")
        assert all(card[0].replace("T", "10") + look.suit(card[1]) in screen(pilot) for card in run.split())
        assert "q quit" in screen(pilot) and screen(pilot).isascii() != look.unicode


def test_a_finale_shows_the_real_cards_although_the_stock_was_hidden():
    for endgame in (endgame for endgame in ENDGAMES if endgame["verdict"] != "lost"):
        game = played(endgame)
        position, line = game.position, [str(move) for move in game.play("finish")]
        for move, shown in zip(line, finale(as_board(position), endgame["draw"], line), strict=True):
            position = position.play(move)
            assert shown == as_board(position)
