"""Every write of a result. Each function is one transaction, and is safe to repeat."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import sqlalchemy as sa

from klondike_server.database.engines import upsert
from klondike_server.database.tables import boards, entries, players, races, replays, results
from klondike_server.games.result import Result
from klondike_server.players.player import Player
from klondike_server.records import derived
from klondike_server.records.boards import Leaderboard
from klondike_server.records.rating_model import Racer, book_race, duels, form_of

#: A moderator may have set these before the result was final.
_RULED = ("held", "struck")
_GAMES = sa.bindparam("games", expanding=True, type_=sa.Text)
_FINAL_AMONG = sa.select(results.c.game).where(results.c.game.in_(_GAMES), results.c.ended_at.is_not(None))
_PLAYERS_AMONG = players.select().where(players.c.id.in_(sa.bindparam("ids", expanding=True)))
_VOID_AMONG = sa.select(results.c.game).where(
    results.c.game.in_(_GAMES), results.c.struck | results.c.held.is_not(None)
)
_SET_DUELS = results.update().where(results.c.game == sa.bindparam("game_id"))


@dataclass(slots=True)
class NewResult:
    result: Result
    #: None if they are gone.
    player: Player | None
    log: list[str] | None
    week: str | None
    is_counted: bool
    #: Its replay is kept for as long as the operator keeps any.
    lasts: bool


def add_players(db: sa.Connection, found: Mapping[str, Player | None]) -> dict[str, Any]:
    """See that each has a row, and return those."""
    rows = [
        {"id": player_id, "signed_in": bool(player and player.signed_in), "is_deleted": player is None}
        for player_id, player in found.items()
    ]
    db.execute(upsert(db, players), rows)
    return {row.id: row for row in db.execute(_PLAYERS_AMONG, {"ids": list(found)})}


def add_results(db: sa.Connection, given: Sequence[NewResult], *, is_solo: bool = False) -> dict[str, Any]:
    """Add those that are not there yet. Return the rows of their players."""
    known = set(db.scalars(_FINAL_AMONG, {"games": [each.result.game.id for each in given]}))
    given = [each for each in given if each.result.game.id not in known]
    if not given:
        return {}
    owners = add_players(db, {each.result.game.player.id: each.player for each in given})
    rows: list[dict[str, Any]] = []
    logs = []
    for each in given:
        row: dict[str, Any] = each.result.to_row() | {"week": each.week, "is_counted": each.is_counted}
        is_deleted = owners[row["player"]].is_deleted
        if not is_deleted or row["heat"] or (row["race"] and not is_solo):  # others' places rest on these
            rows.append(row)
        if not is_deleted and each.log is not None:
            logs.append(
                {"game": row["game"], "ended_at": row["ended_at"], "lasts": each.lasts, "log": each.log}
            )
    if logs:
        db.execute(upsert(db, replays), logs)
    if rows:
        db.execute(upsert(db, results, *(name for name in rows[0] if name not in _RULED)), rows)
        void = set(db.scalars(_VOID_AMONG, {"games": [row["game"] for row in rows]}))
        for row in rows:
            if not (row["game"] in void or owners[row["player"]].is_deleted):
                derived.enter(db, owners[row["player"]], SimpleNamespace(**row))
    return owners


def add_race(
    db: sa.Connection, race: Mapping[str, Any], given: Sequence[NewResult], rated: Sequence[Sequence[Racer]]
) -> None:
    """``rated`` has the people who are rated against each other, and the bots."""
    owners = add_results(db, given, is_solo=len(given) == 1)
    if not owners or (len(given) == 1 and owners[given[0].result.game.player.id].is_deleted):
        return
    db.execute(upsert(db, races), race)
    by_player = {each.result.game.player.id: each.result.game for each in given}
    draw = given[0].result.game.deal.rules.draw
    before = {racer.id: derived.rating_of(db, racer.id, draw) for racers in rated for racer in racers}
    for racers in rated:
        found = duels(racers, {racer.id: form_of(*before[racer.id]) for racer in racers})
        db.execute(_SET_DUELS, [{"game_id": racer.game, "duels": found[racer.id]} for racer in racers])
    counted = derived.place_race(db, race["id"])
    for racer in (racer for racers in rated for racer in racers if not owners[racer.id].is_deleted):
        book_race(*before[racer.id], counted[racer.id], racer.time_ms is not None)
        board = Leaderboard("rating", draw, by_player[racer.id].player.bot)
        derived.save_rating(db, owners[racer.id], board, *before[racer.id])


def rule_on(db: sa.Connection, games: Sequence[Result], player: Player, ruling: Mapping[str, object]) -> None:
    """Strike or release one player's games, or undo that. One whose race still runs gets its row now."""
    add_players(db, {player.id: player})
    if early := [each.to_row() | {"is_counted": False} for each in games if each.ended_at is None]:
        db.execute(upsert(db, results), early)
    race_ids = set()
    for game in games:
        change = results.update().where(results.c.game == game.game.id).values(ruling)
        race_ids.add(db.scalar(change.returning(results.c.race)))
    affected = {player.id}
    for race_id in filter(None, race_ids):
        affected.update(derived.place_race(db, race_id))
    for player_id in affected:
        derived.rebuild_player(db, player_id)


def reveal_heat(db: sa.Connection, code: str, heat: int | None, revealed_at: int | None) -> None:
    """For a tournament's deal, once its last game is over."""
    db.execute(
        results.update().where(results.c.code == code, results.c.heat == heat).values(revealed_at=revealed_at)
    )


def show_anew(db: sa.Connection, player: Player) -> None:
    """For a new name, which no row holds, or a mark of signing in that was gained or lost."""
    mark = players.update().where(players.c.id == player.id, players.c.signed_in != player.signed_in)
    if db.execute(mark.values(signed_in=player.signed_in)).rowcount:
        db.execute(entries.update().where(entries.c.player == player.id).values(signed_in=player.signed_in))
    entered = sa.select(entries.c.board).where(entries.c.player == player.id)
    db.execute(boards.update().where(boards.c.name.in_(entered)).values(version=boards.c.version + 1))


def forget(db: sa.Connection, player_id: str) -> None:
    """Results against others stay, under no name and with no replay, so that nobody else's change."""
    tombstone = {"id": player_id, "signed_in": False, "is_deleted": True, "carried_over": None}
    db.execute(upsert(db, players, "signed_in", "is_deleted", "carried_over"), tombstone)
    is_own = results.c.player == player_id
    db.execute(replays.delete().where(replays.c.game.in_(sa.select(results.c.game).where(is_own))))
    other = results.alias()
    has_rival = sa.exists().where(other.c.race == results.c.race, other.c.player != player_id)
    alone = sa.and_(is_own, results.c.ended_at.is_not(None), results.c.heat.is_(None), ~has_rival)
    db.execute(races.delete().where(races.c.id.in_(sa.select(results.c.race).where(alone))))
    db.execute(results.delete().where(alone))
    derived.rebuild_player(db, player_id)


def drop_replays(db: sa.Connection, game_ids: Sequence[str]) -> None:
    """A deal that was passed over untouched, and alone, goes whole."""
    db.execute(replays.delete().where(replays.c.game.in_(game_ids)))
    untouched = sa.and_(results.c.game.in_(game_ids), ~results.c.is_counted, results.c.race.is_(None))
    db.execute(results.delete().where(untouched))
