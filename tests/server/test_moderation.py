import json
from typing import get_args

import pytest

from klondike_protocol.requests import ModeratorAction
from klondike_server.moderation.effects import Effects
from klondike_server.moderation.limits import REPORTS
from klondike_server.players import credentials
from klondike_server.store import StoreUnavailableError
from tests.support.world import deal, rows


async def moderator(world, name="Mod"):
    wire = await world.player(name, await world.far_node())
    await world.node.site.actions.take(None, "appoint", wire.id)
    return wire


async def act(mod, action, target, **fields):
    """Return the action's id."""
    mod.world.clock.advance(1)
    await mod.ask("moderate", action=action, target=target, **fields)
    return (await mod.ask("moderation", list="log"))["log"][0]["action"]


@pytest.fixture
async def mod(world):
    wire = await moderator(world)
    wire.world = world
    return wire


async def chat_in(wire, code):
    return [(line["player"]["name"], line["text"]) for line in (await wire.ask("join", code=code))["chat"]]


async def test_every_privileged_request_is_refused_to_every_other_role(world, mod):
    code, host, seated = await world.lobby("Host", "Seated")
    spectator, bot, signed_in = await world.player(), await world.player(bot=True), await world.player()
    await spectator.ask("join", code=code, spectate=True)
    await world.mark_signed_in(signed_in)
    former = await moderator(world, "Former")
    await former.ask("moderation")
    await world.node.site.actions.take(None, "dismiss", former.id)
    taken = await act(mod, "silence", seated.id, for_s=60)
    privileged = [
        *(("moderation", {"list": name}) for name in ("reports", "held", "log")),
        *(("moderate", {"action": name, "target": bot.id}) for name in get_args(ModeratorAction)),
        ("undo_action", {"action": taken}),
    ]
    stranger = await world.connect()
    for kind, fields in privileged:
        assert await stranger.refusal(kind, **fields) == "hello_required"
        for wire in (host, seated, spectator, bot, signed_in, former):
            assert (await wire.attempt(kind, **fields))["message"] == "Only a moderator can do that."
    assert (await mod.ask("moderation"))["totals"]["log"] == 4


async def test_a_moderator_has_no_power_over_moderators_or_the_role(world, mod):
    other, former = await moderator(world, "Other"), await moderator(world, "Former")
    actions = world.node.site.actions
    await mod.ask("create_room", max_players=1, countdown_s=0)
    await deal(mod)
    own_run = (await world.win(mod, 5))["id"]
    assert await mod.refusal("moderate", action="release", target=own_run) == "not_allowed"
    assert await mod.refusal("moderate", action="ban", target=other.id, for_s=60) == "not_allowed"
    assert await mod.refusal("moderate", action="appoint", target=former.id) == "bad_request"
    for taken in (
        await actions.take(None, "silence", mod.id, for_s=60),
        await actions.take(None, "dismiss", former.id),
    ):
        assert await mod.refusal("undo_action", action=taken.id) == "not_allowed"


async def test_a_mute_follows_its_player_and_touches_nobody_else(world):
    code, ada, troll, bob = await world.lobby("Ada", "Troll", "Bob")
    await troll.ask("chat", text="before")
    phone = await world.again(ada, await world.far_node())
    assert (await phone.ask("mute", player=troll.id))["players"] == [troll.welcome["player"]]
    assert await chat_in(ada, code) == []
    ada.events.clear()
    await troll.ask("chat", text="after")
    await bob.ask("chat", text="hello")
    assert (await ada.event("chat"))["text"] == "hello"
    assert len(await chat_in(bob, code)) == 3
    assert (await ada.ask("mute", player=troll.id, muted=False))["players"] == []
    assert len(await chat_in(ada, code)) == 3
    assert [await ada.refusal("mute", player=each) for each in (ada.id, "nobody")] == [
        "not_allowed",
        "not_found",
    ]


