"""Holding what the clients were told against what the store has."""

from collections import Counter
from dataclasses import dataclass, field

from klondike_server.games import keys as game_keys
from klondike_server.games.log import LoggedMove
from klondike_server.games.progress import Progress
from klondike_server.games.stored import StoredGame
from klondike_server.players import keys as player_keys
from klondike_server.players.player import StoredPlayer
from klondike_server.runtime import documents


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


async def problems_in(store, history):
    problems = history.losses + [f"room {code} stopped: {why}" for code, why in history.stopped.items()]
    problems += await wrong_points(store, history)
    results, games, wins, rated = {}, Counter(), Counter(), Counter()
    for game_id, moves in history.acknowledged.items():
        log = [
            LoggedMove.decode(record).asked.text for record in await store.read_log(game_keys.moves(game_id))
        ]
        record = await documents.read(store, StoredGame, game_keys.game(game_id))
        if record is None:
            problems.append(f"game {game_id}: it was dealt, but the store does not have it")
            continue
        progress = Progress.decode(await store.get(game_keys.progress(game_id)))
        if log != moves or progress.seq != len(moves):
            problems.append(
                f"game {game_id}: {len(moves)} moves were acknowledged, but its log of {len(log)} differs"
            )
        if record.place is None and record.code in history.stopped:
            continue  # its race never ended, so there is no result to count
        results[game_id] = (record.place, progress.status, progress.moves, progress.time_ms)
        games[record.player.id] += 1
        wins[record.player.id] += progress.status == "won"
        rated[record.player.id] += record.rated

    for race, views in history.standings.items():
        for view in views:
            if view != views[0] or any(results.get(game_id) != result for game_id, result in view.items()):
                stored = {game_id: results.get(game_id) for game_id in views[0] | view}
                problems.append(
                    f"race {race}: a player saw standings that differ from the others' or the store's. "
                    f"Shown: {view}; stored: {stored}"
                )

    for player_id, count in games.items():
        account = await documents.read(store, StoredPlayer, player_keys.player(player_id))
        if (account.games, account.wins) != (count, wins[player_id]):
            problems.append(
                f"player {player_id}: {count} games were played, but {account.games} results counted"
            )
        races = sum(skill.races for skill in account.skills.values())
        if races != rated[player_id]:
            problems.append(
                f"player {player_id}: {rated[player_id]} races were rated, but {races} ratings applied"
            )
    return problems
