from contextlib import asynccontextmanager, suppress
from unittest.mock import patch

import pytest
from textual import events

from klondike_cli.boards import as_board, finale
from klondike_cli.tui.look import Look
from klondike_cli.tui.play import PlayApp
from klondike_cli.tui.room_screen import RoomApp
from klondike_client import Client
from klondike_engine import Rules
from klondike_server.matchmaking import keys as queue_keys
from klondike_server.moderation import keys as moderation_keys
from tests.support.clubs import schedule
from tests.support.deals import ENDGAMES, board, played, until_finish
from tests.support.wire import eventually
from tests.support.world import KNOWN_DEAL, KNOWN_LINE, deal


@asynccontextmanager
async def terminal(world, look=None, **settings):
    async with Client(f"127.0.0.1:{world.node.port}", name="Ada") as client:
        await client.create_room(**{"countdown_s": 0, **settings})
        async with PlayApp(client, look or Look()).run_test(size=(80, 24)) as pilot:
            yield pilot


def screen(pilot):
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


async def shows(pilot, *texts):
    """Wait for one frame that holds all of the texts, and return it."""
    with suppress(TimeoutError):
        await eventually(lambda: all(text in screen(pilot) for text in texts))
    frame = screen(pilot)
    assert [text for text in texts if text not in frame] == [], frame
    return frame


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
        before = sum(client.game.board.foundations.values())
        await bob.ask("resign")
        await shows(pilot, "FINISH")
        # The finale runs in real time, so keep its boards instead of trying to catch one.
        with patch.object(pilot.app.table, "show", wraps=pilot.app.table.show) as show:
            await pilot.click("#finish")
            await shows(pilot, "1. Ada (host): won in")
        counts = {sum(call.args[0].foundations.values()) for call in show.call_args_list}
        assert counts >= set(range(before + 1, 53)) > {52}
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
    # This deal shows the ace of spades too, so one card of the run is no sign that the run is drawn.
    async with terminal(one_world, look, seed="5") as pilot:
        await pilot.app.client.start()
        await shows(pilot, "Moves 0", "A" + look.suit("S"))
        run = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
        pilot.app.client.game.board = as_board(board(f"2C 3C 4C 5C 6C 7C | {run}"))
        labels = [card[0].replace("T", "10") + look.suit(card[1]) for card in run.split()]
        assert (await shows(pilot, *labels, "q quit")).isascii() != look.unicode


def test_a_finale_shows_the_real_cards_although_the_stock_was_hidden():
    for endgame in (endgame for endgame in ENDGAMES if endgame["verdict"] != "lost"):
        game = played(endgame)
        position, line = game.position, [str(move) for move in game.play("finish")]
        for move, shown in zip(line, finale(as_board(position), endgame["draw"], line), strict=True):
            position = position.play(move)
            assert shown == as_board(position)


async def test_a_ranked_solo_game_asks_before_its_first_hint(one_world):
    async with terminal(one_world, max_players=1) as pilot:
        await pilot.app.client.start()
        await pilot.press("h")
        await shows(pilot, "Ranked", "press h again")
        await pilot.press("h")
        await shows(pilot, "Unranked")


async def test_a_rival_can_be_reported_and_muted(one_world):
    async with terminal(one_world) as pilot:
        troll = await one_world.player("Troll")
        await troll.ask("join", code=pilot.app.client.room.code)
        await troll.ask("chat", text="rude")
        await shows(pilot, "Troll: rude")
        for command, answer in (("report troll", "Reported"), ("mute troll", "Muted: Troll.")):
            await pilot.press("slash", *command, "enter")
            await shows(pilot, answer)
        assert await one_world.node.store.count(moderation_keys.reports()) == 1


async def test_a_game_in_play_takes_two_presses_to_throw_away(one_world):
    async with terminal(one_world, max_players=1) as pilot:
        client = pilot.app.client
        game = await client.start()
        await client.move("draw")
        await pilot.press("n")
        await shows(pilot, "Press n again")
        assert client.game.id == game.id
        await pilot.press("n")
        await eventually(lambda: client.game and client.game.id != game.id)