async def test_a_report_keeps_its_evidence_until_its_player_is_deleted(world, mod, tmp_path):
    _, ada, troll = await world.lobby("Ada", "Trollope")
    for text in ("rude", "ruder"):
        await troll.ask("chat", text=text)
    line = (await ada.event("chat", lambda event: event["text"] == "ruder"))["line"]
    await deal(ada, troll)
    assert await ada.refusal("report", game=troll.game["id"]) == "wrong_phase"
    await world.win(troll)
    for subject in ({"line": line}, {"player": troll.id}, {"game": troll.game["id"]}) * 2:
        world.clock.advance(1)
        await ada.ask("report", **subject, note="Please look")
    assert await mod.refusal("report", line=line) == "not_in_room"
    assert await ada.refusal("report") == "bad_request"
    await troll.ask("rename", name="Angel")
    for number in range(50):
        await troll.ask("chat", text=str(number))

    message, name, run = (await mod.ask("moderation"))["reports"]
    assert [each["text"] for each in message["lines"]] == ["rude", "ruder"]
    assert (name["player"]["name"], name["reporter"]["name"], name["note"]) == (
        "Trollope",
        "Ada",
        "Please look",
    )
    assert (run["run"]["result"]["time_ms"], run["run"]["has_replay"]) == (60_000, False)
    closed = await act(mod, "close_report", name["report"])
    assert (await mod.ask("moderation"))["totals"]["reports"] == 2
    await mod.ask("undo_action", action=closed)
    await ada.ask("delete_player")
    await ada.ask("ping")
    assert [(each["reporter"], each["note"]) for each in (await mod.ask("moderation"))["reports"]] == [
        (None, None)
    ] * 3

    for action in ("purge_chat", "reset_name"):
        await act(mod, action, troll.id, reason="Trollope again", shown_name="Angel")
    await troll.ask("delete_player")
    await troll.ask("ping")
    backup = await world.export(tmp_path / "backup")
    assert [text for text in ("Trollope", "Angel", "ruder", "Please look") if text in backup] == []
    assert (await mod.ask("moderation", list="log"))["log"][0]["player"] is None


async def test_reports_are_limited(make_world, redis_url):
    world = await make_world(redis=redis_url, no_rate_limits=False)
    ada, bob = await world.player(), await world.player()
    codes = [(await ada.attempt("report", player=bob.id)).get("code") for _ in range(REPORTS.burst + 1)]
    assert codes == [None] * REPORTS.burst + ["rate_limited"]


async def test_a_reset_a_purge_and_a_silence_are_each_logged_and_undone(world, mod):
    code, ada, troll = await world.lobby("Ada", "Troll")
    for wire, text in ((troll, "one"), (ada, "two"), (troll, "three")):
        world.clock.advance(1)
        await wire.ask("chat", text=text)
    before = await chat_in(ada, code)
    taken = [await act(mod, "purge_chat", troll.id), await act(mod, "reset_name", troll.id, reason="Be kind")]
    taken.append(await act(mod, "silence", troll.id, for_s=3600))
    await ada.event("room", lambda event: [line["text"] for line in event.get("chat", ())] == ["two"])
    assert rows(await ada.ask("join", code=code))[1] == (f"Guest {troll.id[-4:].upper()}",)
    await troll.event("notice", lambda event: event["message"].endswith("your name. Reason: Be kind"))
    for kind, fields in (("chat", {"text": "x"}), ("rename", {"name": "Troll"})):
        assert "silenced you for another 60 minutes" in (await troll.attempt(kind, **fields))["message"]

    other = await moderator(world, "Other")
    for action in taken * 2:
        await other.ask("undo_action", action=action)
    assert await chat_in(ada, code) == before
    await troll.ask("chat", text="sorry")
    log = [each for each in (await mod.ask("moderation", list="log"))["log"] if each["by"]]
    assert [(each["name"], each["by"]["name"], each["undone_by"]["name"]) for each in log] == [
        (name, "Mod", "Other") for name in ("silence", "reset_name", "purge_chat")
    ]


async def test_a_ban_is_at_once_on_every_node_by_every_way_in_and_ends(world, mod, make_world, tmp_path):
    _, troll = await world.race("Troll")
    phone = await world.again(troll, await world.far_node())
    ways = [{"token": troll.token}, {"recovery_key": (await phone.ask("recovery_key"))["key"]}]
    ways.append({"link_code": (await phone.ask("link_code"))["link_code"]})
    assert await mod.refusal("moderate", action="ban", target=troll.id) == "bad_request"
    await act(mod, "ban", troll.id, for_s=120, reason="Spam")
    longer = await act(mod, "ban", troll.id, for_s=86_400)
    for wire in (troll, phone):
        assert (await wire.event("banned"))["message"].endswith("Reason: Spam")
        await wire.reader
        assert wire.websocket.close_code == 4002
    await mod.ask("undo_action", action=longer)
    door = await world.connect()
    for way in ways:
        refusal = await door.attempt("hello", protocol=1, **way)
        assert (refusal["code"], refusal["retry_after_ms"]) == ("banned", 119_000)
    await world.export(tmp_path / "backup")
    moved = await make_world(backup=tmp_path / "backup", data_dir=tmp_path / "moved")
    assert await (await moved.connect()).refusal("hello", protocol=1, token=troll.token) == "banned"
    world.clock.advance(119)
    await world.again(troll)


