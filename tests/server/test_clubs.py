"""Clubs: who is in one, and what outsiders learn of it."""

import pytest

from klondike_server.clubs import limits
from tests.support.clubs import found_club, schedule
from tests.support.world import deal, rows


async def roles(wire, club):
    return [
        (each["player"]["name"], each["role"]) for each in (await wire.ask("members", club=club))["members"]
    ]


async def test_an_invitation_is_read_as_it_is_pasted_and_can_be_replaced(world):
    club, ada, bob = await found_club(world, "Ada", "Bob")
    invite, cy = (await ada.ask("club", club=club))["invite"], await world.player("Cy")
    assert (await bob.ask("club", club=club.lower()))["invite"] is None
    for pasted in (
        invite.lower(),
        f" https://cards.test/sub/join/{invite}/?fbclid=x ",
        f"<http://a/join/{invite}>.",
    ):
        assert (await cy.ask("club", invite=pasted))["club"] == {
            "description": None,
            "id": club,
            "name": "The Office",
            "open": False,
            "members": 2,
            "role": None,
        }
    fresh = (await ada.ask("edit_club", club=club, new_invite=True, name="The Lab"))["invite"]
    for wrong in ({"invite": invite}, {"invite": club}, {"invite": "é"}, {"club": club}):
        assert await cy.refusal("join_club", **wrong) == "not_found"
    for _ in range(2):
        assert (await cy.ask("join_club", invite=fresh))["club"]["members"] == 3
    assert [each["name"] for each in (await cy.ask("clubs"))["own"]] == ["The Lab"]


async def test_each_role_can_do_what_it_may_and_no_more(world):
    club, ada, bob, cy, di = await found_club(world, "Ada", "Bob", "Cy", "Di")
    invite = (await ada.ask("club", club=club))["invite"]
    for admin in (bob, cy):
        await ada.ask("set_role", club=club, player=admin.id, role="admin")
    for by, whom, role in (
        (di, bob, "removed"),
        (bob, cy, "banned"),
        (bob, di, "admin"),
        (bob, ada, "member"),
        (bob, bob, "owner"),
    ):
        assert await by.refusal("set_role", club=club, player=whom.id, role=role) == "not_allowed"
    for by, kind in ((di, "edit_club"), (bob, "delete_club"), (ada, "leave_club")):
        assert await by.refusal(kind, club=club) == "not_allowed"
    await bob.ask("set_role", club=club, player=di.id, role="banned")
    for kind in ("club", "join_club"):
        assert await di.refusal(kind, invite=invite) == "not_allowed"
    assert await ada.refusal("set_role", club=club, player=di.id, role="owner") == "not_found"
    assert [each["name"] for each in (await bob.ask("members", club=club))["banned"]] == ["Di"]
    await bob.ask("set_role", club=club, player=di.id, role="removed")
    await di.ask("join_club", invite=invite)
    await ada.ask("set_role", club=club, player=di.id, role="owner")
    await cy.ask("leave_club", club=club)
    assert sorted(await roles(di, club)) == [("Ada", "admin"), ("Bob", "admin"), ("Di", "owner")]


async def test_a_clubs_board_places_members_among_themselves_with_results_from_before(world):
    club, ada, bob = await found_club(world, "Ada", "Bob")
    outsider, late = await world.player("Outsider"), await world.player("Late")
    for wire, after_s in ((outsider, 60), (late, 70), (ada, 80)):
        for kind in ("join_daily", "start"):
            await wire.ask(kind)
        await world.win(wire, after_s)
    await world.jobs_done()
    first = await bob.ask("leaderboard", board="daily", club=club, watch=True)
    assert (rows(first, "place"), first["total"], first["you"]) == ([("Ada", 1)], 1, None)
    await late.ask("join_club", invite=(await ada.ask("club", club=club))["invite"])
    page = await ada.ask("leaderboard", board="daily", club=club, offset=1)
    assert (rows(page, "place"), page["you"]["place"], page["total"]) == ([("Ada", 2)], 2, 2)
    for kind in ("join_daily", "start", "resign"):
        await bob.ask(kind)
    pushed = await bob.event("leaderboard", lambda event: event["you"])
    assert rows(pushed, "place") == [("Late", 1), ("Ada", 2), ("Bob", 3)]


async def club_race(world, club, *members):
    codes = {(await member.ask("club_room", club=club))["code"] for member in members}
    await members[0].ask("configure", countdown_s=0)
    await deal(*members)
    for member in members[1:]:
        await member.ask("move", move="draw")
        await member.ask("resign")
    game = await world.win(members[0])
    await world.jobs_done()
    (code,) = codes
    return code, game


async def test_a_clubs_races_are_kept_and_follow_names_and_strikes(world):
    club, ada, bob = await found_club(world, "Ada", "Bob")
    code, game = await club_race(world, club, ada, bob)
    assert (await bob.ask("club", club=club))["in_room"] == 2
    assert await ada.refusal("list_room", name="Come in") == "not_allowed"
    await ada.ask("rename", name="Adele")
    (past,) = (await bob.ask("club_races", club=club))["races"]
    assert (past["code"], past["race"], [row["player"]["name"] for row in past["podium"]]) == (
        code,
        1,
        ["Adele", "Bob"],
    )
    await world.node.site.actions.take(None, "strike", game["id"])
    assert rows(await bob.ask("race", code=code, race=1), "place") == [("Bob", 1), ("Adele", 2)]
    assert await bob.refusal("race", code=code, race=2) == "not_found"

    await ada.ask("lock_room")
    await bob.ask("leave")
    assert (await bob.ask("club_room", club=club))["code"] != code


