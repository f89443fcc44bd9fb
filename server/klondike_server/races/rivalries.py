"""Each player's record against those whom they have raced."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from klondike_server.games.stored import StoredGame
from klondike_server.players.player import StoredPlayer
from klondike_server.races import keys
from klondike_server.races.limits import RIVALS_REMEMBERED
from klondike_server.races.outcome import Meeting, Outcome
from klondike_server.runtime import documents
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.wiring.feature import DataItems
from klondike_server.wiring.services import Services


@dataclass
class Tallies:
    #: By rival, the last met last.
    against: dict[str, dict[Meeting, int]] = field(default_factory=dict)
    #: By a game of the player's own: which games of its race the tallies take as struck, if any.
    struck: dict[str, list[str]] = field(default_factory=dict)

    def add(self, meetings: dict[str, Meeting]) -> None:
        for rival_id, meeting in meetings.items():
            self.against[rival_id] = tally = self.against.pop(rival_id, {})
            tally[meeting] = tally.get(meeting, 0) + 1
        self.against = dict(list(self.against.items())[-RIVALS_REMEMBERED:])

    def revise(self, game_id: str, outcome: Outcome) -> None:
        before = outcome.meetings(game_id, self.struck.pop(game_id, []))
        for rival_id, meeting in outcome.meetings(game_id, outcome.struck).items():
            # A strike may come before the race is counted, so a tally can be below zero for a moment.
            tally = self.against.setdefault(rival_id, {})
            tally[before[rival_id]] = tally.get(before[rival_id], 0) - 1
            tally[meeting] = tally.get(meeting, 0) + 1
        if outcome.struck:
            self.struck[game_id] = outcome.struck


class Rivalries:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._players = services.players

    async def of(self, player_id: str) -> Tallies:
        return await documents.read(self._store, Tallies, keys.rivalries(player_id)) or Tallies()

    async def count(self, game: StoredGame) -> None:
        outcome = game.outcome and await documents.read(self._store, Outcome, keys.outcome(game.outcome))
        if outcome and (meetings := outcome.meetings(game.id, [])):

            def edit(tallies: Tallies) -> None:
                tallies.add(meetings)
                tallies.revise(game.id, outcome)

            await self._change(game.player.id, edit, once=f"{game.id}:rivals")

    async def revise(self, outcome: Outcome) -> None:
        for each in outcome.finishers:
            if each.has_played:
                await self._change(each.player_id, partial(Tallies.revise, game_id=each.key, outcome=outcome))

    async def _change(self, player_id: str, edit: Callable[[Tallies], None], once: str | None = None) -> None:
        async def change(stored: StoredPlayer) -> list[Op]:
            key, stored.kept = keys.rivalries(player_id), True
            document = await self._store.get(key)
            tallies = documents.decode(Tallies, document) if document else Tallies()
            edit(tallies)
            return [ops.expect(key, document), ops.put(key, documents.encode(tallies))]

        await self._players.change(player_id, change, once=once)

    async def data_of(self, player_id: str, after: str) -> DataItems:
        for rival_id, tally in sorted((await self.of(player_id)).against.items()):
            if rival_id > after:
                yield rival_id, {"rival": rival_id, "record": tally}

    async def forget(self, player_id: str) -> None:
        await self._store.commit([ops.delete(keys.rivalries(player_id))])
