"""The tokens of this user's players, in a file that only they can read."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock
from platformdirs import user_config_path

from klondike_cli.failure import CommandError


class Identities:
    """One server's players, by name. Two people at one computer are two names."""

    def __init__(self, server: str) -> None:
        self._server = server
        self._path = user_config_path("klondike-race", appauthor=False) / "identities.json"

    def find(self, name: str | None, *, bot: bool = False) -> tuple[str | None, str | None]:
        """Return a name and its token. With no name, that is whoever played here last."""
        players = self._read().get(self._section(bot), {})
        name = name or next(reversed(players), None)
        return name, players.get(name or "")

    def players(self) -> dict[str, str]:
        """Return each person's token, by the name that they were last used under."""
        stored = self._read().get(self._section(bot=False), {})
        last = {_player_of(token): name for name, token in stored.items()}
        return {name: token for name, token in stored.items() if name in last.values()}

    def name_of(self, player_id: str, *, bot: bool = False) -> str | None:
        players = self._read().get(self._section(bot), {})
        return next((name for name in reversed(players) if _player_of(players[name]) == player_id), None)

    def remember(self, name: str, token: str, *, bot: bool = False) -> None:
        """Make a name the last used. If it was another player's, they move to a name of their own."""
        with self._editing(bot) as players:
            former = players.pop(name, token)
            if _player_of(former) != _player_of(token) and former not in players.values():
                aside = next(each for number in count(2) if (each := f"{name} ({number})") not in players)
                players[aside] = former
            players.update(
                {each: token for each in players if _player_of(players[each]) == _player_of(token)}
            )
            players[name] = token

    def forget(self, token: str) -> None:
        with self._editing(bot=False) as players:
            for name in [name for name in players if players[name] == token]:
                del players[name]

    @contextmanager
    def _editing(self, bot: bool) -> Iterator[dict[str, str]]:
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self._path.with_suffix(".lock")):
                servers = self._read()
                yield servers.setdefault(self._section(bot), {})
                self._write(servers)
        except OSError as error:
            raise CommandError(f"Cannot save your identity in {self._path}: {error.strerror}.") from None

    def _section(self, bot: bool) -> str:
        return f"bots at {self._server}" if bot else self._server

    def _read(self) -> dict[str, dict[str, str]]:
        try:
            servers: dict[str, dict[str, str]] = json.loads(self._path.read_bytes())
            if not all(isinstance(token, str) for players in servers.values() for token in players.values()):
                raise ValueError("a token is not text")
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, AttributeError) as error:
            raise CommandError(f"Cannot read {self._path} ({error}). Mend it, or move it away.") from None
        return servers

    def _write(self, servers: dict[str, dict[str, str]]) -> None:
        handle, temporary = tempfile.mkstemp(dir=self._path.parent)  # made readable by its owner alone
        with os.fdopen(handle, "w") as file:
            json.dump(servers, file, indent=2)
        Path(temporary).replace(self._path)


def _player_of(token: str) -> str:
    return token.partition(".")[0]
