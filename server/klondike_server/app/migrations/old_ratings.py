"""Ratings and counts of formats 1 and 2.

What rows explain becomes rows. The rest, which came from games that have expired, is carried over, so that no
player's figures change.
"""

import asyncio
from collections import Counter
from functools import partial
from typing import Any

import orjson
import sqlalchemy as sa

from klondike_server.app.migrations.old_games import read_json
from klondike_server.database.tables import players, results
from klondike_server.players import keys as player_keys
from klondike_server.players.player import Player
from klondike_server.records import derived, facts, queries
from klondike_server.records.rating_model import (
    Balances,
    Duel,
    Racer,
    Skill,
    Stop,
    duels,
    duels_that_count,
    form_of,
)
from klondike_server.runtime import retention
from klondike_server.runtime.changes import change_key
from klondike_server.runtime.keys import KeyKind, by_id, last_part
from klondike_server.store import Store, ops
from klondike_server.store.base import KeyInfo
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services

_booked, _history, _rivalries = (KeyKind(name, by_id) for name in ("booked", "ratings", "rivalries"))
_FIRST_SKILL = {"mu": 25.0, "sigma": 25 / 3, "races": 0}


def _skill(old: dict[str, Any]) -> Skill:
    """Format 1 had an estimate and its spread, and format 2 added points to those."""
    points = 40 * (old["mu"] - 3 * old["sigma"]) + old.get("points", 0)
    return Skill(points, old["races"], old.get("rivals", []), old.get("deals_won", 0))


async def _duels_now(store: Store, racers: list[Racer], draw: int) -> dict[str, dict[str, Duel]]:
    """For a race that had ended, but was not yet rated."""
    forms = {}
    for racer in racers:
        player = await read_json(store, player_keys.player(racer.id)) or {}
        forms[racer.id] = form_of(_skill(player.get("skills", {}).get(str(draw), _FIRST_SKILL)), Balances())
    return duels(racers, forms)


async def convert_contests(services: Services, found: list[KeyInfo]) -> None:
    """These are races that format 1 had not finished rating."""
    store = services.store

    async def apply(
        player_id: str, marker: str, contest: Any, own: dict[str, Duel], stored: bytes | None
    ) -> list[Op]:
        if stored is None or await store.get(marker):
            return []
        player = orjson.loads(stored)
        skill = player["skills"].setdefault(str(contest["draw"]), dict(_FIRST_SKILL))
        added, factor = (contest["changes"] or {}).get(player_id, (0, 1))
        points = skill.get("points", 0) + sum(duel.points for duel in own.values())
        skill.update(
            mu=skill["mu"] + added, sigma=skill["sigma"] * factor, races=skill["races"] + 1, points=points
        )
        saved = ops.put(player_keys.player(player_id), orjson.dumps(player | {"kept": True}))
        return [saved, ops.put(marker, b"done", retention.MARKER_MS)]

    for info in found:
        contest = await read_json(store, info.key)
        racers = [Racer(player_id, "", place, None, True) for player_id, place in contest["places"].items()]
        fought = {} if contest["changes"] else await _duels_now(store, racers, contest["draw"])
        for player_id in contest["changes"] or fought:
            marker = player_keys.marker(player_id, f"rate:{last_part(info.key)}")
            edit = partial(apply, player_id, marker, contest, fought.get(player_id, {}))
            await change_key(store, player_keys.player(player_id), edit)


async def convert_duels(services: Services, found: list[KeyInfo]) -> None:
    async def read(key: str) -> Any:
        race = await read_json(services.store, key)
        if race["duels"] is None:
            racers = [
                Racer(
                    each["id"],
                    each["game"],
                    each["merit"],
                    each["time_ms"],
                    each["has_raced"],
                    each["is_held"],
                    each["stop"] and Stop(**each["stop"]),
                )
                for each in race["racers"]
            ]
            return race | {"duels": await _duels_now(services.store, racers, race["draw"])}
        return race | {
            "duels": {
                one: {other: Duel(**duel) for other, duel in own.items()}
                for one, own in race["duels"].items()
            }
        }

    await services.database.write(_add_duels, await asyncio.gather(*(read(info.key) for info in found)))


