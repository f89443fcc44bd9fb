"""Everything that follows from results: places, ratings and leaderboards.

A write changes a fact, and then has what depends on it worked out again, in the same transaction. Nothing
here is undone or adjusted, so the order of strikes, releases and deletions cannot matter. The one short cut
is for a new result, which only adds.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa

from klondike_server.database.engines import upsert
from klondike_server.database.tables import boards, entries, players, races, ratings, results
from klondike_server.games.progress import Progress
from klondike_server.games.standings import penalty_for, places
from klondike_server.records.boards import IS_RANKED, Leaderboard
from klondike_server.records.rating_model import Balances, Duel, Skill, book_race, duels_that_count

_PLAYER = sa.bindparam("player_id", type_=sa.Text)
_READ_PLAYER = players.select().where(players.c.id == _PLAYER)
_READ_RATING = ratings.select().where(ratings.c.player == _PLAYER, ratings.c.draw == sa.bindparam("draw"))
_OWN_ENTRY = sa.and_(entries.c.player == _PLAYER, entries.c.board == sa.bindparam("name"))
_READ_ENTRY = sa.select(entries.c.sort_key).where(_OWN_ENTRY)
_ADD_ENTRY = entries.insert()
_DELETE_ENTRY = entries.delete().where(_OWN_ENTRY)
_RESIZE = (
    boards.update()
    .where(boards.c.name == sa.bindparam("board"))
    .values(size=boards.c.size + sa.bindparam("by"), version=boards.c.version + 1)
)
_IN_RACE = results.select().where(results.c.race == sa.bindparam("race_id")).order_by(results.c.number)
_READ_RACE = sa.select(races.c.pacers, races.c.is_contest).where(races.c.id == sa.bindparam("race_id"))
_PLACE = results.update().where(results.c.game == sa.bindparam("game_id"))


def place_race(db: sa.Connection, race_id: str) -> dict[str, dict[str, Duel]]:
    """Give a race's results their places and points. Return the duels that count, by player."""
    rows = db.execute(_IN_RACE, {"race_id": race_id}).all()
    pacers, is_contest = db.execute(_READ_RACE, {"race_id": race_id}).first() or ([], False)
    sort_keys = [
        row.sort_key + penalty_for(is_struck=row.struck, is_held=is_contest and bool(row.held))
        for row in rows
    ]
    sort_keys += [Progress(*pacer["progress"]).sort_key for pacer in pacers]
    void = {row.player for row in rows if row.struck or row.held}
    counted = {row.player: duels_that_count(row.player, _duels_in(row), void) for row in rows}
    changes = [
        {"game_id": row.game, "place": place, "points": _points_of(counted[row.player])}
        for row, place in zip(rows, places(sort_keys), strict=False)
    ]
    db.execute(_PLACE, changes)
    return counted


def _duels_in(row: Any) -> dict[str, Duel]:
    return {rival_id: Duel(*duel) for rival_id, duel in (row.duels or {}).items()}


def _points_of(duels: Mapping[str, Duel]) -> float | None:
    return sum(duel.points for duel in duels.values()) if duels else None


def rating_of(db: sa.Connection, player_id: str, draw: int) -> tuple[Skill, Balances]:
    row = db.execute(_READ_RATING, {"player_id": player_id, "draw": draw}).first()
    return (Skill(**row.skill), Balances(**row.balances)) if row else (Skill(), Balances())


def save_rating(db: sa.Connection, player: Any, board: Leaderboard, skill: Skill, balances: Balances) -> None:
    if skill.races:
        row = {"player": player.id, "draw": board.draw, "skill": skill, "balances": balances}
        db.execute(upsert(db, ratings, "skill", "balances"), row)
    _set_entry(db, player, board, (-skill.rating, None) if skill.races else None)


