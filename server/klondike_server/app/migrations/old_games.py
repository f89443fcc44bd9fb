"""Games and races of formats 1 and 2, which become rows."""

import asyncio
from collections.abc import Sequence
from typing import Any

import orjson
import sqlalchemy as sa

from klondike_engine import Rules
from klondike_server.database import tables
from klondike_server.database.engines import upsert
from klondike_server.games import keys as game_keys
from klondike_server.games.games import let_expire
from klondike_server.games.progress import Progress
from klondike_server.games.result import Result, results_of
from klondike_server.games.stored import Deal, Owner, StoredGame
from klondike_server.players import keys as player_keys
from klondike_server.records import derived, facts
from klondike_server.records.facts import NewResult
from klondike_server.records.results import new_result
from klondike_server.runtime import documents, keys, retention
from klondike_server.runtime.changes import change_key
from klondike_server.runtime.keys import KeyKind, by_id, last_part
from klondike_server.store import Store, ops
from klondike_server.store.base import KeyInfo
from klondike_server.store.ops import Op
from klondike_server.tournaments import keys as tournament_keys
from klondike_server.tournaments.tournament import Tournament
from klondike_server.wiring.services import Services

_outcome = KeyKind("outcome", by_id)


async def read_json(store: Store, key: str) -> Any:
    return orjson.loads(await store.get(key) or b"null")


def progress_of(old: list[Any]) -> Progress:
    """Format 1 held a win only for its pace, and wrote that as true."""
    progress = Progress(*old)
    return progress._replace(held="pace") if True in old[8:9] else progress


def explain(deal: dict[str, Any]) -> dict[str, Any]:
    """Format 1 kept no reason why a deal is unranked, but some are evident."""
    if not (deal["ranked"] or deal.get("unranked")):
        is_usual = Rules(**deal["rules"]) == Rules(deal["rules"]["draw"])
        deal["unranked"] = "rules" if not is_usual else "hints" if deal["hints"] else None
    return deal


async def convert_games(services: Services, found: list[KeyInfo]) -> None:
    ended = [each for each in await asyncio.gather(*(_read_game(services, info) for info in found)) if each]
    await services.database.write(facts.add_results, ended)
    await asyncio.gather(
        *(services.store.commit(_release(each.result, services.clock.now())) for each in ended)
    )
    await services.games.erase([each.result.game.id for each in ended if each.player is None])


async def _read_game(services: Services, info: KeyInfo) -> NewResult | None:
    """Return its result if that is final. Until it is stored, the old document keeps what it needs."""
    store, game_id = services.store, last_part(info.key)
    old, old_progress = await read_json(store, info.key), await read_json(store, game_keys.progress(game_id))
    if not (old and old_progress):
        return None
    explain(old["deal"])
    old["origin"] = old.get("origin") or ("daily" if old["deal"]["date"] else "race")
    progress, game = progress_of(old_progress), documents.decode(StoredGame, orjson.dumps(old))
    await store.commit([ops.amend(info.key, orjson.dumps(old))])
    player = (await services.players.shown([game.player.id])).get(game.player.id)
    if progress.status == "playing" or (game.origin == "race" and old["place"] is None):
        if old.get("struck") and player:
            await services.database.write(facts.rule_on, [Result(game, progress)], player, {"struck": True})
        return None

    log = await services.games.live_log(game_id)
    ended_at = game.starts_at + (int(log[-1].partition(",")[0]) if log else 0)
    if info.ttl_ms:  # its replay goes when the game would have
        ended_at = max(ended_at, services.clock.now() + info.ttl_ms - retention.UNRANKED_REPLAY_MS)
    is_unrated = bool(old.get("outcome")) and not old.get("rated_race")
    result = Result(
        game,
        progress,
        old.get("outcome"),
        ended_at,
        old.get("struck", False),
        old["place"],
        is_unrated=is_unrated,
    )
    new = new_result(
        result, player, log, services.calendar, is_rated=bool(old["rated"] or old.get("rated_race"))
    )
    new.lasts |= info.ttl_ms is None and new.is_counted and progress.seq > 0
    await _count_if_due(store, new)
    return new


