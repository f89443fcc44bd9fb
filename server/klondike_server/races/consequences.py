"""What must be stored in the same commit as a change to a room."""

from klondike_server.games import keys as game_keys
from klondike_server.games.progress import Progress
from klondike_server.games.stored import Owner, StoredGame
from klondike_server.races import keys
from klondike_server.races.race import RACE, Race
from klondike_server.races.room import Room
from klondike_server.records.ratings import RatedRace
from klondike_server.runtime import documents, jobs
from klondike_server.store import ops
from klondike_server.store.ops import Op


def consequences(before: Room, room: Room, now: int) -> list[Op]:
    race, code, partition = room.race, room.code, ops.partition_for(room.code)
    if race is None:
        return []
    parts = []
    for player_id, entry in race.entries.items():
        earlier = before.entry_of(player_id)
        if earlier is None or earlier.game != entry.game:
            parts += StoredGame(
                entry.game, Owner.of(entry.player), code, race.deal, race.starts_at, origin=RACE
            ).create()
        elif entry.withdrawn and not earlier.withdrawn:
            parts.append(jobs.schedule(partition, now, "settle", code, entry.game))
    gate = room.gate()
    if gate == before.gate():
        return parts
    if gate is None:
        return [*parts, ops.delete(keys.gate(code)), jobs.cancel(partition, "settle", code, "deadline")]
    return parts + keep_running(room)


def keep_running(room: Room) -> list[Op]:
    """Return the gate and the deadline of a race under way."""
    parts = [ops.put(keys.gate(room.code), room.gate() or b"")]
    if (deadline := room.deadline()) is not None:
        parts.append(jobs.schedule(ops.partition_for(room.code), deadline, "settle", room.code, "deadline"))
    return parts


def results(race: Race, games: list[bytes | None], progress: dict[str, Progress], now: int) -> list[Op]:
    """Return what closes the games of a race that has just ended. They are given in the entries' order."""
    places, parts = race.places(progress), []
    rated: set[str] = set()
    for bots in (False, True) if race.deal.ranked and not race.meddled else ():
        # A friend who never turned up is not rated, but closing the tab on a bad deal is no way out.
        rivals = {
            player_id: entry.game
            for player_id, entry in race.entries.items()
            if entry.player.bot == bots
            and not progress[entry.game].held
            and (progress[entry.game].seq or not entry.absent)
        }
        if len(rivals) > 1:
            rated_race = RatedRace(
                race.deal.rules.draw, bots, {player_id: places[player_id] for player_id in rivals}
            )
            parts += rated_race.submit(min(rivals.values()), now)
            rated.update(rivals)
    for player_id, document in zip(race.entries, games, strict=True):
        if document:  # else it went with its player
            game = documents.decode(StoredGame, document)
            game.deal.revealed_at = race.deal.revealed_at
            game.place, game.rated = places[player_id], player_id in rated
            parts += ops.expect(game_keys.game(game.id), document), game.save()
            parts.append(jobs.schedule(game.id[:2], now, "result", game.id))
    return parts
