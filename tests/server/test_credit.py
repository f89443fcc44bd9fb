"""Credit for distance. The clock moves only when told, so every round trip is exact."""

import json
from random import Random

import pytest
from websockets.frames import Frame, Opcode

from klondike_cli import replays
from klondike_cli.failure import CommandError
from klondike_engine import Game
from klondike_engine.sight import Sight
from tests.support.clubs import open_deal, page_when, points, schedule
from tests.support.world import KNOWN_DEAL, rows


@pytest.fixture
async def world(make_world, redis_url):
    return await make_world(redis=redis_url, credit_cap_ms=300)


class Far:
    """A player whose pongs, and so whose sight of a new card, take a round trip."""

    def __init__(self, world, wire, round_trip_ms, waits_ms=None):
        self.world, self.wire, self.round_trip_ms = world, wire, round_trip_ms
        self.waits_ms = round_trip_ms if waits_ms is None else waits_ms
        self.waits, self._pongs = 0, []
        protocol = wire.websocket.protocol
        self._send_frame = send = protocol.send_frame
        protocol.send_frame = lambda frame: (
            self._pongs.append(frame) if frame.opcode is Opcode.PONG else send(frame)
        )

    async def prepare(self):
        game, _ = await self.world.node.services.games.live(self.wire.game["id"])
        self.line, self._game = (
            await self.world.winning_line(self.wire),
            Game(game.deal.seed, game.deal.rules),
        )
        self._sight = Sight(self._game.position)
        return self

    async def move(self, move, thought_ms):
        self.world.clock.advance(thought_ms / 1000)
        game = (await self.wire.ask("move", move=move))["game"]
        self._game.play(move)
        self.shown = self._sight.look(self._game.position)
        if self.shown:
            self.waits += 1
            self.world.clock.advance((self.round_trip_ms if self._pongs else self.waits_ms) / 1000)
            while self._pongs:
                self._send_frame(Frame(Opcode.PONG, self._pongs.pop().data))
                await self.wire.ask("ping")
        return game

    async def play(self, thinking, moves=None):
        random = Random(0)
        for move in self.line if moves is None else moves:
            game = await self.move(move, thinking(random))
        return game


def like_a_person(random):
    return random.randrange(300, 1200)


async def alone(world, round_trip_ms, **options):
    _, ada = await world.race("Ada", **KNOWN_DEAL)
    return await Far(world, ada, round_trip_ms, **options).prepare()


async def test_the_same_play_takes_the_same_time_at_any_distance_within_the_cap(world):
    games = []
    for round_trip_ms in (0, 100, 300, 450):
        games.append(await (ada := await alone(world, round_trip_ms)).play(like_a_person))
    near_ms = games[0]["time_ms"]
    assert [(game["time_ms"], game["credit_ms"], game["held"]) for game in games] == [
        (near_ms, 0, False),
        (near_ms, 100 * ada.waits, False),
        (near_ms, 300 * ada.waits, False),
        (near_ms + 150 * ada.waits, 300 * ada.waits, False),
    ]


async def test_an_operator_can_lower_the_cap(make_world, redis_url):
    ada = await alone(await make_world(redis=redis_url, credit_cap_ms=40), 200)
    assert (await ada.play(like_a_person))["credit_ms"] == 40 * ada.waits


async def test_a_card_that_was_seen_before_earns_nothing_even_after_a_rejoin(world):
    code, wire = await world.race("Ada", **KNOWN_DEAL)
    ada = await Far(world, wire, 200).prepare()
    assert (await ada.play(like_a_person, ["draw", "undo", "draw", "undo"]))["credit_ms"] == 200
    await wire.ask("join", code=code)
    assert (await ada.play(like_a_person, ["draw", "restart", "draw", "draw"]))["credit_ms"] == 200
    assert (await ada.play(like_a_person, ["draw"]))["credit_ms"] == 400


