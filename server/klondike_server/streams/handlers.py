"""The requests about streams."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.heats.leaders import Leaders
from klondike_server.play.presence import Visitor, ok
from klondike_server.races.parts import Races
from klondike_server.races.race import RACE
from klondike_server.races.room import Room
from klondike_server.races.scoreboard import Scoreboard
from klondike_server.runtime.refusal import RefusedError
from klondike_server.streams.links import Links
from klondike_server.tournaments.parts import TournamentParts
from klondike_server.tournaments.tournament import TOURNAMENT, Tournament
from klondike_server.tournaments.tournaments import may_organise
from klondike_server.wiring.services import Services
from klondike_words import Text

_AboutLinks: TypeAlias = requests.AskStreamLink | requests.AskStreamLinks | requests.RevokeStream

_ROWS = 10
_STATES = {
    "scheduled": Text("scheduled"),
    "paused": Text("paused"),
    "finished": Text("finished"),
    "cancelled": Text("cancelled"),
}


def _row(standing: Mapping[str, Any]) -> dicts.StreamRow:
    """A row of a tournament's table has no progress."""
    return {
        "name": standing["player"]["name"],
        "face": standing["player"]["id"][-6:],
        "bot": standing["player"]["bot"],
        "place": standing["place"],
        "status": standing.get("status", "waiting"),
        "foundation": standing.get("foundation", 0),
        "face_down": standing.get("face_down", 21),
        "time_ms": standing["time_ms"] if "status" in standing else None,
        "points": standing.get("points"),
        "held": standing.get("held") or any(each and each["held"] for each in standing.get("results", ())),
    }


def _code(visitor: Visitor, request: _AboutLinks) -> str:
    return request.tournament or visitor.require_mirror().code


class Streams:
    def __init__(self, services: Services, races: Races, parts: TournamentParts) -> None:
        self._services = services
        self._clock = services.clock
        self._players = services.players
        self._links = Links(services)
        self._rooms, self._clubs = races.rooms, parts.clubs
        self._tournaments, self._pages = parts.tournaments, parts.pages

    async def require_streamer(self, visitor: Visitor, request: _AboutLinks) -> None:
        player_id = visitor.player.id
        if request.tournament is not None:
            club_id = (await self._tournaments.seen_by(player_id, request.tournament))[0].club
        else:
            mirror = visitor.require_mirror()
            if mirror.origin not in (RACE, TOURNAMENT) or not mirror.has_seat(visitor):
                raise RefusedError(
                    ErrorCode.NOT_ALLOWED, Text("Take a seat in a race room, or name a tournament.")
                )
            club_id = mirror.club
        await self._require_right_to_show(player_id, club_id)

    async def _require_right_to_show(self, player_id: str, club_id: str | None) -> None:
        if club_id and not (club := await self._clubs.seen_by(player_id, club_id)).is_open:
            club.require_admin(player_id)  # it shows the club's members to the world

    async def link(self, visitor: Visitor, request: requests.AskStreamLink) -> dicts.StreamLink:
        return {
            "type": "stream_link",
            "stream": await self._links.make(_code(visitor, request), visitor.player.id),
        }

    async def _is_in_charge(self, player_id: str, code: str) -> bool:
        if tournament := await self._tournaments.read(code):
            return may_organise(tournament, await self._clubs.read(tournament.club or ""), player_id)
        room = await self._rooms.read(code)
        club = await self._clubs.read(room.club or "")
        return player_id in (room.owner, room.host) or (club is not None and club.is_run_by(player_id))

    async def links(self, visitor: Visitor, request: requests.AskStreamLinks) -> dicts.StreamLinks:
        code, own = _code(visitor, request), visitor.player.id
        is_in_charge = await self._is_in_charge(own, code)
        makers = [each for each in (await self._links.of(code)).values() if is_in_charge or each == own]
        return {
            "type": "stream_links",
            "players": [each.view() for each in (await self._players.shown(makers)).values()],
        }

    async def revoke(self, visitor: Visitor, request: requests.RevokeStream) -> dicts.Ok:
        code, own = _code(visitor, request), visitor.player.id
        if await self._is_in_charge(own, code):
            await self._links.revoke(code, request.player)
        elif request.player in (None, own):
            await self._links.revoke(code, own)
        else:
            raise RefusedError(ErrorCode.NOT_ALLOWED, Text("You can revoke only your own link."))
        return ok()

    async def stream(self, visitor: Visitor, request: requests.AskStream) -> dicts.Stream:
        code, maker = await self._links.follow(request.stream) or ("", "")
        subject = await self._rooms.find(code) or await self._tournaments.read(code)
        if subject is None or not await self._may_still_show(maker, subject.club):
            message = Text("There is no such stream. Its link was revoked, or its room has expired.")
            raise RefusedError(ErrorCode.NOT_FOUND, message)
        return await (self._of_room(subject) if isinstance(subject, Room) else self._of_tournament(subject))

    async def _may_still_show(self, maker: str, club_id: str | None) -> bool:
        """A link that is older than the record of makers has none."""
        stored = await self._players.read(maker)
        if maker and (stored is None or stored.conduct.ban(self._clock.now())):
            return False
        try:
            await self._require_right_to_show(maker, club_id)
        except RefusedError:
            return False
        return True

    async def _of_room(self, room: Room) -> dicts.Stream:
        phase, progress = room.phase(self._clock.now()), await self._rooms.progress_in(room.race)
        has_started = phase in ("racing", "finished") and len(progress) >= len(
            room.race.runners() if room.race else ()
        )
        standings = Scoreboard(room, has_started=has_started).standings(progress)
        rows = [row for row in standings if not has_started or row["status"] != "waiting"]
        series = room.settings.series
        deal = min(room.deals_played + 1 if room.running else room.deals_played, series or 0) or 1
        title = (
            Text("Deal {deal} of {deals}", deal=deal, deals=series)
            if series
            else Text("Race {number}", number=room.number)
        )
        return {
            "type": "stream",
            "title": title,
            "name": title,
            "state": None,
            "phase": phase,
            "starts_at": room.race.starts_at + self._rooms.paused_ms(room) if room.race else None,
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
            table = await self._pages.tables.of(tournament)
            rows, total = await self._pages.rows(table, 0, _ROWS), len(table.rows)
        state = tournament.phase(self._clock.now())
        where = _STATES.get(
            "paused" if stage == "finished" and tournament.is_paused(self._clock.now()) else state
        ) or Text("deal {deal} of {deals}", deal=number, deals=len(tournament.rounds))
        return {
            "type": "stream",
            "title": Text("{name}: {state}", name=tournament.terms.name, state=where),
            "name": tournament.terms.name,
            "state": where,
            "phase": stage,
            "starts_at": None if tournament.terms.open_s else tournament.rounds[number - 1].opens_at,
            "now": self._clock.now(),
            "rows": [_row(row) for row in rows],
            "total": total,
        }