def key_line(pilot):
    return screen(pilot).splitlines()[-1].strip()


async def offers(pilot, keys):
    await shows(pilot, keys)
    assert key_line(pilot) == keys


@asynccontextmanager
async def guest_terminal(world, code):
    async with Client(f"127.0.0.1:{world.node.port}", name="Cy") as client:
        await client.join(code)
        async with PlayApp(client, Look()).run_test(size=(80, 24)) as pilot:
            yield pilot


async def test_only_keys_that_work_are_offered_and_a_finished_player_watches(one_world):
    code, ada = await one_world.lobby("Ada", seed="42", countdown_s=3)
    async with guest_terminal(one_world, code) as pilot:
        always = "t talk / type ? help q quit"
        await offers(pilot, f"s ready {always}")
        await pilot.press("s")
        await offers(pilot, f"s not ready {always}")
        await ada.ask("start")
        await shows(pilot, "starts in")
        await offers(pilot, always)
        one_world.clock.advance(3)
        await offers(pilot, f"space draw w 1-7 move x resign {always}")
        await pilot.press("space")
        await offers(pilot, f"space draw w 1-7 move u undo x resign {always}")
        await pilot.press("x", "x")
        await offers(pilot, f"v watch {always}")
        await pilot.press("v")
        await ada.play(["draw", "draw"])
        await shows(pilot, "Watching Ada   Moves 2")
        pilot.app.client._channel._websocket.transport.abort()
        await ada.play(["draw"])
        await shows(pilot, "Watching Ada   Moves 3")
        await ada.ask("resign")
        await offers(pilot, f"s ready r review {always}")
        await shows(pilot, "Your replay:", f"/replay/{pilot.app.client.game.id}")


async def test_an_error_goes_once_the_room_moves_on(one_world):
    code, ada = await one_world.lobby("Ada")
    async with guest_terminal(one_world, code) as pilot:
        await pilot.press("slash", *"start", "enter")
        await shows(pilot, "Only the host")
        await deal(ada)
        assert "Only the host" not in await shows(pilot, "Moves 0")


async def test_a_long_list_scrolls_and_the_lobby_shows_the_present_seats(one_world):
    code, ada, *others = await one_world.race("Ada", *(f"Pupil {number:02}" for number in range(23)))
    await ada.ask("end_race")
    await ada.ask("remove_player", player=others[-1].id)
    async with guest_terminal(one_world, code) as pilot:
        await shows(pilot, "Race 1 is over", "up down scroll")
        await pilot.press("end")
        assert "Pupil 22" not in await shows(pilot, "Pupil 21: not ready", "Cy: not ready")


async def test_the_daily_ends_on_its_results(one_world):
    async with Client(f"127.0.0.1:{one_world.node.port}", name="Ada") as client:
        await client.join_daily()
        async with PlayApp(client, Look()).run_test(size=(80, 24)) as pilot:
            await offers(pilot, "s start / type ? help q quit")
            await pilot.press("s")
            await shows(pilot, "Moves 0")
            await pilot.press("x", "x")
            await shows(pilot, "Place 1 of 1.", "1* Ada", f"/replay/{client.game.id}", "Next daily in 12 h")
            await offers(pilot, "/ type ? help q quit")


async def test_a_spectator_has_a_live_table_and_the_boards_that_the_host_opened(one_world):
    code, ada, _ = await one_world.race("Ada", "Bob", seed="42", open_boards=True)
    async with Client(f"127.0.0.1:{one_world.node.port}") as client:
        await client.join(code, spectate=True)
        async with RoomApp(client, Look()).run_test(size=(80, 24)) as pilot:
            await ada.play(["draw", "draw", "AC f"])
            await shows(pilot, "Progress", "1 Ada", "3  1/52", "2 Bob")
            await offers(pilot, "v watch q quit")
        async with RoomApp(client, Look(), follow="ada").run_test(size=(80, 24)) as pilot:
            await shows(pilot, "Watching Ada   Moves 3")


