"""A tournament's chat on one node. It is stored as a room's is, and only entrants and organisers hear it."""

from klondike_protocol import dicts
from klondike_protocol.limits import CHAT_HISTORY
from klondike_server.net.frames import Frames
from klondike_server.play.presence import Mirror, Visitor
from klondike_server.races import keys as race_keys
from klondike_server.races.chat import Chats
from klondike_server.races.news import ChatLine
from klondike_server.tournaments import keys
from klondike_server.tournaments.parts import TournamentParts
from klondike_server.tournaments.tournament import Tournament
from klondike_server.wiring.services import Services


class Talk:
    def __init__(self, mirror: Mirror, services: Services, parts: TournamentParts) -> None:
        self._mirror, self._store, self._parts, self._chats = mirror, services.store, parts, Chats(services)
        self._policy = services.policy
        self._is_listed = False
        self._lines: list[ChatLine] = []
        self._insiders: set[str] = set()
        self._chat_version: bytes | None = None
        self._insiders_version: object = None

    def lines_for(self, visitor: Visitor) -> list[dicts.ChatLine]:
        lines = self._lines if visitor.player.id in self._insiders else []
        return [line.view() for line in lines if self._is_for(line, visitor)]

    def _is_for(self, line: ChatLine, visitor: Visitor) -> bool:
        return line.is_for(visitor, self._policy, among_strangers=self._is_listed)

    async def catch_up(self, tournament: Tournament) -> None:
        """Tell the listeners of new lines, and show the room anew to those whose chat differs otherwise."""
        code, self._is_listed = tournament.id, tournament.terms.listed
        version, revision = await self._store.get_many([race_keys.chat_version(code), keys.revision(code)])
        lines = self._lines if version == self._chat_version else await self._chats.read(code)
        known, were_insiders = self._lines, self._insiders
        if lines:
            await self._read_insiders(tournament, revision)
        self._lines, self._chat_version = lines, version
        if lines is known and self._insiders is were_insiders:
            return
        new = _added(known, lines)
        frames = [(line, Frames(self._event(line))) for line in new or ()]
        for visitor in self._mirror.listeners():
            hears = visitor.player.id in self._insiders
            if (hears and new is None) or (known and hears != (visitor.player.id in were_insiders)):
                self._mirror.show_anew(visitor)
                continue
            for line, frame in frames if hears else ():
                if self._is_for(line, visitor):
                    visitor.connection.send(frame[visitor.language])

    async def _read_insiders(self, tournament: Tournament, revision: bytes | None) -> None:
        club = await self._parts.clubs.read(tournament.club or "")
        if (revision, club) != self._insiders_version:
            runners = [club.owner, *club.admins] if club else [tournament.organiser or ""]
            self._insiders = {*await self._parts.roster.ids(tournament.id), *runners}
            self._insiders_version = revision, club

    def _event(self, line: ChatLine) -> dicts.Chat:
        return dicts.Chat(type="chat", code=self._mirror.code, race=self._mirror.race_number, **line.view())


def _added(known: list[ChatLine], lines: list[ChatLine]) -> list[ChatLine] | None:
    """Return None if more has happened than that lines were added, and the oldest dropped to make room."""
    known_ids = {line.id for line in known}
    new = [line for line in lines if line.id not in known_ids]
    return new if (known + new)[-CHAT_HISTORY:] == lines else None
