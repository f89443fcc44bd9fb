"""The terminal as the same player as any other device."""

import json
import re

import pytest

from klondike_cli.wording import name_of
from klondike_client import Player
from tests.support.commands import klondike


@pytest.fixture
def site(one_world, monkeypatch):
    monkeypatch.setenv("KLONDIKE_SERVER", f"127.0.0.1:{one_world.node.port}")
    return f"http://127.0.0.1:{one_world.node.port}"


async def player_here(*flags):
    return json.loads(await klondike("profile", "--json", *flags))["player"]


async def test_linking_asks_first_and_keeps_the_player_of_the_same_name(one_world, site):
    await klondike("leaderboard", "--name", "Ada")
    before = await player_here()
    _, browser = await one_world.race("Ada")
    await one_world.win(browser)
    await one_world.jobs_done()
    code = (await browser.ask("link_code"))["link_code"]

    asked = await klondike("me", "link", code, status=1, answer="n")
    assert "Now:   Ada: games 0" in asked and "After: Ada: games 1, wins 1" in asked
    assert await player_here() == before
    assert "--name 'Ada (2)'" in await klondike("me", "link", code[:4].lower(), code[4:], answer="y")
    assert "Draw 1: best 1:00.0, unrated" in await klondike("profile")
    assert [each["name"] for each in (await browser.ask("devices"))["devices"]] == [None, "Terminal on Linux"]
    assert await player_here("--name", "Ada (2)") == before
    assert re.findall(r"games (\d)", await klondike("me", "list")) == ["1", "0"]
    assert "--yes needs --name" in await klondike("me", "delete", "--yes", status=1)


async def test_a_saved_key_file_names_its_own_server(one_world, site, tmp_path, monkeypatch):
    monkeypatch.delenv("KLONDIKE_SERVER")
    key = (await (await one_world.player("Zoë")).ask("recovery_key"))["key"]
    file = tmp_path / "key.txt"
    file.write_text(f"Recovery key for Zoë #1\r\n\r\n{key}\r\n\r\n{site}/recover#{key} \r\n\r\n", "utf-8-sig")
    assert "You are now Zoë." in await klondike("me", "link", file)
    assert "No such file" in await klondike("me", "link", tmp_path / "missing.txt", status=1)
    assert "already" in await klondike("me", "link", f"<{site}/recover#{key}>")
    assert "24 letters and digits" in await klondike("me", "link", key[:-1], "--server", site, status=1)


async def test_a_player_is_managed_from_key_to_deletion(one_world, site, tmp_path):
    await klondike("leaderboard", "--name", "Ada")
    assert "no player called Adda" in await klondike("me", "delete", "--name", "Adda", status=1)
    phone = await one_world.player(recovery_key=(await klondike("me", "key")).splitlines()[0])
    assert "Give --yes" in await klondike("me", "key", status=1)
    await phone.ask("rename", name="Countess")
    device = (await klondike("me", "devices")).splitlines()[1].split()[0]
    assert (await player_here("--name", "Countess"))["id"] == phone.id
    await klondike("me", "sign-out", device)
    await phone.event("signed_out")

    await klondike("me", "rename", "Lovelace")
    await klondike("me", "download", tmp_path / "mine.json")
    assert json.loads((tmp_path / "mine.json").read_text())["player"][0]["name"] == "Lovelace"
    assert "File exists" in await klondike("me", "download", tmp_path / "mine.json", status=1)
    assert "Deleted Lovelace." in await klondike("me", "delete", answer="yes")
    assert await one_world.node.services.players.read(phone.id) is None
    assert "has no player" in await klondike("profile", status=1)


@pytest.mark.parametrize("name", ["Ada [signed in]", "Ada \uff3bsigned in\uff3d"])
def test_no_name_passes_for_the_mark(name):
    assert name_of(Player(id="1", name="Ada", bot=False, signed_in=True)) == "Ada [signed in]"
    assert name_of(Player(id="2", name=name, bot=False)) == f'"{name}"'
