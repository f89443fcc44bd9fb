"""What must be stored in the same commit as a change to a room."""

from klondike_server.games import keys as game_keys
from klondike_server.games.progress import Progress
from klondike_server.games.stored import Owner, StoredGame
from klondike_server.races import keys
from klondike_server.races.ended_race import RECORD_RACE, EndedRace
from klondike_server.races.race import RACE, Race
from klondike_server.races.room import Room
from klondike_server.runtime import documents, jobs
from klondike_server.store import ops
from klondike_server.store.ops import Op

#: The kind of job that gives computers to someone whose rivals have left a quick race before its start.
FILL_RACE = "fill_race"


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
        if (
            room.is_quick
            and now < race.starts_at
            and earlier
            and (entry.withdrawn, entry.absent) > (earlier.withdrawn, earlier.absent)
        ):
            # One who has only lost their connection may be back by the start.
            due = now if entry.withdrawn else race.starts_at
            parts.append(jobs.schedule(partition, due, FILL_RACE, code, entry.game))
    gate = room.gate()
    if gate == before.gate():
        return parts
    if gate is None:
        return [*parts, ops.delete(keys.gate(code)), jobs.cancel(partition, "settle", code, "deadline")]
    return parts + keep_running(room)


def keep_running(room: Room) -> list[Op]:
    """Return the gate and the deadlines of a race under way."""
    parts = [ops.put(keys.gate(room.code), room.gate() or b"")]
    if (deadline := room.deadline()) is not None:
        parts.append(jobs.schedule(ops.partition_for(room.code), deadline, "settle", room.code, "deadline"))
    if (move_due := room.first_move_due()) is not None:
        parts.append(jobs.schedule(ops.partition_for(room.code), move_due, "settle", room.code, "idle"))
    return parts


def results(
    room: Room, race: Race, games: list[bytes | None], progress: dict[str, Progress], now: int
) -> list[Op]:
    """Return what closes the games of a race that has just ended."""
    key = keys.ended_race(room.code, str(room.number))
    parts = [
        ops.put(key, documents.encode(EndedRace.of(room, race, progress, now))),
        jobs.schedule(ops.partition_of(key), now, RECORD_RACE, room.code, room.number),
    ]
    for document in filter(None, games):  # any other went with its player
        game = documents.decode(StoredGame, document)
        game.deal = race.deal
        parts += ops.expect(game_keys.game(game.id), document), game.save()
    return parts
