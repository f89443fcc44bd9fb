"""Reports. Each copies its evidence, since a name can change and chat keeps only its last lines."""

from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.clubs.clubs import Clubs
from klondike_server.discussion.comments import Comments
from klondike_server.games.progress import Progress
from klondike_server.moderation import keys
from klondike_server.play.presence import Visitor, ok
from klondike_server.players.player import Player
from klondike_server.races.news import ChatLine
from klondike_server.races.parts import Races
from klondike_server.races.room import PublicName
from klondike_server.runtime import documents
from klondike_server.runtime.clock import DAY
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import ops
from klondike_server.wiring.services import Services

_KEPT_MS = 180 * DAY
_LINES_COPIED = 10


@dataclass
class Report:
    id: str
    kind: Literal["name", "message", "run", "comment", "room name", "club name"]
    at: int
    #: As they were then.
    player: Player
    reporter_id: str | None
    note: str | None
    #: The message, after those that the same player wrote before it.
    lines: list[ChatLine] = field(default_factory=list)
    game: str | None = None
    progress: Progress | None = None
    comment: str | None = None


class Reports:
    def __init__(self, services: Services, races: Races, clubs: Clubs, comments: Comments) -> None:
        self._store = services.store
        self._clock = services.clock
        self._players = services.players
        self._games = services.games
        self._chats = races.chats
        self._rooms = races.rooms
        self._clubs = clubs
        self._comments = comments

    async def report(self, visitor: Visitor, request: requests.MakeReport) -> dicts.Ok:
        report = await self._with_evidence(visitor, request)
        if report.player.id == visitor.player.id:
            raise RefusedError(ErrorCode.NOT_ALLOWED, "You cannot report yourself.")
        # The id follows from the subject, so that a repeat adds nothing.
        subject = report.lines[-1].id if report.lines else request.game
        subject = subject or f"{report.player.id} {report.player.name}"
        report.id = sha256(f"{visitor.player.id} {subject}".encode()).hexdigest()[:16]
        parts = [
            ops.expect(keys.report(report.id), None),
            ops.put(keys.report(report.id), documents.encode(report), _KEPT_MS),
        ]
        for index in map(keys.reports_of, (report.player.id, visitor.player.id)):
            parts += ops.rank(index, report.id, report.at), ops.expire(index, _KEPT_MS)
        await self._store.commit([*parts, ops.rank(keys.reports(), report.id, report.at)])
        return ok()

    async def _with_evidence(self, visitor: Visitor, request: requests.MakeReport) -> Report:
        subjects = request.player, request.line, request.game, request.comment, request.room, request.club
        if sum(each is not None for each in subjects) != 1:
            message = "Give one of 'player', 'line', 'game', 'comment', 'room' and 'club'."
            raise RefusedError(ErrorCode.BAD_REQUEST, message)
        report = Report("", "name", self._clock.now(), visitor.player, visitor.player.id, request.note)
        player_id = request.player or ""
        if request.line is not None:
            report.kind, report.lines = (
                "message",
                await self._lines_up_to(visitor.require_mirror().code, request.line),
            )
            player_id = report.lines[-1].player.id
        elif request.game is not None:
            game, report.progress = await self._games.over(request.game)
            report.kind, report.game, player_id = "run", game.id, game.player.id
        elif request.comment is not None:
            comment = await self._comments.named(request.comment)
            report.kind, report.comment, player_id = "comment", comment.id, comment.author
            report.lines = [await self._as_line(comment.id, player_id, comment.text, comment.said_at)]
        elif request.player is None:
            name = await self._public_name(visitor, request)
            report.kind, player_id = "club name" if request.club else "room name", name.by
            line_id = sha256(f"{request.room or request.club} {name.text}".encode()).hexdigest()[:12]
            report.lines = [await self._as_line(line_id, player_id, name.text, report.at)]
        report.player = (await self._players.named(player_id)).player
        return report

    async def _as_line(self, line_id: str, player_id: str, text: str, at: int) -> ChatLine:
        return ChatLine(line_id, (await self._players.named(player_id)).player, text, at)

    async def _public_name(self, visitor: Visitor, request: requests.MakeReport) -> PublicName:
        if request.club is not None:
            club = await self._clubs.seen_by(visitor.player.id, request.club)
            return PublicName(club.name, club.owner)
        room = await self._rooms.find(request.room or "")
        if room and room.listed_as:
            return room.listed_as
        raise RefusedError(ErrorCode.NOT_FOUND, "No room is listed under that code.")

    async def _lines_up_to(self, code: str, line_id: str) -> list[ChatLine]:
        chat = await self._chats.read(code)
        for index, line in enumerate(chat):
            if line.id == line_id:
                return [each for each in chat[: index + 1] if each.player.id == line.player.id][
                    -_LINES_COPIED:
                ]
        raise RefusedError(ErrorCode.NOT_FOUND, "That message is no longer in this room's chat.")

    async def read(self, report_id: str) -> Report | None:
        return (
            await documents.read(self._store, Report, keys.report(report_id)) if report_id.isalnum() else None
        )

    async def set_open(self, report_id: str, is_open: bool) -> None:
        report, listed = await self.read(report_id), keys.reports()
        await self._store.commit(
            [ops.rank(listed, report_id, report.at) if report and is_open else ops.unrank(listed, report_id)]
        )

    async def concerning(self, player_id: str) -> list[Report]:
        listed = await self._store.whole(keys.reports_of(player_id))
        return [report for report_id, _ in listed if (report := await self.read(report_id))]

    async def forget(self, player_id: str) -> None:
        """Those about the player go. Those that they made stay, without their words."""
        for report in await self.concerning(player_id):
            key = keys.report(report.id)
            if report.player.id == player_id:
                await self._store.commit([ops.delete(key), ops.unrank(keys.reports(), report.id)])
            else:
                anonymous = documents.replace(report, reporter_id=None, note=None)
                await self._store.commit(
                    [ops.expect(key, documents.encode(report)), ops.amend(key, documents.encode(anonymous))]
                )
        await self._store.commit([ops.delete(keys.reports_of(player_id))])