def _add_duels(db: sa.Connection, races: list[Any]) -> None:
    for race in races:
        games = {racer["game"]: racer["id"] for racer in race["racers"]}
        rows = db.execute(results.select().where(results.c.game.in_(games))).all()
        void_and_gone = set(race["void"]) - {row.player for row in rows}
        for row in rows:
            own = duels_that_count(row.player, race["duels"].get(row.player, {}), void_and_gone)
            change = {"duels": own, "ended_at": race["ended_at"], "is_counted": True, "is_unrated": False}
            db.execute(results.update().where(results.c.game == row.game).values(change))
        # A deleted player's row was made from how their game ended, and a release may have come since.
        released = [game for game, player_id in games.items() if player_id not in race["void"]]
        is_deleted = sa.exists().where(players.c.id == results.c.player, players.c.is_deleted)
        db.execute(results.update().where(results.c.game.in_(released), is_deleted).values(held=None))
        if rows and rows[0].race:
            derived.place_race(db, rows[0].race)


async def convert_players(services: Services, found: list[KeyInfo]) -> None:
    store = services.store

    async def read(key: str) -> Any:
        old = await read_json(store, key)
        if not old or "games" not in old:
            return None
        player_id, old["booked"] = old["player"]["id"], {}
        for draw in old["skills"]:
            race_ids = [race_id for race_id, _ in await store.whole(_history(player_id, draw))]
            booked = await store.get_many(_booked(player_id, race_id) for race_id in race_ids)
            old["booked"][draw] = [orjson.loads(each) for each in booked if each]
        return old | {"rivals": (await read_json(store, _rivalries(player_id)) or {}).get("against", {})}

    def without_figures(key: str, stored: bytes | None) -> list[Op]:
        old = orjson.loads(stored or b"{}")
        left = {name: value for name, value in old.items() if name not in ("games", "wins", "skills")}
        return [ops.amend(key, orjson.dumps(left))] if left != old else []

    old_players = filter(None, await asyncio.gather(*(read(info.key) for info in found)))
    await services.database.write(
        _carry_over, [each for each in old_players if each["games"] or each["skills"]]
    )
    await asyncio.gather(*(change_key(store, info.key, partial(without_figures, info.key)) for info in found))


def _carry_over(db: sa.Connection, old_players: list[Any]) -> None:
    for old in old_players:
        player = Player.of_document(orjson.dumps(old))
        facts.add_players(db, {player.id: player})
        own_row = players.update().where(players.c.id == player.id)
        db.execute(own_row.values(carried_over=None))  # an earlier attempt may have come this far
        games, wins = queries.games_and_wins(db, player.id)
        met = queries.rivalries(db, player.id)
        rivals = {rival: Counter(tally) - met.get(rival, Counter()) for rival, tally in old["rivals"].items()}
        carried = {
            "bot": player.bot,
            "games": max(old["games"] - games, 0),
            "wins": max(old["wins"] - wins, 0),
            "rivals": {rival: dict(tally) for rival, tally in rivals.items() if tally},
            "skills": {
                draw: _before_rows(db, player.id, _skill(skill), old["booked"][draw])
                for draw, skill in old["skills"].items()
            },
        }
        db.execute(own_row.values(carried_over=carried))
        derived.rebuild_player(db, player.id)


def _before_rows(db: sa.Connection, player_id: str, skill: Skill, booked: list[Any]) -> Skill:
    """Take out of a rating the races that its player's rows will put back."""
    rated = sa.select(results.c.game, results.c.time_ms).where(
        results.c.player == player_id, results.c.duels.is_not(None)
    )
    times = {row.game: row.time_ms for row in db.execute(rated)}
    for race in booked:
        if race["game"] in times:
            skill.points -= sum(duel["points"] for duel in race["duels"].values())
            skill.races -= 1
            if times[race["game"]] is not None:
                skill.deals_won -= 1
    return skill