def enter(db: sa.Connection, player: Any, row: Any) -> None:
    """Put a new result on each leaderboard where it is its player's best."""
    for board in Leaderboard.entered_by(row):
        best = db.scalar(_READ_ENTRY, {"player_id": player.id, "name": board.name})
        if best is None or row.sort_key < best:
            _set_entry(db, player, board, (row.sort_key, row.game))


def _set_entry(
    db: sa.Connection, player: Any, board: Leaderboard, entry: tuple[int, str | None] | None
) -> None:
    growth = -db.execute(_DELETE_ENTRY, {"player_id": player.id, "name": board.name}).rowcount
    if entry:
        row = {"player": player.id, "board": board.name, "signed_in": player.signed_in}
        db.execute(_ADD_ENTRY, row | {"sort_key": entry[0], "game": entry[1]})
        growth += 1
    _resize(db, {board.name: growth})


def _resize(db: sa.Connection, growths: Mapping[str, int]) -> None:
    if growths:
        db.execute(upsert(db, boards), [{"name": name, "size": 0, "version": 0} for name in growths])
        db.execute(_RESIZE, [{"board": name, "by": growth} for name, growth in growths.items()])


def rebuild_player(db: sa.Connection, player_id: str) -> None:
    """Work out a player's ratings and leaderboard entries from all of their results."""
    player = db.execute(_READ_PLAYER, {"player_id": player_id}).one()
    gone = db.scalars(entries.delete().where(entries.c.player == player_id).returning(entries.c.board))
    growths: dict[str, int] = defaultdict(int, dict.fromkeys(gone, -1))
    db.execute(ratings.delete().where(ratings.c.player == player_id))
    best = {} if player.is_deleted else _best_results(db, player_id)
    own = {"player": player_id, "signed_in": player.signed_in}
    rows = [own | {"board": name, "sort_key": row.sort_key, "game": row.game} for name, row in best.items()]
    if rows:
        db.execute(_ADD_ENTRY, rows)
    for name in best:
        growths[name] += 1
    _resize(db, growths)
    if not player.is_deleted:
        for board, (skill, balances) in _ratings_of(db, player).items():
            save_rating(db, player, board, skill, balances)


def _best_results(db: sa.Connection, player_id: str) -> dict[str, Any]:
    columns = (
        results.c[name]
        for name in [
            "game",
            "sort_key",
            "ranked",
            "date",
            "draw",
            "bot",
            "time_ms",
            "easy",
            "week",
            "outage_ms",
        ]
    )
    own = sa.select(*columns).where(results.c.player == player_id, IS_RANKED)
    best: dict[str, Any] = {}
    for row in db.execute(own.order_by(results.c.sort_key, results.c.number)):
        for board in Leaderboard.entered_by(row):
            best.setdefault(board.name, row)
    return best


def _ratings_of(db: sa.Connection, player: Any) -> dict[Leaderboard, tuple[Skill, Balances]]:
    is_own_rated = sa.and_(results.c.player == player.id, results.c.duels.is_not(None))
    other = results.alias()
    void = defaultdict(set)
    for race_id, player_id in db.execute(
        sa.select(other.c.race, other.c.player)
        .join_from(results, other, other.c.race == results.c.race)
        .where(is_own_rated, other.c.struck | other.c.held.is_not(None))
    ):
        void[race_id].add(player_id)

    carried = player.carried_over or {}
    found = {
        Leaderboard("rating", int(draw), carried["bot"]): (Skill(**skill), Balances())
        for draw, skill in carried.get("skills", {}).items()
    }
    columns = (results.c[name] for name in ("race", "draw", "bot", "duels", "time_ms"))
    for row in db.execute(
        sa.select(*columns).where(is_own_rated).order_by(results.c.ended_at, results.c.number)
    ):
        rating = found.setdefault(Leaderboard("rating", row.draw, row.bot), (Skill(), Balances()))
        book_race(
            *rating, duels_that_count(player.id, _duels_in(row), void[row.race]), row.time_ms is not None
        )
    return found
