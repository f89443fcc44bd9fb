"""Reports. Each copies its evidence, since a name can change and chat keeps only its last lines."""

from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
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
from klondike_server.store.ops import Op
from klondike_server.tournaments.parts import TournamentParts
from klondike_server.wiring.services import Services
from klondike_words import Text

_KEPT_MS = 180 * DAY
_LINES_COPIED = 10
_LISTS = keys.reports(), keys.staff_reports()


@dataclass
class Report:
    id: str
    kind: Literal["name", "message", "run", "comment", "room name", "club name", "tournament"]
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
    def __init__(self, services: Services, races: Races, parts: TournamentParts, comments: Comments) -> None:
        self._store = services.store
        self._clock = services.clock
        self._players = services.players
        self._games = services.games
        self._chats = races.chats
        self._rooms = races.rooms
        self._clubs, self._tournaments = parts.clubs, parts.tournaments
        self._comments = comments

    async def report(self, visitor: Visitor, request: requests.MakeReport) -> dicts.Ok:
        report = await self._with_evidence(visitor, request)
        if report.player.id == visitor.player.id:
            raise RefusedError(ErrorCode.NOT_ALLOWED, Text("You cannot report yourself."))
        # The id follows from the subject, so that a repeat adds nothing while the first is open.
        subject = report.lines[-1].id if report.lines else request.game
        subject = subject or f"{report.player.id} {report.player.name}"
        report.id = sha256(f"{visitor.player.id} {subject}".encode()).hexdigest()[:16]
        if await self.is_open(report.id):
            return ok()
        parts = [ops.put(keys.report(report.id), documents.encode(report), _KEPT_MS)]
        for index in map(keys.reports_of, (report.player.id, visitor.player.id)):
            parts += ops.rank(index, report.id, report.at), ops.expire(index, _KEPT_MS)
        await self._store.commit([*parts, *await self._listing(report)])
        return ok()

    async def is_open(self, report_id: str) -> bool:
        return any([await self._store.score(key, report_id) is not None for key in _LISTS])

    async def is_about_staff(self, report: Report) -> bool:
        stored = await self._players.read(report.player.id)
        return stored is not None and stored.conduct.is_moderator

    async def _listing(self, report: Report) -> list[Op]:
        own = keys.staff_reports() if await self.is_about_staff(report) else keys.reports()
        return [*_unlisting(report.id), ops.rank(own, report.id, report.at)]

    async def names_reported(self, player_id: str) -> list[str]:
        about = [each for each in await self.concerning(player_id) if each.player.id == player_id]
        return [each.player.name for each in about if each.kind == "name" and await self.is_open(each.id)]

    async def _with_evidence(self, visitor: Visitor, request: requests.MakeReport) -> Report:
        titled = request.room, request.club, request.tournament
        subjects = request.player, request.line, request.game, request.comment, *titled
        if sum(each is not None for each in subjects) != 1:
            message = Text(
                "Give one of 'player', 'line', 'game', 'comment', 'room', 'club' and 'tournament'."
            )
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
            result = await self._games.over(request.game)
            report.kind, report.game, report.progress = "run", request.game, result.progress
            player_id = result.game.player.id
        elif request.comment is not None:
            comment = await self._comments.named(request.comment)
            report.kind, report.comment, player_id = "comment", comment.id, comment.author
            report.lines = [await self._as_line(comment.id, player_id, comment.text, comment.said_at)]
        elif request.player is None:
            name = await self._public_name(visitor, request)
            report.kind = "club name" if request.club else "room name" if request.room else "tournament"
            player_id = name.by
            line_id = sha256(f"{titled} {name.text}".encode()).hexdigest()[:12]
            report.lines = [await self._as_line(line_id, player_id, name.text, report.at)]
        report.player = (await self._players.named(player_id)).player
        return report

    async def _as_line(self, line_id: str, player_id: str, text: str, at: int) -> ChatLine:
        return ChatLine(line_id, (await self._players.named(player_id)).player, text, at)

    async def _public_name(self, visitor: Visitor, request: requests.MakeReport) -> PublicName:
        if request.club is not None:
            club = await self._clubs.seen_by(visitor.player.id, request.club)
            return _with_words(club.name, club.owner, club.description)
        if request.tournament is not None:
            tournament, _ = await self._tournaments.seen_by(visitor.player.id, request.tournament)
            return _with_words(tournament.terms.name, tournament.organiser or "", tournament.notice)
        room = await self._rooms.find(request.room or "")
        if room and room.listed_as:
            return room.listed_as
        raise RefusedError(ErrorCode.NOT_FOUND, Text("No room is listed under that code."))

    async def _lines_up_to(self, code: str, line_id: str) -> list[ChatLine]:
        chat = await self._chats.read(code)
        for index, line in enumerate(chat):
            if line.id == line_id:
                return [each for each in chat[: index + 1] if each.player.id == line.player.id][
                    -_LINES_COPIED:
                ]
        raise RefusedError(ErrorCode.NOT_FOUND, Text("That message is no longer in this room's chat."))

    async def read(self, report_id: str) -> Report | None:
        return (
            await documents.read(self._store, Report, keys.report(report_id)) if report_id.isalnum() else None
        )

    async def set_open(self, report_id: str, is_open: bool) -> None:
        report = await self.read(report_id)
        await self._store.commit(await self._listing(report) if report and is_open else _unlisting(report_id))

    async def concerning(self, player_id: str) -> list[Report]:
        listed = await self._store.whole(keys.reports_of(player_id))
        return [report for report_id, _ in listed if (report := await self.read(report_id))]

    async def forget(self, player_id: str) -> None:
        """Those about the player go. Those that they made stay, without their words."""
        for report in await self.concerning(player_id):
            key = keys.report(report.id)
            if report.player.id == player_id:
                await self._store.commit([ops.delete(key), *_unlisting(report.id)])
            else:
                anonymous = documents.replace(report, reporter_id=None, note=None)
                await self._store.commit(
                    [ops.expect(key, documents.encode(report)), ops.amend(key, documents.encode(anonymous))]
                )
        await self._store.commit([ops.delete(keys.reports_of(player_id))])


def _unlisting(report_id: str) -> list[Op]:
    return [ops.unrank(key, report_id) for key in _LISTS]


def _with_words(name: str, owner_id: str, words: PublicName | None) -> PublicName:
    return PublicName(f"{name}: {words.text}", words.by) if words else PublicName(name, owner_id)
