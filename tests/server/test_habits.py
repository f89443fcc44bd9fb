"""Statistics, and the calendar of dailies."""

from datetime import date, timedelta

from klondike_server.habits.dailies import _badges
from klondike_server.solving.dealer import Dealer
from tests.support.clubs import give_up
from tests.support.wire import eventually
from tests.support.world import KNOWN_DEAL, deal


async def test_difficulty_follows_the_week(one_world, monkeypatch):
    ada, pick, asked = await one_world.player(), Dealer.pick, []
    monkeypatch.setattr(
        Dealer, "pick", lambda self, who, rules, grade: asked.append(grade) or pick(self, who, rules, grade)
    )
    said = {}
    for _ in range(7):
        daily = await ada.ask("daily")
        said[f"{date.fromisoformat(daily['date']):%a}"] = daily["difficulty"]
        one_world.clock.advance(86_400)
    assert list(said.values()) == asked
    assert [said[day] for day in ("Mon", "Wed", "Sat", "Sun")] == ["easy", "medium", "hard", "hard"]


async def test_a_made_up_day_is_marked_and_counts_for_nothing_else(world):
    ada = await world.player("Ada")
    first = (await ada.ask("daily"))["date"]
    assert await ada.refusal("make_up", date=first) == "wrong_phase"

    async def states():
        await world.jobs_done()
        return [day["state"] for day in (await ada.ask("month"))["days"][4:9]]

    for ending in (world.win, give_up):
        world.clock.advance(86_400)
        await ada.ask("join_daily")
        await ada.ask("start")
        await ending(ada)
    assert await states() == ["none", "missed", "won", "tried", "none"]
    await ada.ask("make_up", date=first)
    await ada.ask("start")
    await ada.event("dealt", lambda event: len(event["code"]) == 6)
    game = await world.win(ada)
    assert await states() == ["none", "made_up", "won", "tried", "none"]
    assert "makes up" in (await ada.ask("replay", game=game["id"]))["ranked_note"]
    daily = await ada.ask("daily", date=first)
    assert (daily["players"], daily["attempt"], daily["best_streak"]) == (0, None, 1)


def test_only_a_whole_month_earns_a_badge():
    played = {str(date(2027, 1, 1) + timedelta(days)): "won" for days in range(31 + 28 + 31)}
    played |= {"2027-02-10": "made_up", "2027-03-31": "tried"}
    assert _badges(played) == [{"month": "2027-02", "made_up": True}, {"month": "2027-01", "made_up": False}]


async def test_a_result_has_its_place_in_the_spread(one_world):
    players = [await one_world.player() for _ in range(3)]
    for wire, seconds in zip(players, (200, 70, 100), strict=True):
        await wire.ask("join_daily")
        await wire.ask("start")
        await one_world.win(wire, seconds)
    await one_world.jobs_done()
    spread = await wire.ask("spread")
    assert (spread["median_time_ms"], spread["slower"], spread["step_ms"]) == (100_000, 1, 30_000)
    assert spread["counts"] == [0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 0]


async def test_figures_follow_the_results_and_a_strike(world):
    ada, draw = await world.player(), KNOWN_DEAL["rules"]["draw"]
    for seconds in (None, 90, 60, 200):
        await ada.ask("create_room", countdown_s=0, **KNOWN_DEAL)
        await deal(ada)
        await (world.win(ada, seconds) if seconds else give_up(ada))
    await world.jobs_done()

    async def figures(*names):
        stats = await ada.ask("stats", draw=draw)
        return tuple(stats[name] for name in names)

    assert await figures("games", "wins", "median_time_ms", "best_time_ms") == (4, 3, 90_000, 60_000)
    assert (await ada.ask("stats", draw=4 - draw))["games"] == 0
    await world.rule_on(ada.game["id"], struck=True)
    assert await figures("games", "wins", "median_time_ms") == (4, 2, 75_000)

    async def pars_are_in():
        return await figures("wins_with_par", "losses_judged", "losses_unwinnable") == (2, 1, 0)

    await eventually(pars_are_in)
