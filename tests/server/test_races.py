import asyncio

import pytest

from klondike_engine import Position, Rules, commitment
from tests.support.deals import SHORTEST, WINNABLE, hidden_cards, rules_of, until_finish
from tests.support.world import KNOWN_DEAL, KNOWN_LINE, deal, rows

TO_FINISH = until_finish(SHORTEST["seed"], Rules(**rules_of(SHORTEST)), KNOWN_LINE)


async def test_everyone_gets_the_same_deal_at_the_end_of_the_countdown(world):
    code, ada, bob = await world.lobby("Ada", "Bob", countdown_s=3)
    await ada.ask("start")
    counting = await bob.event("room", lambda event: event["room"]["phase"] == "countdown")
    assert (counting["game"], counting["room"]["starts_at"]) == (None, world.clock.now() + 3000)
    assert rows(counting, "status", "game") == [("Ada", "waiting", None), ("Bob", "waiting", None)]
    world.clock.advance(2.999)
    assert await bob.refusal("move", move="draw") == "wrong_phase"
    assert (await bob.ask("join", code=code))["game"] is None
    world.clock.advance(0.001)
    hers, his = await ada.event("dealt"), await bob.event("dealt")
    assert hers["game"]["board"] == his["game"]["board"]
    assert (his["code"], his["race"]) == (code, 1)


async def test_a_race_runs_to_a_winner(world):
    _, ada, bob = await world.race("Ada", "Bob", **KNOWN_DEAL)
    game = await ada.play(TO_FINISH)
    assert game["can_finish"]
    home = sum(game["board"]["foundations"].values())
    await bob.event("standings", lambda event: rows(event, "moves")[0] == ("Ada", len(TO_FINISH)))

    world.clock.advance(61.5)
    finish = await ada.ask("move", move="finish")
    assert (finish["game"]["status"], finish["game"]["seq"]) == ("won", len(TO_FINISH) + 1)
    assert finish["game"]["moves"] == len(TO_FINISH) + len(finish["played"])
    for player in (ada, bob):
        auto, finished = await player.event("auto_finish"), await player.event("player_finished")
        assert (auto["player"]["id"], auto["time_ms"], auto["cards"]) == (ada.id, 61_500, 52 - home)
        assert (finished["place"], finished["time_ms"]) == (1, 61_500)

    world.clock.advance(10)
    await bob.play(KNOWN_LINE)
    assert rows(await ada.event("race_ended"), "place", "time_ms") == [("Ada", 1, 61_500), ("Bob", 2, 71_500)]
    assert not [event for event in ada.events if event["type"] == "auto_finish"]


@pytest.mark.parametrize("known", WINNABLE, ids=lambda known: f"{known['seed']}-{known['draw']}")
async def test_every_known_line_wins_over_a_socket(one_world, known):
    _, ada = await one_world.race("Ada", seed=known["seed"], rules=rules_of(known))
    assert (await ada.play(known["line"]))["status"] == "won"


async def test_no_frame_holds_a_hidden_card_or_the_live_seed(world):
    code, ada, bob = await world.race("Ada", "Bob")
    await ada.play(["draw"] * 5)
    await bob.event("standings")
    before = await bob.ask("join", code=code)
    heard = "".join(bob.frames)
    await ada.ask("end_race")
    seed = (await bob.event("race_ended"))["seed"]
    assert (len(seed), commitment(seed)) == (32, before["room"]["commitment"])
    assert seed not in heard
    assert not [card for card in hidden_cards(Position.deal(seed)) if f'"{card}"' in heard]


async def test_a_given_seed_is_shown_from_the_start_and_used_once(world):
    code, ada = await world.lobby("Ada", seed=" Friday")
    assert (await ada.ask("join", code=code))["room"]["seed"] == "friday"
    await deal(ada)
    await ada.ask("resign")
    await deal(ada)
    room = (await ada.ask("join", code=code))["room"]
    assert (room["race"], room["seed"]) == (2, None)


