"""The requests about streams."""

from collections.abc import Mapping, Sequence
from typing import Any

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.clubs.clubs import Clubs
from klondike_server.heats.leaders import Leaders
from klondike_server.play.presence import Visitor
from klondike_server.races.parts import Races
from klondike_server.races.race import RACE
from klondike_server.races.room import Room
from klondike_server.races.scoreboard import Scoreboard
from klondike_server.runtime.clock import DAY
from klondike_server.runtime.codes import is_code, new_code
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import ops
from klondike_server.streams import keys
from klondike_server.tournaments.pages import Pages
from klondike_server.tournaments.tournament import TOURNAMENT, Tournament
from klondike_server.tournaments.tournaments import Tournaments
from klondike_server.wiring.services import Services

_KEY_LENGTH, _ROWS = 16, 10
_KEPT_MS = 30 * DAY


def _row(standing: Mapping[str, Any]) -> dicts.StreamRow:
    """A row of a tournament's table has no progress."""
    return {
        "name": standing["player"]["name"],
        "bot": standing["player"]["bot"],
        "place": standing["place"],
        "status": standing.get("status", "waiting"),
        "foundation": standing.get("foundation", 0),
        "face_down": standing.get("face_down", 21),
        "time_ms": standing["time_ms"] if "status" in standing else None,
        "points": standing.get("points"),
    }


class Streams:
    def __init__(
        self, services: Services, races: Races, clubs: Clubs, tournaments: Tournaments, pages: Pages
    ) -> None:
        self._services = services
        self._store = services.store
        self._clock = services.clock
        self._rooms, self._clubs, self._tournaments, self._pages = races.rooms, clubs, tournaments, pages

    async def require_streamer(self, visitor: Visitor, request: requests.AskStreamLink) -> None:
        player_id = visitor.player.id
        if request.tournament is not None:
            club_id = (await self._tournaments.seen_by(player_id, request.tournament))[0].club
        else:
            mirror = visitor.require_mirror()
            if mirror.origin not in (RACE, TOURNAMENT) or not mirror.has_seat(visitor):
                raise RefusedError(ErrorCode.NOT_ALLOWED, "Take a seat in a race room, or name a tournament.")
            club_id = mirror.club
        if club_id and not (club := await self._clubs.seen_by(player_id, club_id)).is_open:
            club.require_admin(player_id)  # it shows the club's members to the world

    async def link(self, visitor: Visitor, request: requests.AskStreamLink) -> dicts.StreamLink:
        code = request.tournament or visitor.require_mirror().code
        own = keys.stream_of(code)
        await self._store.commit(
            [ops.expect(own, None), ops.put(own, new_code(_KEY_LENGTH).encode(), _KEPT_MS)]
        )
        key = (await self._store.get(own) or b"").decode()
        await self._keep(key, code)
        return {"type": "stream_link", "stream": key}

    async def _keep(self, key: str, code: str) -> None:
        await self._store.commit(
            [ops.put(keys.stream(key), f"{code} {self._clock.now()}".encode(), _KEPT_MS)]
        )
        await self._store.commit([ops.expire(keys.stream_of(code), _KEPT_MS)])

    async def stream(self, visitor: Visitor, request: requests.AskStream) -> dicts.Stream:
        stored = (
            await self._store.get(keys.stream(request.stream))
            if is_code(request.stream, _KEY_LENGTH)
            else None
        )
        code, _, kept_at = (stored or b"").decode().partition(" ")
        room, tournament = await self._rooms.find(code), await self._tournaments.read(code)
        if (room or tournament) and self._clock.now() - int(kept_at) > DAY:
            await self._keep(request.stream, code)
        if room:
            return await self._of_room(room)
        if tournament:
            return await self._of_tournament(tournament)
        raise RefusedError(ErrorCode.NOT_FOUND, "There is no such stream, or its room has expired.")

    async def _of_room(self, room: Room) -> dicts.Stream:
        phase, progress = room.phase(self._clock.now()), await self._rooms.progress_in(room.race)
        has_started = phase in ("racing", "finished") and len(progress) >= len(
            room.race.runners() if room.race else ()
        )
        standings = Scoreboard(room, has_started=has_started).standings(progress)
        rows = [row for row in standings if not has_started or row["status"] != "waiting"]
        series = room.settings.series
        deal = min(room.deals_played + 1 if room.running else room.deals_played, series or 0) or 1
        title = f"Deal {deal} of {series}" if series else f"Race {room.number}"
        return {
            "type": "stream",
            "title": title,
            "name": title,
            "state": None,
            "phase": phase,
            "starts_at": room.race.starts_at if room.race else None,
            "now": self._clock.now(),
            "rows": [_row(row) for row in rows[:_ROWS]],
            "total": len(rows),
        }

    async def _of_tournament(self, tournament: Tournament) -> dicts.Stream:
        number, stage = tournament.stage(self._clock.now())
        rows: Sequence[Mapping[str, Any]]
        if stage == "racing":
            await (leaders := Leaders(tournament.heat(number), self._services, _ROWS)).update()
            rows, total = leaders.rows, leaders.total
        else:
            view, table = await self._pages.view(tournament, None), await self._pages.tables.of(tournament)
            rows, total = (await self._pages.page(view, table, 0, _ROWS))["standings"], len(table.rows)
        state = tournament.phase(self._clock.now())
        where = f"deal {number} of {len(tournament.rounds)}" if state == "running" else state
        return {
            "type": "stream",
            "title": f"{tournament.terms.name}: {where}",
            "name": tournament.terms.name,
            "state": where,
            "phase": stage,
            "starts_at": None if tournament.terms.open_s else tournament.rounds[number - 1].opens_at,
            "now": self._clock.now(),
            "rows": [_row(row) for row in rows],
            "total": total,
        }