async def test_a_private_club_shows_nothing_to_an_outsider_or_to_one_who_is_removed(world):
    club, ada, bob, cy = await found_club(world, "Ada", "Bob", "Cy")
    code, _ = await club_race(world, club, ada, bob)
    league = await schedule(world, ada, club=club, repeat_days=7)
    await bob.ask("join_tournament", tournament=league)
    await cy.ask("join", code=code, spectate=True)
    for member in (bob, cy):
        await member.ask("leaderboard", board="daily", club=club, watch=True)
        await member.ask("tournament", tournament=league, watch=True)
        await ada.ask("set_role", club=club, player=member.id, role="removed")
        assert (await member.event("removed"))["reason"] == "club"
    outsider, nothing = (
        await world.player(),
        {"club": "ZZZZZZZZZZ", "tournament": "ZZZZZZZZZZZZ", "code": "ZZZZZZ"},
    )
    of_club = [
        "club",
        "join_club",
        "members",
        "club_races",
        "club_room",
        "tournaments",
        "report",
        "edit_club",
        "leave_club",
        "delete_club",
    ]
    of_league = [
        "tournament",
        "join_tournament",
        "season",
        "calendar",
        "edit_tournament",
        "cancel_tournament",
    ]
    asks = [(kind, "club", club, {}) for kind in of_club] + [
        (kind, "tournament", league, {}) for kind in of_league
    ]
    asks += [("leaderboard", "club", club, {"board": "rating"}), ("race", "code", code, {"race": 1})]
    asks += [("join", "code", each, {"spectate": how}) for each in (code, league) for how in (False, True)]
    for wire in (outsider, bob, cy):
        wire.frames.clear()
        for kind, field, value, more in asks:
            real, made_up = [
                await wire.attempt(kind, **{field: each}, **more) for each in (value, nothing[field])
            ]
            assert (real["code"], real["message"]) == (made_up["code"], made_up["message"]), kind
    for kind in ("join_daily", "start", "resign"):
        await ada.ask(kind)
    await ada.ask("tournament", tournament=league, watch=True)
    await ada.ask("edit_tournament", tournament=league, name="Secret plans")
    await ada.event("tournament", lambda event: event["tournament"]["name"] == "Secret plans")
    for wire in (outsider, bob, cy):
        for kind, fields in (
            ("clubs", {}),
            ("live", {}),
            ("tournaments", {}),
            ("profile", {"player": ada.id}),
        ):
            await wire.ask(kind, **fields)
        assert [
            word for word in (club, code, league, "Office", "Secret") if word in "".join(wire.frames)
        ] == []


async def test_an_open_club_is_listed_and_seen_but_only_members_play(world):
    club, ada = await found_club(world, "Ada", open=True)
    bob, code = await world.player("Bob"), (await ada.ask("club_room", club=club))["code"]
    assert [each["id"] for each in (await bob.ask("clubs"))["open"]] == [club]
    await bob.ask("join", code=code, spectate=True)
    assert (await bob.refusal("join", code=code), await bob.refusal("club_room", club=club)) == (
        "not_allowed",
    ) * 2
    await bob.ask("report", club=club)
    await bob.ask("join_club", club=club)
    assert (await bob.ask("club_room", club=club))["code"] == code
    await world.node.site.actions.take(None, "silence", ada.id, for_s=60)
    assert (await bob.ask("clubs"))["open"] == []


async def test_a_club_survives_a_backup_passes_on_and_goes_with_its_last_member(world, make_world, tmp_path):
    club, ada, bob, cy = await found_club(world, "Ada", "Bob", "Cy")
    await club_race(world, club, ada, bob)
    await schedule(world, ada, bob, club=club, name="Zugzwang cup", in_s=3600)
    await ada.ask("set_role", club=club, player=cy.id, role="admin")
    assert (await bob.ask("my_data", cursor="clubs"))["items"][0]["role"] == "member"
    await world.export(tmp_path / "backup")
    copy = await make_world(backup=tmp_path / "backup", data_dir=tmp_path / "copy", now=world.clock.now())
    twin = await copy.again(bob)
    assert await roles(twin, club) == await roles(bob, club)
    assert [(await twin.ask(kind, club=club))["total"] for kind in ("club_races", "tournaments")] == [1, 1]

    await ada.ask("delete_player")
    await world.jobs_done()
    assert await roles(bob, club) == [("Bob", "member"), ("Cy", "owner")]
    assert (await bob.ask("club_races", club=club))["races"][0]["podium"][0]["player"][
        "name"
    ] == "Former player"
    for wire in (cy, bob):
        await wire.ask("delete_player")
        await world.jobs_done()
    left = await world.export(tmp_path / "backup")
    assert [word for word in ("Office", "Zugzwang", "past_race", "members:") if word in left] == []


@pytest.mark.parametrize("limit", ["MEMBERS", "CLUBS_PER_PLAYER"])
async def test_clubs_are_bounded(one_world, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    (club, _), (_, bob) = await found_club(one_world, "Ada", open=True), await found_club(one_world, "Bob")
    assert await bob.refusal("join_club", club=club) == "limit_reached"


async def test_the_members_of_many_clubs_are_read_once(one_world, monkeypatch):
    clubs, store = one_world.node.site.clubs, one_world.node.store
    owners = [await one_world.player() for _ in range(4)]
    ids = [
        (await clubs.create(each.id, "Club", None, is_open=False)).id for each in owners for _ in range(20)
    ]
    first = [await clubs.membership_of(club_id) for club_id in ids]
    monkeypatch.setattr(store, "whole", None)
    assert [await clubs.membership_of(club_id) for club_id in ids] == first
