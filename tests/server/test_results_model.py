"""Games, strikes, releases, renames and deletions in any order, against a list of games."""

from dataclasses import dataclass
from random import Random

import pytest

from klondike_server.database import tables
from klondike_server.records import derived
from tests.support.world import deal

STEPS = 22


@dataclass(eq=False)
class Played:
    id: str
    player: str
    #: The room's code, or "daily".
    where: str
    time_ms: int | None
    held: bool
    struck: bool = False

    @property
    def counts(self):
        return not (self.held or self.struck)

    @property
    def merit(self):
        return self.struck, self.time_ms is None, self.time_ms


def placed(merits):
    return {who: 1 + sum(other < merit for other in merits.values()) for who, merit in merits.items()}


class Site:
    """It does each thing to the real site, and notes it in the model."""

    def __init__(self, world, random):
        self.world, self.random = world, random
        self.wires, self.names, self.games = {}, {}, []
        #: By id: the game and the ruling of each action that can be undone.
        self.rulings = {}

    async def arrive(self):
        wire = await self.world.player(name := f"Player {len(self.games)} {len(self.wires)}")
        self.wires[wire.id], self.names[wire.id] = wire, name

    async def _end(self, wire, where):
        if seconds := self.random.choice([None, 2, 60, 90]):
            game = await self.world.win(wire, seconds)
        else:
            game = await wire.play(["draw"])
            await wire.ask("resign")
        time_ms = game["time_ms"] if seconds else None
        self.games.append(Played(game["id"], wire.id, where, time_ms, bool(game.get("held"))))

    async def race(self):
        host, *guests = self.random.sample(list(self.wires.values()), self.random.randint(1, 3))
        code = (await host.ask("create_room", countdown_s=0, finish_grace_s=None))["code"]
        for guest in guests:
            await guest.ask("join", code=code)
        for wire in (host, *guests):
            wire.events.clear()
        await deal(host, *guests)
        for wire in (host, *guests):
            await self._end(wire, code)
        await host.event("race_ended")

    async def daily(self):
        wire = self.random.choice(list(self.wires.values()))
        if not any(game.where == "daily" for game in self.of(wire.id)):
            await wire.ask("join_daily")
            await wire.ask("start")
            await self._end(wire, "daily")

    def of(self, *player_ids):
        return [game for game in self.games if game.player in player_ids]

    async def _rule(self, name, games, field, value):
        if games:
            game = self.random.choice(games)
            action = await self.world.node.site.actions.take(None, name, game.id)
            setattr(game, field, value)
            self.rulings[action.id] = game, field, value

    async def strike(self):
        await self._rule("strike", [game for game in self.of(*self.wires) if not game.struck], "struck", True)

    async def release(self):
        await self._rule("release", [game for game in self.of(*self.wires) if game.held], "held", False)

    async def undo(self):
        if possible := [each for each, (game, _, _) in self.rulings.items() if game.player in self.wires]:
            game, field, value = self.rulings.pop(action_id := self.random.choice(possible))
            await self.world.node.site.actions.undo(None, action_id)
            setattr(game, field, not value)

    async def rename(self):
        player_id = self.random.choice(list(self.wires))
        self.names[player_id] += "x"
        await self.wires[player_id].ask("rename", name=self.names[player_id])

    async def delete(self):
        player_id = self.random.choice(list(self.wires))
        await self.wires.pop(player_id).ask("delete_player")
        self.names[player_id] = "Former player"
        await self.arrive()

    async def check(self):
        await self.world.jobs_done()
        await self._check_boards()
        await self._check_races()
        await self._check_players()
        await self.world.node.services.database.write(_check_that_a_rebuild_changes_nothing)

    async def _ask(self, kind, **fields):
        return await next(iter(self.wires.values())).ask(kind, **fields)

    def _shown(self, rows):
        assert all(row["player"]["name"] == self.names[row["player"]["id"]] for row in rows)
        return {row["player"]["id"]: row["place"] for row in rows}

    async def _check_boards(self):
        counting = sorted((game for game in self.of(*self.wires) if game.counts), key=lambda game: game.merit)
        wins = [game for game in counting if game.time_ms and game.where != "daily"]
        dailies = [game for game in counting if game.where == "daily"]
        for board, games in (("fastest", wins), ("fastest_week", wins), ("daily", dailies)):
            due = placed({game.player: game.merit for game in reversed(games)})
            page = await self._ask("leaderboard", board=board)
            assert (self._shown(page["entries"]), page["total"]) == (due, len(due)), board

    async def _check_races(self):
        for code in {game.where for game in self.of(*self.wires)} - {"daily"}:
            due = placed({game.player: game.merit for game in self.games if game.where == code})
            assert self._shown((await self._ask("race", code=code, race=1))["standings"]) == due

    async def _check_players(self):
        board = (await self._ask("leaderboard", board="rating"))["entries"]
        assert self._shown(board) == placed({row["player"]["id"]: -row["rating"] for row in board})
        ratings = {row["player"]["id"]: row["rating"] for row in board}
        assert ratings.keys() <= self.wires.keys()
        for player_id, wire in self.wires.items():
            own, profile, history = self.of(player_id), await wire.ask("profile"), await wire.ask("history")
            wins = [game for game in own if game.time_ms and not game.struck]
            has_streak = any(game.counts and game.where == "daily" for game in wins)
            assert (profile["games"], profile["wins"], profile["streak"]) == (len(own), len(wins), has_streak)
            assert history["total"] == len(own)
            assert {row["game"]: (row["ranked"], row["held"]) for row in history["games"]} == {
                game.id: (game.counts, game.held) for game in own
            }
            changes = {row["game"]: row["rating_change"] or 0 for row in history["games"]}
            assert all(changes[game.id] <= 0 for game in own if not game.counts)
            assert profile["draws"][0]["rating"] == ratings.get(player_id)
            assert ratings.get(player_id, 1000) == pytest.approx(1000 + sum(changes.values()), abs=len(own))


def _check_that_a_rebuild_changes_nothing(db):
    def derived_rows():
        sizes = [(row.name, row.size) for row in db.execute(tables.boards.select())]
        found = [db.execute(each.select()).all() for each in (tables.results, tables.ratings, tables.entries)]
        return [sorted(map(repr, rows)) for rows in (*found, sizes)]

    before = derived_rows()
    for race in db.execute(tables.races.select()).all():
        derived.place_race(db, race.id)
    for player in db.execute(tables.players.select()).all():
        derived.rebuild_player(db, player.id)
    assert derived_rows() == before


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 6))])
async def test_every_view_follows_the_results_in_whatever_order_they_change(world, seed):
    site = Site(world, Random(seed))
    for _ in range(4):
        await site.arrive()
    kinds = [site.race, site.daily, site.strike, site.release, site.undo, site.rename, site.delete]
    later = [*kinds, *site.random.choices(kinds, k=STEPS - len(kinds))]
    for step in [site.race, site.race, *site.random.sample(later, len(later))]:
        await step()
        await site.check()
    assert any(game.struck for game in site.games) or site.rulings
