"""What must be stored in the same commit as a change to a room."""

from klondike_server.games import keys as game_keys
from klondike_server.games.progress import Progress
from klondike_server.games.stored import Owner, StoredGame
from klondike_server.races import keys
from klondike_server.races.outcome import Outcome
from klondike_server.races.past_races import keep_result
from klondike_server.races.race import RACE, Race
from klondike_server.races.rivals import rated_groups
from klondike_server.races.room import Room
from klondike_server.records.ratings import RatedRace
from klondike_server.runtime import documents, jobs, retention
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
    """Return what closes the games of a race that has just ended. They are given in the entries' order."""
    places, parts, outcome_id = race.places(progress), keep_result(room, race, progress, now), None
    rated_in: dict[str, str] = {}
    for bots, racers in rated_groups(race, progress).items():
        parts += RatedRace(room.code, race.deal.rules.draw, bots, now, racers).submit(racers[0].game)
        rated_in |= {racer.id: racers[0].game for racer in racers}
    if race.entries and len(places) > 1:
        outcome_id = next(iter(race.entries.values())).game
        outcome = documents.encode(Outcome.of(room.number, race, progress))
        parts.append(
            ops.put(
                keys.outcome(outcome_id), outcome, None if race.deal.ranked else retention.UNRANKED_GAME_MS
            )
        )
    for player_id, document in zip(race.entries, games, strict=True):
        if document:  # else it went with its player
            game = documents.decode(StoredGame, document)
            game.deal.revealed_at = race.deal.revealed_at
            game.deal.ranked, game.deal.unranked = race.deal.ranked, race.deal.unranked
            game.place, game.rated_race, game.outcome = places[player_id], rated_in.get(player_id), outcome_id
            parts += ops.expect(game_keys.game(game.id), document), game.save()
            parts.append(jobs.schedule(game.id[:2], now, "result", game.id))
            if game.struck:
                parts.append(jobs.schedule(game.id[:2], now, "revise", game.id))
    return parts