async def _count_if_due(store: Store, new: NewResult) -> None:
    """A player's counts must hold every row, so that what they hold besides can be carried over."""
    game = new.result.game
    queue, marker = keys.jobs.at(game.id[:2]), player_keys.marker(game.player.id, game.id)
    jobs = await store.scores(queue, [f"result {game.id}", f"attempt {game.id}"])

    async def count(stored: bytes | None) -> list[Op]:
        if stored is None or await store.get(marker):
            return []
        player = orjson.loads(stored)
        player["kept"], player["games"] = True, player["games"] + 1
        if new.result.progress.status == "won" and not new.result.struck:
            player["wins"] += 1
        return [
            ops.put(player_keys.player(game.player.id), orjson.dumps(player)),
            ops.put(marker, b"done", retention.MARKER_MS),
        ]

    if jobs and new.is_counted:
        await change_key(store, player_keys.player(game.player.id), count)


def _release(result: Result, now: int) -> list[Op]:
    """A room shows a game for a day after its end. Older ones go at once."""
    game_id, last_shown = result.game.id, max(result.ended_at or 0, result.game.deal.revealed_at or 0)
    if (ttl_ms := last_shown + retention.RECORDED_GAME_MS - now) > 0:
        return let_expire(game_id, ttl_ms)
    progress, ttl_ms = game_keys.progress(game_id), last_shown + retention.RECORDED_PROGRESS_MS - now
    gone = [ops.delete(game_keys.game(game_id)), ops.delete(game_keys.moves(game_id))]
    return [*gone, ops.expire(progress, ttl_ms) if ttl_ms > 0 else ops.delete(progress)]


async def _stand_ins(services: Services, ended: Sequence[Result]) -> list[NewResult]:
    """For games that went with their player, or expired, though others' places rest on them."""
    players = await services.players.shown(each.game.player.id for each in ended)
    return [new_result(each, players.get(each.game.player.id), None, services.calendar) for each in ended]


async def convert_races(services: Services, found: list[KeyInfo]) -> None:
    async def read(key: str) -> tuple[Any, list[NewResult]]:
        past = await read_json(services.store, key)
        players = [runner for runner in past["runners"] if runner["game"]] if past else []
        if not players:
            return past, []
        outcome = await read_json(services.store, _outcome(race_id := players[0]["game"]))
        deal, ended = documents.decode(Deal, orjson.dumps(explain(past["deal"]))), []
        for runner in players:
            game = StoredGame(
                runner["game"],
                Owner(runner["id"], runner["bot"]),
                past["code"],
                deal,
                past["starts_at"],
                "race",
            )
            is_struck = bool(outcome) and game.id in outcome["struck"]
            ended.append(Result(game, progress_of(runner["progress"]), race_id, past["ended_at"], is_struck))
        return past, await _stand_ins(services, ended)

    await services.database.write(_add_races, await asyncio.gather(*(read(info.key) for info in found)))


def _add_races(db: sa.Connection, found: list[tuple[Any, list[NewResult]]]) -> None:
    for past, given in found:
        if not given or (len(given) == 1 and given[0].player is None):
            continue
        games = [each.result.game.id for each in given]
        facts.add_results(db, given)
        in_race = tables.results.update().where(tables.results.c.game.in_(games))
        db.execute(in_race.values(race=games[0], ended_at=past["ended_at"]))
        row = {name: past[name] for name in ("code", "number", "club", "starts_at")}
        row["was_played"] = any(each.result.progress.seq for each in given)
        pacers = [runner for runner in past["runners"] if not runner["game"]]
        db.execute(
            upsert(db, tables.races),
            row | {"id": games[0], "pacers": pacers, "is_contest": False, "is_cut_short": False},
        )
        derived.place_race(db, games[0])


async def convert_tournament_results(services: Services, found: list[KeyInfo]) -> None:
    """Of a game that is gone, only its sort key is left."""
    for info in found:
        _, code, number = info.key.split(":")
        tournament = await documents.read(services.store, Tournament, tournament_keys.tournament(code))
        ranked = [
            (member[:20], member[21:], int(sort_key))
            for member, sort_key in await services.store.whole(info.key)
        ]
        known = await services.database.read(results_of, [game_id for _, game_id, _ in ranked])
        ended = []
        for player_id, game_id, sort_key in ranked:
            if tournament and game_id not in known:
                heat, cards = tournament.rounds[int(number) - 1], Progress().sort_key - sort_key
                deal = tournament.heat(int(number)).deal
                game = StoredGame(
                    game_id, Owner(player_id), code, deal, heat.opens_at, "tournament", int(number)
                )
                progress = (
                    Progress(1, "resigned", cards)
                    if cards <= 52
                    else Progress(1, "won", 52, 0, time_ms=sort_key)
                )
                ended.append(Result(game, progress, ended_at=heat.ends_at))
        await services.database.write(facts.add_results, await _stand_ins(services, ended))
