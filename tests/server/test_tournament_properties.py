"""Tournaments under random entries, sanctions, rulings and restarts."""

from random import Random

import pytest
import sqlalchemy as sa

from klondike_server.database.tables import results
from tests.support.clubs import found_club, page_when, schedule

NAMES = "Ada", "Bob", "Cy", "Di"


class Trial:
    async def begin(self, world, seed):
        self.world, self.random = world, Random(seed)
        self.club, self.olga, *members = await found_club(world, "Olga", *NAMES, open=True)
        self.wires = {each.id: each for each in members}
        self.bans, self.out_of_club, self.disqualified = {}, set(), set()
        self.drop = self.random.randrange(2)
        self.cup = await schedule(world, self.olga, *members, club=self.club, deals=4, drop_worst=self.drop)
        return self

    async def attempt(self, wire, kind, **fields):
        """A step may be refused: what counts is that the tournament stays right."""
        return (await wire.attempt(kind, **fields))["type"] != "error"

    async def page(self):
        return await self.olga.ask("tournament", tournament=self.cup)

    async def rows(self):
        query = (
            sa.select(results)
            .where(results.c.code == self.cup)
            .order_by(results.c.heat, results.c.starts_at, results.c.number)
        )
        return await self.world.node.services.database.read(lambda db: db.execute(query).all())

    def may_play(self, player):
        return player not in {*self.bans, *self.out_of_club, *self.disqualified}

    async def play(self, player):
        wire = self.wires[player]
        if player not in self.bans and await self.attempt(wire, "join_tournament", tournament=self.cup):
            assert self.may_play(player)
            await self.attempt(wire, "move", move="draw")
            if self.random.random() < 0.5:
                await self.attempt(wire, "resign")

    async def win(self, player):
        await self.play(player)
        visitors = (
            each for each in self.world.node.services.directory if each.player.id == player and each.game
        )
        if (visitor := next(visitors, None)) and await self.attempt(self.wires[player], "move", move="undo"):
            has_time = self.world.clock.now() < visitor.game.starts_at + 500_000
            if visitor.game.progress.seq == 2 and has_time:
                await self.world.win(
                    self.wires[player], after_s=self.random.choice([1, 70, 90])
                )  # 1 s is held

    async def withdraw(self, player):
        if player not in self.bans:
            await self.attempt(self.wires[player], "leave")

    async def ban(self, player):
        actions = self.world.node.site.actions
        if action := self.bans.pop(player, None):
            await actions.undo(None, action.id)
            self.wires[player] = await self.world.again(self.wires[player])
        else:
            self.bans[player] = await actions.take(None, "ban", player, for_s=10**6)

    async def remove(self, player):
        if player not in self.out_of_club:
            await self.olga.ask("set_role", club=self.club, player=player, role="removed")
            self.out_of_club.add(player)
        elif player not in self.bans:
            await self.wires[player].ask("join_club", club=self.club)
            self.out_of_club.remove(player)

    async def disqualify(self, player):
        is_in = player not in self.disqualified
        if await self.attempt(
            self.olga, "disqualify", tournament=self.cup, player=player, disqualified=is_in
        ):
            self.disqualified ^= {player}

    async def moderate(self, _):
        if rows := await self.rows():
            row = self.random.choice(rows)
            await self.world.rule_on(row.game, **{"held": None} if row.held else {"struck": not row.struck})

    async def rule(self, _):
        action = self.random.choice(["start", "start", "pause", "resume", "void", "restore"] * 3 + ["end"])
        deal = self.random.randint(1, 3) if action in ("void", "restore") else None
        await self.attempt(self.olga, "run_tournament", tournament=self.cup, action=action, deal=deal)

    async def wait(self, _):
        self.world.clock.advance(self.random.choice([10, 30, 130]))

    async def restart(self, _):
        await self.world.restart()
        self.olga = await self.world.again(self.olga)
        for player in self.wires.keys() - self.bans:
            self.wires[player] = await self.world.again(self.wires[player])

    async def check(self):
        await self.world.jobs_done()
        page, rows = await self.page(), await self.rows()
        timetable = page["tournament"]["timetable"]
        voids = {number for number, each in enumerate(timetable, 1) if each["void"]}
        counting = [
            row
            for row in rows
            if row.seq
            and not (row.struck or row.held or row.heat in voids or row.player in self.disqualified)
        ]
        gains = {}
        for row in counting:
            not_ahead = sum(other.heat == row.heat and other.sort_key >= row.sort_key for other in counting)
            gains.setdefault(row.player, []).append(not_ahead)
        best = max(4 - len(voids) - self.drop, 1)
        expected = {player: sum(sorted(each)[-best:]) for player, each in gains.items()}
        assert {row["player"]["id"]: row["points"] for row in page["standings"] if row["points"]} == expected
        if page["tournament"]["phase"] != "finished":
            site = self.world.node.site
            assert all(map(self.may_play, await site.tournaments.roster.ids(self.cup)))
            playing = [player for player in self.wires if await site.tournaments.results.open_games(player)]
            assert all(map(self.may_play, playing))


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(each, marks=pytest.mark.slow) for each in range(2, 8))]
)
async def test_nothing_waits_for_one_who_cannot_play_and_the_table_is_that_of_the_results(one_world, seed):
    trial = await Trial().begin(one_world, seed)
    steps = ["play"] * 6 + ["wait"] * 4 + ["rule", "win", "moderate"] * 2
    steps += ["withdraw", "ban", "remove", "disqualify", "restart"]
    for _ in range(50):
        await getattr(trial, trial.random.choice(steps))(trial.random.choice(list(trial.wires)))
        await trial.check()
    one_world.clock.advance(8 * 86_400)
    await page_when(trial.olga, trial.cup, lambda page: page["tournament"]["phase"] == "finished")
    await trial.check()
    assert await trial.rows()