async def test_time_runs_out_and_equal_results_share_a_place(world):
    _, ada, bob, cy = await world.race("Ada", "Bob", "Cy", time_limit_s=60, **KNOWN_DEAL)
    for player in (bob, cy):
        await player.play(KNOWN_LINE[:100])
    world.clock.advance(60)
    assert await ada.refusal("move", move="draw") == "wrong_phase"
    assert rows(await ada.event("race_ended"), "place", "status") == [
        ("Bob", 1, "timed_out"),
        ("Cy", 1, "timed_out"),
        ("Ada", 3, "timed_out"),
    ]


async def test_a_win_shortens_the_race_to_the_grace_period(world):
    _, ada, bob = await world.race("Ada", "Bob", finish_grace_s=20, **KNOWN_DEAL)
    world.clock.advance(100)
    await ada.play(KNOWN_LINE)
    shortened = await bob.event("room", lambda event: event["room"]["ends_at"] == world.clock.now() + 20_000)
    assert shortened["game"]["ends_at"] == shortened["room"]["ends_at"]
    await bob.play(["draw"])
    world.clock.advance(20)
    assert rows(await bob.event("race_ended"), "status") == [("Ada", "won"), ("Bob", "timed_out")]


async def test_a_latecomer_joins_on_the_running_clock(world):
    code, ada = await world.race("Ada", **KNOWN_DEAL)
    world.clock.advance(40)
    bob = await world.player("Bob", await world.far_node())
    assert (await bob.ask("join", code=code))["game"]["board"] == ada.game["board"]
    await ada.play(["draw"])
    await bob.event("standings", lambda event: ("Ada", 1) in rows(event, "moves"))
    assert (await bob.play(KNOWN_LINE))["time_ms"] == 40_000


async def test_two_last_finishers_end_the_race_once(world):
    _, ada, bob = await world.race("Ada", "Bob", **KNOWN_DEAL)
    for player in (ada, bob):
        await player.play(KNOWN_LINE[:-1])
    for player in (ada, bob):
        await player.send("move", move=KNOWN_LINE[-1])
    for player in (ada, bob):
        assert (await player.reply())["game"]["status"] == "won"
        assert rows(await player.event("race_ended"), "place") == [("Ada", 1), ("Bob", 1)]
        await player.ask("ping")
        assert [frame.count('"race_ended"') for frame in player.frames].count(1) == 1


@pytest.mark.parametrize("head_start", range(0, 12, 2))
async def test_a_win_that_crosses_the_deadline_has_one_outcome(world, head_start):
    code, ada, bob = await world.race("Ada", "Bob", time_limit_s=60, **KNOWN_DEAL)
    await bob.play(KNOWN_LINE[:-1])
    world.clock.advance(59.999)
    await bob.send("move", move=KNOWN_LINE[-1])
    for _ in range(head_start):
        await asyncio.sleep(0)
    world.clock.advance(0.001)
    outcome = "won" if (await bob.reply())["type"] == "moved" else "timed_out"
    for player in (ada, bob):
        assert ("Bob", outcome) in rows(await player.event("race_ended"), "status")
    assert (await bob.ask("join", code=code))["game"]["status"] == outcome


async def test_a_race_ends_on_time_with_nobody_connected(world):
    code, ada = await world.race("Ada", time_limit_s=5)
    await world.restart()
    world.clock.advance(5)
    await world.jobs_done()
    assert (await (await world.again(ada)).ask("join", code=code))["room"]["phase"] == "finished"


async def test_solo_play_deals_again_in_one_request_and_can_be_resumed(world):
    code, ada = await world.race("Ada", max_players=1, time_limit_s=None)
    await ada.ask("new_deal")
    fresh = (await ada.event("dealt"))["game"]
    assert fresh["id"] != ada.game["id"]
    await ada.play(["draw"])
    await world.restart()
    world.clock.advance(3 * 86_400)
    back = await world.again(ada)
    assert [(game["code"], game["solo"], game["moves"]) for game in back.welcome["games"]] == [
        (code, True, 1)
    ]
    assert (await back.ask("games"))["games"] == back.welcome["games"]
    await back.ask("join", code=code)
    await back.ask("resign")
    assert (await world.again(ada)).welcome["games"] == []