async def test_an_action_whose_node_fails_is_finished_by_its_job(world, mod, monkeypatch):
    async def fail(*_):
        raise StoreUnavailableError("down")

    troll = await world.player()
    with monkeypatch.context() as broken:
        broken.setattr(Effects, "apply", fail)
        assert await mod.refusal("moderate", action="ban", target=troll.id, for_s=600) == "unavailable"
    await world.jobs_done()
    await troll.event("banned")


async def test_a_held_run_is_listed_released_and_held_again(world, mod):
    fast = await world.player("Fast")
    await fast.ask("join_daily")
    await fast.ask("start")
    game = await world.win(fast, 5)
    await world.jobs_done()
    (run,) = (await mod.ask("moderation", list="held"))["held"]
    assert (run["result"]["held_reason"], run["has_replay"]) == (game["held_reason"], False)
    assert await mod.refusal("replay", game=game["id"]) == "wrong_phase"
    released = await act(mod, "release", game["id"])
    assert rows(await fast.ask("leaderboard", board="daily")) == [("Fast",)]
    assert (await mod.ask("moderation", list="held"))["held"] == []
    await mod.ask("undo_action", action=released)
    assert (await fast.ask("leaderboard", board="daily"))["total"] == 0
    assert (await mod.ask("moderation", list="held"))["held"] == [run]


async def test_striking_a_cheat_gives_rivals_back_what_they_lost(world, mod):
    _, cheat, ada = await world.lobby("Cheat", "Ada")
    for number, (winner, loser) in enumerate([(ada, cheat), (cheat, ada), (cheat, ada)], 1):
        await deal(cheat, ada)
        await world.win(winner)
        await loser.ask("resign")
        await ada.event("race_ended", lambda event, number=number: event["race"] == number)
        await world.jobs_done()
    before = rows(await ada.ask("leaderboard", board="rating"), "rating", "races")
    struck = await act(mod, "strike_all", cheat.id)
    after = rows(await ada.ask("leaderboard", board="rating"), "rating", "races")
    assert after == [("Ada", 1025, 1), ("Cheat", 975, 1)]
    assert rows(await ada.ask("leaderboard", board="fastest")) == [("Ada",)]
    await mod.ask("undo_action", action=struck)
    assert rows(await ada.ask("leaderboard", board="rating"), "rating", "races") == before != after
    data = await cheat.ask("my_data", cursor="moderation")
    assert data["items"][0]["actions"][0]["name"] == "strike_all" and mod.id not in json.dumps(data)


async def test_commands_take_what_the_site_shows(world, monkeypatch):
    ids = iter(["00" + "1" * 14 + "8b71", "01" + "2" * 14 + "8b71"])
    with monkeypatch.context() as alike:
        alike.setattr(credentials, "new_id", lambda _: next(ids))
        _, cheat, ada = await world.race("Cheat", "Ada")
    await world.win(cheat)
    await ada.ask("resign")
    await ada.event("race_ended")
    await world.jobs_done()
    await world.operate("moderator", "8b71", status=1)
    assert (await world.operate("moderator", "ada #8B71")).startswith("Ada is a moderator")
    world.clock.advance(1)
    said = await world.operate(
        "remove-result", f"<https://cards.example/cards/replay/{cheat.game['id']}/?x=1>"
    )
    await world.jobs_done()
    assert (await ada.ask("leaderboard", board="rating"))["total"] == 0
    await world.operate("moderate", "undo", said.split()[-1])
    await world.jobs_done()
    assert (await ada.ask("leaderboard", board="rating"))["total"] == 2
    await world.operate("moderate", "ban", f"https://cards.example/profile/{cheat.id}", "--hours", "87600")
    await cheat.event("banned")
    log = (await ada.ask("moderation", list="log"))["log"]
    assert [(each["name"], each["by"]) for each in log] == [
        ("ban", None),
        ("strike", None),
        ("appoint", None),
    ]


async def test_striking_all_reaches_a_win_whose_race_is_still_on(world, mod):
    _, cheat, ada = await world.race("Cheat", "Ada")
    await world.win(cheat)
    await act(mod, "strike_all", cheat.id)
    await ada.ask("resign")
    await ada.event("race_ended")
    await world.jobs_done()
    assert [(await ada.ask("leaderboard", board=board))["total"] for board in ("rating", "fastest")] == [0, 0]
    assert (await cheat.ask("profile"))["wins"] == 0
