import json
import re
from random import Random

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from klondike_engine import Game, MalformedMoveError, Move
from klondike_engine.cards import CARDS
from klondike_protocol.parsing import BadFrameError, parse_request
from klondike_protocol.schemas import REQUEST_MODELS
from klondike_server.games import keys as game_keys
from klondike_server.games.log import LoggedMove
from klondike_server.games.stored import StoredGame
from klondike_server.runtime import documents
from tests.support.deals import hidden_cards
from tests.support.http import get

FIELDS = sorted({name for model in REQUEST_MODELS.values() for name in model.model_fields} - {"type"})
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=50),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS), inner, max_size=3),
    max_leaves=5,
)
near_requests = st.builds(
    lambda kind, fields: json.dumps({"type": kind, **fields}).encode(),
    st.sampled_from(list(REQUEST_MODELS)),
    st.dictionaries(st.sampled_from(FIELDS), any_json, max_size=2),
)


@settings(max_examples=1000)
@given(st.binary(max_size=60) | near_requests)
def test_any_frame_is_a_request_or_an_error_that_can_be_sent(frame):
    try:
        echoed = [parse_request(frame).id]
    except BadFrameError as error:
        echoed = [str(error), error.request_id]
    assert len(orjson.dumps(echoed)) < 1000


@settings(max_examples=500)
@given(st.text(max_size=12) | st.text("10AaTtKkHhSsf37 \tdrawundo", max_size=7))
def test_any_text_is_a_move_or_malformed(text):
    try:
        move = Move.parse(text)
    except MalformedMoveError:
        return
    assert Move.parse(str(move)) is move


def random_request(random, player, world_so_far):
    codes, players, games = world_so_far
    legal = next((json.loads(f)["game"]["legal"] for f in reversed(player.frames) if '"legal"' in f), None)
    choices = {
        "create_room": {
            "countdown_s": random.choice([0, 0, 1]),
            "time_limit_s": 60,
            "finish_grace_s": 5,
            "series": 2,
        },
        "join": {"code": random.choice(codes[-3:]), "spectate": random.random() < 0.15},
        "configure": {"rules": {"draw": random.choice([1, 3])}, "hints": random.random() < 0.5},
        "move": {
            "move": random.choice(
                [*(legal or []) * 3, "draw", "undo", "restart", "finish", random.choice(CARDS)]
            )
        },
        "chat": {"text": "hello"},
        "rename": {"name": random.choice(["Ada", "Bob"])},
        "leaderboard": {"board": random.choice(["daily", "rating"]), "watch": True},
        **{kind: {"player": random.choice(players)} for kind in ("watch", "remove_player", "profile")},
        **{kind: {"game": random.choice(games[-8:])} for kind in ("replay", "resign")},
        **{
            kind: {}
            for kind in (
                "start",
                "ready",
                "leave",
                "end_race",
                "new_deal",
                "hint",
                "join_daily",
                "step_out",
                "daily",
            )
        },
    }
    kind = random.choice([*choices, *["move"] * 25, *["join", "start", "watch"] * 3])
    return kind, choices[kind]


def stranger_path(random, codes, players, games):
    code, player, game = random.choice(codes[-3:]), random.choice(players), random.choice(games[-8:])
    race = f"{code}/{random.randint(1, 3)}"
    of_api = [
        f"replays/{game}",
        f"races/{race}",
        f"races/{race}.csv",
        f"players/{player}",
        f"players/{player}/games",
    ]
    of_api += ["rooms", "dailies", "dailies/today", "leaderboards/daily", "leaderboards/daily.csv"]
    pages = [f"/r/{code}", f"/replay/{game}", f"/beat/{game}", f"/race/{race}", "/daily"]
    return random.choice([f"/api/v1/{path}" for path in of_api] + pages)


async def cards_seen(store, game_id):
    """Every card that has been face up in a game, and its record."""
    record = await documents.read(store, StoredGame, game_keys.game(game_id))
    game = Game(record.deal.seed, record.deal.rules)
    never_seen = hidden_cards(game.position)
    for entry in await store.read_log(game_keys.moves(game_id)):
        for move in LoggedMove.decode(entry).played:
            game.play(move)
            never_seen &= hidden_cards(game.position)
    return set(CARDS) - never_seen, record


@pytest.mark.parametrize("seed", range(2))
async def test_random_requests_raise_nothing_and_leak_nothing(world, seed):
    random, nodes = Random(seed), [world.node, await world.far_node()]
    players = [await world.player("Ada", nodes[number % 2], legal_moves=True) for number in range(4)]
    codes, games, heard = ["AAAAAA"], ["none"], []
    for _ in range(700):
        index = random.randrange(len(players))
        if random.random() < 0.02:
            players[index] = await world.player(
                node=random.choice(nodes), token=players[index].token, legal_moves=True
            )
        kind, fields = random_request(
            random, players[index], (codes, [player.id for player in players], games)
        )
        reply = await players[index].attempt(kind, **fields)
        assert reply.get("code") not in ("internal", "unavailable"), (kind, fields, reply)
        codes += [reply["code"]] if kind == "create_room" and reply["type"] == "room" else []
        games += (
            [reply["game"]["id"]] if reply["type"] == "moved" and reply["game"]["id"] not in games else []
        )
        if random.random() < 0.1:  # and whatever a stranger can read of it over HTTP
            path = stranger_path(random, codes, [player.id for player in players], games)
            status, _, body = await get(world, path)
            assert status < 500, (path, body)
            text = body.decode("utf-8-sig")
            heard.append(
                (
                    "",
                    text if '"type":"replay"' in text else json.dumps({"type": "http", "body": text}),
                    world.clock.now(),
                )
            )
        world.clock.advance(random.random())
        for player in players:
            heard += [(player.id, frame, world.clock.now()) for frame in player.frames]
            player.frames[:] = [frame for frame in player.frames if '"legal"' in frame][-1:]

    assert len(games) > 5
    seen = {game_id: await cards_seen(world.node.store, game_id) for game_id in games[1:]}
    for player_id, frame, at in heard:
        message = json.loads(frame)
        game_id = message["game"]["id"] if isinstance(message.get("game"), dict) else None
        cards = set(re.findall(r"(?<!%)\b[A2-9TJQK][CDHS]\b", frame.replace(message.get("token", "\0"), "")))
        if game_id in seen:
            assert cards <= seen[game_id][0] and seen[game_id][1].player.id == player_id, frame
        elif not game_id and message["type"] not in ("replay", "board", "hint"):
            assert not cards, frame
        assert all(
            (record.deal.revealed_at or at + 1) <= at
            for _, record in seen.values()
            if record.deal.seed in frame
        ), frame
