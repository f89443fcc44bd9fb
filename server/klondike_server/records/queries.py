"""What a player's results add up to. Each function reads, in its caller's transaction."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import date
from typing import Any

import sqlalchemy as sa

from klondike_protocol import dicts
from klondike_server.database.tables import entries, players, ratings, results
from klondike_server.games.progress import LONGEST_FAIR_OUTAGE_MS
from klondike_server.games.result import SELECT_RESULTS, Result
from klondike_server.games.standings import penalty_for
from klondike_server.records.boards import IS_RANKED, Leaderboard
from klondike_server.records.rating_model import Skill

_PLAYER = sa.bindparam("player_id", type_=sa.Text)
_IS_OWN = sa.and_(results.c.player == _PLAYER, results.c.ended_at.is_not(None))
_IN_ORDER = sa.tuple_(results.c.starts_at, results.c.number)
_NEWEST = (
    SELECT_RESULTS.where(_IS_OWN)
    .order_by(results.c.starts_at.desc(), results.c.number.desc())
    .limit(sa.bindparam("limit"))
    .offset(sa.bindparam("offset", 0))
)
_RECENT = _NEWEST.where(results.c.is_counted)
_TOTAL = sa.select(sa.func.count()).where(_IS_OWN)
_IS_WIN = sa.and_(results.c.time_ms.is_not(None), ~results.c.struck)
_COUNTS = sa.select(sa.func.count(), sa.func.count().filter(_IS_WIN)).where(_IS_OWN, results.c.is_counted)
_DAYS_WON = sa.select(results.c.date).where(_IS_OWN, IS_RANKED, _IS_WIN, results.c.date.is_not(None))
_CARRIED_OVER = sa.select(players.c.carried_over).where(players.c.id == _PLAYER)
_SKILLS = sa.select(ratings.c.draw, ratings.c.skill).where(ratings.c.player == _PLAYER)
_BEST = sa.select(entries.c.sort_key, entries.c.game).where(
    entries.c.player == _PLAYER, entries.c.board == sa.bindparam("board")
)


def history(
    db: sa.Connection, player_id: str, offset: int, limit: int, before: str | None = None
) -> list[Result]:
    """List a player's games, newest first; with ``before``, only those older than that one."""
    query = _NEWEST
    if before is not None:
        place = db.execute(
            sa.select(results.c.starts_at, results.c.number).where(results.c.game == before)
        ).first()
        query = query.where(tuple(place) > _IN_ORDER if place else sa.false())
    rows = db.execute(query, {"player_id": player_id, "offset": offset, "limit": limit}).all()
    return list(map(Result.of_row, rows))


def games_listed(db: sa.Connection, player_id: str) -> int:
    return db.scalar(_TOTAL, {"player_id": player_id}) or 0


def recent(db: sa.Connection, player_id: str, limit: int) -> list[Result]:
    return list(map(Result.of_row, db.execute(_RECENT, {"player_id": player_id, "limit": limit}).all()))


def carried_over(db: sa.Connection, player_id: str) -> dict[str, Any]:
    return db.scalar(_CARRIED_OVER, {"player_id": player_id}) or {}


def games_and_wins(db: sa.Connection, player_id: str) -> tuple[int, int]:
    games, wins = db.execute(_COUNTS, {"player_id": player_id}).one()
    carried = carried_over(db, player_id)
    return games + carried.get("games", 0), wins + carried.get("wins", 0)


def skills(db: sa.Connection, player_id: str) -> dict[int, Skill]:
    return {draw: Skill(**skill) for draw, skill in db.execute(_SKILLS, {"player_id": player_id})}


def best_on(db: sa.Connection, board: Leaderboard, player_id: str) -> tuple[int | None, str | None]:
    """Return the sort key and the game of a player's entry."""
    row = db.execute(_BEST, {"player_id": player_id, "board": board.name}).first()
    return (row.sort_key, row.game) if row else (None, None)


def best_time_besides(db: sa.Connection, result: Result) -> int | None:
    game = result.game
    on_board = (
        IS_RANKED,
        results.c.draw == game.deal.rules.draw,
        results.c.date.is_(None),
        ~results.c.easy,
        results.c.outage_ms <= LONGEST_FAIR_OUTAGE_MS,
    )
    best = sa.select(sa.func.min(results.c.time_ms)).where(_IS_OWN, *on_board, results.c.game != game.id)
    found: int | None = db.scalar(best, {"player_id": game.player.id})
    return found


def streaks(db: sa.Connection, player_id: str, today: date) -> tuple[int, int]:
    days = db.scalars(_DAYS_WON, {"player_id": player_id})
    return runs_of_days({date.fromisoformat(day).toordinal() for day in days}, today.toordinal())


def runs_of_days(days_won: set[int], today: int) -> tuple[int, int]:
    """Return the current and the longest run of days. A run is current until a whole day is missed."""
    run_ending: dict[int, int] = {}
    for day in sorted(days_won):
        run_ending[day] = run_ending.get(day - 1, 0) + 1
    return run_ending.get(today) or run_ending.get(today - 1, 0), max(run_ending.values(), default=0)


def rating_steps(db: sa.Connection, player_id: str, draw: int, limit: int) -> list[dicts.RatingStep]:
    """List the latest changes, oldest first."""
    rated = sa.select(results.c.game, results.c.ended_at, results.c.points).where(
        _IS_OWN, results.c.draw == draw, results.c.points.is_not(None)
    )
    latest = rated.order_by(results.c.ended_at.desc(), results.c.number.desc()).limit(limit)
    skill = skills(db, player_id).get(draw, Skill())
    steps: list[dicts.RatingStep] = []
    for game_id, at, points in db.execute(latest, {"player_id": player_id}):
        steps.append({"at": at, "game": game_id, "rating": skill.rating, "change": round(points)})
        skill.points -= points
    return steps[::-1]


def rivalries(
    db: sa.Connection, player_id: str, among: Collection[str] | None = None
) -> dict[str, Counter[str]]:
    """By rival: how many races and challenges the player has won, lost and tied, where both made a move."""
    rival = results.alias()

    def order(table: sa.FromClause) -> sa.ColumnElement[Any]:
        """A challenge's results have no stored place, since they come one by one."""
        return sa.func.coalesce(
            table.c.place, table.c.sort_key + sa.case((table.c.struck, penalty_for(is_struck=True)), else_=0)
        )

    meeting = sa.case(
        (order(results) < order(rival), "won"), (order(results) > order(rival), "lost"), else_="tied"
    )
    both_played = [_IS_OWN, results.c.seq > 0, rival.c.seq > 0, rival.c.number != results.c.number]
    if among is not None:
        both_played.append(rival.c.player.in_(among))
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for rival_id, tally in carried_over(db, player_id).get("rivals", {}).items():
        if among is None or rival_id in among:
            tallies[rival_id].update(tally)
    in_challenge = (rival.c.code == results.c.code) & (results.c.unranked == "challenge")
    for together in (rival.c.race == results.c.race, in_challenge):
        met = sa.select(rival.c.player, meeting).join_from(results, rival, together).where(*both_played)
        for rival_id, how in db.execute(met, {"player_id": player_id}):
            tallies[rival_id][how] += 1
    return dict(tallies)