async def test_a_move_that_did_not_wait_earns_nothing(world):
    ada = await alone(world, 300, waits_ms=0)
    before = await ada.play(lambda _: 0, ["draw"] * 5)
    assert (await ada.play(lambda _: 100, ["draw"] * 5))["credit_ms"] == before["credit_ms"] == 1200


async def test_naming_a_new_card_too_soon_takes_the_credit_back(world):
    cheat, proofs = await alone(world, 300, waits_ms=0), 0
    cheat.shown = ()
    for number, move in enumerate(cheat.line):
        is_quick = number > 40 and move[:2] in cheat.shown and not proofs
        before = cheat.wire.game["credit_ms"]
        cheat.wire.game = await cheat.move(move, 20 if is_quick else 400 + number % 7 * 90)
        proofs += cheat.wire.game["credit_ms"] < before
    assert proofs == 1 and cheat.wire.game["credit_ms"] <= 20 * cheat.waits
    replay = await cheat.wire.ask("replay", game=cheat.wire.game["id"])
    assert replays.verify(replays.SavedReplay.model_validate_json(json.dumps(replay))).startswith("Valid")


async def test_distance_hides_no_machine(world):
    assert (await (await alone(world, 300)).play(lambda random: random.randrange(5)))["held"]


async def test_verify_checks_the_credit(world):
    ada = await alone(world, 150)
    game = await ada.play(like_a_person)
    await world.jobs_done()
    replay = await ada.wire.ask("replay", game=game["id"])

    def verify(edit):
        edit(copy := json.loads(json.dumps(replay)))
        return replays.verify(replays.SavedReplay.model_validate_json(json.dumps(copy)))

    assert f"{game['credit_ms'] / 1000:.1f} s of credit" in verify(lambda _: None)
    credited = next(index for index, move in enumerate(replay["moves"]) if move.get("credit_ms"))
    for cause, edit in (
        ("showed no new card", lambda copy: copy["moves"][0].update(credit_ms=1)),
        ("from 0 to 300", lambda copy: copy["moves"][credited].update(credit_ms=301)),
        ("the result's credit_ms", lambda copy: copy["result"].update(credit_ms=0)),
    ):
        with pytest.raises(CommandError, match=cause):
            verify(edit)


async def test_a_race_waits_for_one_who_can_still_win_on_credit(world):
    _, near, wire, idle = await world.race("Near", "Far", "Idle", finish_grace_s=1, **KNOWN_DEAL)
    far = await Far(world, wire, 300).prepare()
    credit_ms = (await far.play(like_a_person, far.line[:-1]))["credit_ms"]
    await near.play(far.line)
    await near.event("room", lambda event: event["room"]["ends_at"] == world.clock.now() + 1000)
    world.clock.advance(credit_ms / 2000)
    await idle.event("room", lambda event: event["game"] and event["game"]["status"] == "timed_out")
    await far.move(far.line[-1], 0)
    assert rows(await near.event("race_ended"), "place")[:2] == [("Far", 1), ("Near", 2)]


@pytest.mark.parametrize("wins", [True, False])
async def test_a_tournaments_deal_waits_and_stays_secret_for_as_long(world, wins):
    wire, near = await world.player("Far"), await world.player("Near")
    cup = await schedule(world, wire, wire, near, time_limit_s=300)
    await open_deal(world, cup, 1, wire, near)
    await near.play(["draw"])
    far = await Far(world, wire, 300).prepare()
    await far.play(like_a_person, far.line[:-1])
    world.clock.set(near.game["ends_at"] + 1000)
    await page_when(near, cup, lambda page: any(any(row["results"]) for row in page["standings"]))
    assert await near.refusal("replay", game=near.game["id"]) == "wrong_phase"
    await far.move(far.line[-1], 0) if wins else world.clock.advance(15)
    final = await page_when(near, cup, lambda page: page["tournament"]["phase"] == "finished")
    assert points(final) == [("Far", 1, 2), ("Near", 2, 1)]
    await near.ask("replay", game=wire.game["id"])
