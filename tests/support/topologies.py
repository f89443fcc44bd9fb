"""Redis under Sentinel, and as a Cluster: real servers on loopback."""

import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import redis
import trustme

from tests.support.processes import REDIS_SERVER, Process, RedisServer, free_port, wait_for

PASSWORD = "hunter2"


class Security:
    """A password on every server and, if asked for, TLS in place of plain TCP."""

    def __init__(self, folder: Path, *, tls: bool) -> None:
        self.tls = tls
        self.scheme, self.query = "redis", ""
        self.options = ["--requirepass", PASSWORD, "--masterauth", PASSWORD]
        self._client: dict[str, Any] = {"password": PASSWORD, "retry": None, "socket_timeout": 2}
        self.cli = ["-a", PASSWORD, "--no-auth-warning"]
        if tls:
            authority, both = trustme.CA(), str(folder / "server.pem")
            authority.cert_pem.write_to_path(ca := str(folder / "ca.pem"))
            authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(both)
            self.scheme, self.query = "rediss", f"ssl_ca_certs={ca}"
            self.options += ["--tls-cert-file", both, "--tls-key-file", both, "--tls-ca-cert-file", ca]
            self.options += ["--tls-auth-clients", "no", "--tls-replication", "yes", "--tls-cluster", "yes"]
            self._client |= {"ssl": True, "ssl_ca_certs": ca}
            self.cli += ["--tls", "--cacert", ca]

    def ask(self, port: int, *command: str) -> Any:
        """Return a server's answer, or None if it gives none."""
        with suppress(redis.RedisError), redis.Redis("127.0.0.1", port, protocol=2, **self._client) as client:
            return client.execute_command(*command)  # type: ignore[no-untyped-call]
        return None

    def server(self, folder: Path, *options: str) -> RedisServer:
        return RedisServer(folder, *self.options, "--repl-diskless-sync-delay", "0", *options, tls=self.tls)

    def is_in_sync(self, server: RedisServer) -> bool:
        info = self.ask(server.port, "INFO", "replication") or {}
        return info.get("master_link_status") == "up"


class Sentinels:
    def __init__(self, security: Security, servers: list[RedisServer], port: int) -> None:
        self.security = security
        self.servers = servers
        self._port = port
        login, query = f":{PASSWORD}@", f"sentinel_password={PASSWORD}&{security.query}"
        # The first Sentinel named is never there, as one may not be in earnest.
        self.url = f"{security.scheme}+sentinel://{login}127.0.0.1:1,127.0.0.1:{port}/games?{query}"

    def primary(self) -> RedisServer:
        _, port = self.security.ask(self._port, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", "games")
        return next(server for server in self.servers if server.port == int(port))

    def wait_until_whole(self) -> None:
        def is_whole() -> bool:
            known = self.security.ask(self._port, "SENTINEL", "REPLICAS", "games") or []
            ready = [each for each in known if b"ok" in each and b"slave" in each]
            replicas = [server for server in self.servers if server is not self.primary()]
            return len(ready) == len(replicas) and all(map(self.security.is_in_sync, replicas))

        wait_for(is_whole, "the replicas", 90)

    def fail_over(self) -> RedisServer:
        """Kill the primary, wait for a replica to take its place, and return the dead one."""
        old = self.primary()
        old.kill()
        wait_for(lambda: self.primary() is not old, "the failover", 90)
        return old

    def hand_over(self) -> None:
        """Promote a replica while the primary lives, which then answers writes with READONLY."""
        old = self.primary()
        wait_for(lambda: self.security.ask(self._port, "SENTINEL", "FAILOVER", "games"), "Sentinel's consent")
        wait_for(lambda: self.primary() is not old, "the failover", 90)
        self.security.ask(old.port, "REPLICAOF", "127.0.0.1", str(self.primary().port))


@contextmanager
def sentinels(folder: Path, security: Security, *options: str) -> Iterator[Sentinels]:
    with ExitStack() as stack:
        primary = stack.enter_context(security.server(folder, *options))
        following = ("--replicaof", "127.0.0.1", str(primary.port))
        replicas = [stack.enter_context(security.server(folder, *options, *following)) for _ in range(2)]
        wait_for(lambda: all(map(security.is_in_sync, replicas)), "the replicas")
        port, config = free_port(), folder / "sentinel.conf"
        settings = [f"monitor games 127.0.0.1 {primary.port} 1", f"auth-pass games {PASSWORD}"]
        settings += ["down-after-milliseconds games 2000", "failover-timeout games 5000"]
        config.write_text("".join(f"sentinel {setting}\n" for setting in settings))
        listen = ["--port", "0", "--tls-port", str(port)] if security.tls else ["--port", str(port)]
        command = [REDIS_SERVER, str(config), "--sentinel", "--bind", "127.0.0.1", *listen, *security.options]
        stack.enter_context(Process(command, folder / "sentinel.log", port))
        group = Sentinels(security, [primary, *replicas], port)
        group.wait_until_whole()
        yield group


@contextmanager
def cluster(folder: Path, security: Security) -> Iterator[list[RedisServer]]:
    """Three shards, each with a replica."""
    with ExitStack() as stack:
        options = (
            "--cluster-enabled",
            "yes",
            "--cluster-node-timeout",
            "2000",
            "--repl-ping-replica-period",
            "1",
        )
        servers = [
            stack.enter_context(security.server(folder, *options, "--cluster-port", str(free_port())))
            for _ in range(6)
        ]
        addresses = [f"127.0.0.1:{server.port}" for server in servers]
        create = ["--cluster", "create", *addresses, "--cluster-replicas", "1", "--cluster-yes"]
        subprocess.run(["redis-cli", *security.cli, *create], check=True, capture_output=True)

        def is_whole(server: RedisServer) -> bool:
            shards = security.ask(server.port, "CLUSTER", "SLOTS") or []
            return [len(shard) for shard in shards] == [4] * 3 and b"state:ok" in security.ask(
                server.port, "CLUSTER", "INFO"
            )

        wait_for(
            lambda: all(map(is_whole, servers)) and sum(map(security.is_in_sync, servers)) == 3, "the cluster"
        )
        yield servers
