import asyncio
import subprocess

from klondike_server.app.settings import Settings
from tests.support.commands import attempt
from tests.support.deals import DATA
from tests.support.processes import KLONDIKE
from tests.support.world import rows


async def test_everything_moves_from_sqlite_to_redis_and_back(make_world, tmp_path, redis_url):
    world = await make_world(data_dir=tmp_path / "first")
    code, ada, bob = await world.race("Ada", "Bob")
    await world.win(ada)
    game = await bob.play(["draw"])
    await ada.ask("chat", text="héllo")
    await ada.ask("join_daily")
    daily = await ada.ask("join_daily")

    file = tmp_path / "backup.jsonl"
    for source, target in [
        (["--data-dir", tmp_path / "first"], ["--redis", redis_url]),
        (["--redis", redis_url], ["--data-dir", tmp_path / "last"]),
    ]:
        assert (await attempt("export", file, *source))[0] == 0
        assert (await attempt("import", file, *target))[0] == 0

    moved = await make_world(data_dir=tmp_path / "last")
    moved.clock.set(world.clock.now())
    bob = await moved.again(bob)
    snapshot = await bob.ask("join", code=code)
    assert (snapshot["game"]["board"], snapshot["chat"][0]["text"]) == (game["board"], "héllo")
    await bob.play(["draw"])
    moved.clock.advance(300)
    await bob.event("race_ended")
    await moved.jobs_done()
    assert rows(await bob.ask("leaderboard", board="rating")) == [("Ada",), ("Bob",)]
    assert (await bob.ask("join_daily"))["room"] == daily["room"]


async def test_a_bad_file_or_a_used_target_changes_nothing(make_world, tmp_path, redis_url):
    world = await make_world(data_dir=tmp_path / "data")
    await world.race("Ada")
    file = tmp_path / "backup.jsonl"
    await attempt("export", file, "--data-dir", tmp_path / "data")
    whole = file.read_bytes()
    database = tmp_path / "data/klondike.sqlite3"
    assert "left alone" in (await attempt("export", database, "--data-dir", tmp_path / "data"))[1]
    for content, cause in [
        (whole[:-150], "truncated"),
        (whole[: whole.rindex(b'{"end"')], "truncated"),
        (whole.replace(b"Ada", b"Eve"), "was changed"),
        (b"", "not a file that"),
    ]:
        file.write_bytes(content)
        status, message = await attempt("import", file, "--data-dir", tmp_path / "new")
        assert (status, cause in message, (tmp_path / "new").exists()) == (1, True, False), message

    file.write_bytes(whole.decode().replace("\n", "\r\n").encode("utf-16"))
    assert (await attempt("import", file, "--redis", redis_url))[0] == 0
    store = Settings(redis=redis_url).store()
    await store.open()
    before = {info.key async for info in store.scan()}
    status, message = await attempt("import", file, "--redis", redis_url)
    assert (status, "already holds data" in message) == (1, True)
    assert {info.key async for info in store.scan()} == before
    await store.close()


async def test_data_in_format_1_opens_whole(make_world, tmp_path):
    """The file was exported from a real store. It stays as it is, and later formats must migrate it."""
    assert (await attempt("import", DATA / "format-1.jsonl", "--data-dir", tmp_path))[0] == 0
    world = await make_world(data_dir=tmp_path)
    world.clock.advance(600)
    ada = await world.player(token=(DATA / "format-1.token").read_text().strip())
    profile = await ada.ask("profile")
    assert (profile["games"], profile["wins"], profile["streak"], profile["draws"][0]["races"]) == (
        2,
        2,
        1,
        1,
    )
    assert rows(await ada.ask("leaderboard", board="fastest"), "time_ms") == [("Ada", 60_000)]
    assert (await ada.ask("replay", game=profile["draws"][0]["best_game"]))["result"]["status"] == "won"
    (left,) = ada.welcome["games"]
    assert rows(await ada.ask("join", code=left["code"]))[-1] == ("Ada",)
    assert (await ada.play(["draw"]))["seq"] == 2


async def test_a_backup_goes_through_pipes(make_world, tmp_path):
    world = await make_world(data_dir=tmp_path / "first")
    ada = await world.player("Ada")

    def run(*words, **streams):
        return asyncio.to_thread(
            subprocess.run, [*KLONDIKE, *words], capture_output=True, check=True, **streams
        )

    exported = await run("export", "-", "--data-dir", tmp_path / "first")
    assert b"Exported" in exported.stderr
    await run("import", "-", "--data-dir", tmp_path / "last", input=exported.stdout)
    moved = await make_world(data_dir=tmp_path / "last")
    assert (await moved.again(ada)).id == ada.id
