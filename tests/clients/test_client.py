import re

import pytest

from klondike_client import Client, DisconnectedError, RefusedError, channel
from tests.support.processes import free_port
from tests.support.proxy import Proxy


async def test_a_move_whose_answer_is_lost_is_made_once(one_world):
    async with Proxy(lambda: one_world.node.port) as proxy, Client(f"127.0.0.1:{proxy.port}") as client:
        await client.create_room(countdown_s=0)
        await client.start()
        proxy.cuts = 1
        assert (await client.move("draw")).game.seq == 1
        proxy.cuts = 1
        with pytest.raises(DisconnectedError):  # with no seq, it is not safe to repeat
            await client.request("move", move="draw")
        await client.wait_until(lambda: client.connected and client.game.seq > 1)
        assert (await client.move("draw")).game.seq == 3


async def test_a_client_follows_a_rename_and_stops_when_it_is_signed_out(one_world):
    async with Client(f"127.0.0.1:{one_world.node.port}") as client:
        phone = await one_world.player(token=client.token)
        await phone.ask("rename", name="Countess")
        await client.wait_until(lambda: client.player.name == "Countess")
        await phone.ask("delete_player")
        with pytest.raises(RefusedError, match="This player was deleted"):
            await client.wait_until(lambda: False)


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks4", "socks"])
async def test_a_socks_proxy_in_the_environment_is_used_or_named(monkeypatch, scheme):
    for variable in ("no_proxy", "NO_PROXY", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("https_proxy", f"{scheme}://127.0.0.1:{free_port()}")
    monkeypatch.setattr(channel, "_LOOPBACK", re.compile("nothing"))  # loopback is otherwise never proxied
    with pytest.raises(DisconnectedError, match=r"Cannot reach a server.*(?i:proxy)"):
        async with Client("127.0.0.1:1"):
            pass
