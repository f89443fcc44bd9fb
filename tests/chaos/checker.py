"""Holding what the clients were told against what the stores have."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from klondike_server.database import tables
from klondike_server.games import keys as game_keys
from klondike_server.games.games import logs_of
from klondike_server.games.log import LoggedMove
from klondike_server.games.progress import Progress


@dataclass
class History:
    #: By game: its moves, in the order in which they were acknowledged.
    acknowledged: dict = field(default_factory=dict)
    #: By room and race: the final standings that each player was shown.
    standings: dict = field(default_factory=dict)
    #: Each time that a player was sent back to an earlier move.
    losses: list = field(default_factory=list)
    #: By room: why its players could not go on.
    stopped: dict = field(default_factory=dict)
    #: For each tournament: its games by deal, and the points by player that its final table showed.
    tournaments: list = field(default_factory=list)


async def wrong_points(store, history):
    """Work the points out again from the games themselves."""
    problems = []
    for deals, shown in history.tournaments:
        due = Counter()
        for games in deals.values():
            sort_keys = {
                player: Progress.decode(await store.get(game_keys.progress(game))).sort_key
                for player, game in games.items()
            }
            due.update(
                {
                    player: sum(other >= sort_key for other in sort_keys.values())
                    for player, sort_key in sort_keys.items()
                }
            )
        if due != Counter(shown):
            problems.append(f"a tournament's table has the points {shown}, but its games make {dict(due)}")
    return problems


def _rows(db):
    """Return the results by game, the skills by player, and each board's entries and size."""
    entered = defaultdict(dict)
    for row in db.execute(tables.entries.select()):
        entered[row.board][row.player] = row.sort_key
    return (
        {
            row.game: row
            for row in db.execute(tables.results.select().where(tables.results.c.ended_at.is_not(None)))
        },
        {row.player: row.skill for row in db.execute(tables.ratings.select())},
        entered,
        {row.name: row.size for row in db.execute(tables.boards.select())},
    )


def wrong_ratings_and_boards(results, skills, entered, sizes):
    """Work them out again from the results alone. Every game of a run is at draw 3."""
    problems, points, fastest = [], defaultdict(list), {}
    for row in results.values():
        if row.points is not None:
            points[row.player].append(row.points)
        if row.ranked and row.time_ms is not None and not (row.held or row.easy or row.outage_ms > 10_000):
            fastest[row.player] = min(row.time_ms, fastest.get(row.player, row.time_ms))
    for player_id in points.keys() | skills.keys():
        own, skill = points[player_id], skills.get(player_id, {"races": 0, "points": 0})
        if skill["races"] != len(own) or abs(skill["points"] - sum(own)) > 0.01:
            problems.append(f"player {player_id}: the ratings applied are not those of {len(own)} races")
    rated = {player_id: -round(1000 + skill["points"]) for player_id, skill in skills.items()}
    for board, due in (("fastest/3/people", fastest), ("rating/3/people", rated)):
        if entered[board] != due or sizes.get(board, 0) != len(due):
            wrong = sorted(entered[board].items() ^ due.items())
            problems.append(
                f"the leaderboard {board} of {sizes.get(board)} differs from the results: {wrong}"
            )
    return problems


async def problems_in(services, history):
    store = services.store
    problems = history.losses + [f"room {code} stopped: {why}" for code, why in history.stopped.items()]
    problems += await wrong_points(store, history)
    results, *derived = await services.database.read(_rows)
    replays = await services.database.read(logs_of, list(results))
    for game_id, moves in history.acknowledged.items():
        if (found := await services.games.live(game_id)) is None:
            problems.append(f"game {game_id}: it was dealt, but the store does not have it")
            continue
        (game, progress), log = found, await services.games.live_log(game_id)
        if [LoggedMove.decode(each.encode()).asked.text for each in log] != moves or progress.seq != len(
            moves
        ):
            problems.append(
                f"game {game_id}: {len(moves)} moves were acknowledged, but its log of {len(log)} differs"
            )
        is_recorded = game_id in results and results[game_id].sort_key == progress.sort_key
        if game.code not in history.stopped and not (is_recorded and replays.get(game_id) == log):
            problems.append(f"game {game_id}: the database lacks its result or its replay")

    stored = {game_id: (row.place, row.status, row.moves, row.time_ms) for game_id, row in results.items()}
    for race, views in history.standings.items():
        for view in views:
            if view != views[0] or any(stored.get(game_id) != result for game_id, result in view.items()):
                own = {game_id: stored.get(game_id) for game_id in views[0] | view}
                problems.append(
                    f"race {race}: a player saw standings that differ from the others' or the database's. "
                    f"Shown: {view}; stored: {own}"
                )
    return problems + wrong_ratings_and_boards(results, *derived)