async def test_a_deleted_players_chat_leaves_the_screen(one_world):
    code, _, bob = await one_world.lobby("Ada", "Bob")
    async with guest_terminal(one_world, code) as pilot:
        await bob.ask("chat", text="my secret")
        await shows(pilot, "my secret")
        await bob.ask("delete_player")
        await one_world.jobs_done()
        await eventually(lambda: "my secret" not in screen(pilot))


async def test_text_in_one_burst_with_its_slash_is_not_lost(one_world):
    async with terminal(one_world, seed="42") as pilot:
        for key, character in [("t", "t"), *((each, each) for each in "hello"), ("enter", "\r")]:
            pilot.app.post_message(events.Key(key, character))
        await shows(pilot, "Ada: hello", "--lan")


@pytest.mark.parametrize("undo", ["U", "г", "ع"])
async def test_keys_work_on_other_layouts(one_world, undo):
    async with terminal(one_world, seed="42") as pilot:
        await pilot.app.client.start()
        await pilot.press("space", undo, "apostrophe", "é")
        await shows(pilot, "Moves 3")
        assert pilot.app.client.game.board.tableau[1].up[-1] == "3S"


async def test_the_host_is_asked_first_and_errors_name_no_fields(one_world):
    async with terminal(one_world, series=2) as pilot:
        await pilot.press("slash", *"set limit abc", "enter")
        await shows(pilot, "That will not do for time limit: it must be a whole number.", "series of 2")
        await pilot.press("s")
        await shows(pilot, "Deal 1/2, 0 pt")
        await pilot.press("slash", *"end", "enter")
        await shows(pilot, "type: end anyway")
        await pilot.press("slash", *"end anyway", "enter")
        await shows(pilot, "ended by the host")


async def test_a_quick_race_shows_who_leads_and_leads_to_the_next(one_world):
    async with terminal(one_world) as pilot:
        client = pilot.app.client
        for keys in ("/race\n", "s"):
            await pilot.press(*("enter" if key == "\n" else key for key in keys))
            await shows(pilot, "Looking for rivals")
            await eventually(lambda: one_world.node.store.count(queue_keys.queue("1", "people")))
            one_world.clock.advance(8)
            await shows(pilot, "starts in")
            one_world.clock.advance(3)
            await shows(pilot, "Quick race", "0%")
            await client.move("draw")
            while "lead " not in screen(pilot):
                one_world.clock.advance(1)
                await pilot.pause(0.05)
            await client.resign()
            await shows(pilot, "is over", "s race again")


async def test_a_tournament_shows_its_start_its_deals_and_its_table(one_world):
    cup = await schedule(one_world, await one_world.player(), deals=2)
    async with terminal(one_world) as pilot:
        client = pilot.app.client
        await client.join_tournament(cup)
        await shows(pilot, "Friday", "Stay here to be dealt in", "Signed up: Ada")
        one_world.clock.advance(55)
        await shows(pilot, "Deal 1 starts in")
        one_world.clock.advance(5)
        await shows(pilot, "Deal 1/2", "Moves 0")
        await pilot.press("space")
        await eventually(lambda: client.game.seq)
        await pilot.press("x", "x")
        await shows(pilot, "Deal 1 of 2 is over", "By deal")


async def test_results_show_par_and_a_review_leads_to_another_try(one_world):
    async with terminal(one_world, seed="42", max_players=1) as pilot:
        await pilot.press("s")
        await shows(pilot, "Moves 0")
        await pilot.press("space", "space")
        await shows(pilot, "Moves 2")
        await pilot.press("x", "x")
        await shows(pilot, "the shortest we found")
        await pilot.press("r")
        await shows(pilot, "retry 2")
        await pilot.press("slash", *"retry", "space", "1", "enter")
        await shows(pilot, "Moves 1")
