"""What each kind of action does to a player, and how it is undone."""

from dataclasses import dataclass, field
from functools import partial
from typing import Literal, TypeAlias, get_args

import sqlalchemy as sa

from klondike_protocol.errors import ErrorCode
from klondike_protocol.requests import ModeratorAction
from klondike_server.database import tables
from klondike_server.discussion.comments import Comments
from klondike_server.games.holds import Hold
from klondike_server.moderation.reports import Reports
from klondike_server.players.conduct import DECISIONS, Decision, Term
from klondike_server.players.inbox import Item
from klondike_server.players.notices import notify
from klondike_server.players.player import StoredPlayer, guest_name
from klondike_server.races.news import ChatLine
from klondike_server.races.parts import Races
from klondike_server.records.results import Results
from klondike_server.runtime import documents
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services
from klondike_words import Text

#: The operator's alone, and the last two only by a command.
Appointment: TypeAlias = Literal["appoint", "dismiss", "appoint_operator", "dismiss_operator"]
ActionKind: TypeAlias = ModeratorAction | Appointment
#: These are only logged: they have no effect to carry out or undo.
Deed: TypeAlias = Literal[
    "announce",
    "maintenance_on",
    "maintenance_off",
    "pause_guests",
    "invite",
    "revoke_invite",
    "remove_player",
    "notify",
    "disconnect",
]
_MOST_UNTOLD = 10


@dataclass
class Action:
    id: str
    name: ActionKind | Deed
    at: int
    #: The id of a moderator or an operator; None for a command.
    by: str | None
    player_id: str
    #: The id of its player, game, report or comment.
    target: str
    reason: str | None = None
    until: int | None = None
    undone_at: int | None = None
    undone_by: str | None = None
    #: What it took away, for an undo to put back.
    old_name: str | None = None
    lines: dict[str, list[ChatLine]] = field(default_factory=dict)
    games: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    hold: Hold = False
    by_operator: bool = False

    @property
    def is_operators(self) -> bool:
        return self.by is None or self.by_operator

    @property
    def stands(self) -> bool:
        return self.undone_at is None


class Effects:
    def __init__(
        self, services: Services, races: Races, comments: Comments, reports: Reports, results: Results
    ) -> None:
        self._services = services
        self._database = services.database
        self._results = results
        self._clock = services.clock
        self._players = services.players
        self._games = services.games
        self._races = races
        self._comments = comments
        self._reports = reports

    async def prepare(self, action: Action, stored: StoredPlayer) -> None:
        """Note what an action will take away, or refuse one that would do nothing."""
        match action.name:
            case "reset_name":
                action.old_name = stored.player.name
                _require(
                    action.old_name != guest_name(action.player_id), Text("That player has no name to reset.")
                )
            case "purge_chat":
                action.lines = await self._lines_of(action.player_id)
                action.comments = await self._comments.ids_of(action.player_id)
                _require(
                    action.lines or action.comments, Text("No room or discussion holds a message of theirs.")
                )
            case "remove_comment":
                action.comments = [action.target]
            case "strike":
                action.games = [action.target]
                _require(
                    not (await self._games.over(action.target)).struck, Text("That result is struck already.")
                )
            case "strike_all":
                action.games = await self._results_that_count(action.player_id)
                _require(action.games, Text("That player has no ranked result to strike."))
            case "release":
                result = await self._games.over(action.target)
                action.hold = result.progress.held
                _require(action.hold, Text("That run is not held."))
                _require(not result.struck, Text("That result is struck. Undo the strike first."))

    async def _lines_of(self, player_id: str) -> dict[str, list[ChatLine]]:
        codes = await self._races.name_copies.codes(player_id)
        return {code: lines for code in codes if (lines := await self._races.chats.said_by(code, player_id))}

    async def _results_that_count(self, player_id: str) -> list[str]:
        counts = tables.results.c.ranked | tables.results.c.heat.is_not(None)
        recorded = sa.select(tables.results.c.game).where(
            tables.results.c.player == player_id, counts, ~tables.results.c.struck
        )
        games = list(await self._database.read(lambda db: db.scalars(recorded).all()))
        # A game has a row only once its race has ended.
        for code in await self._races.name_copies.codes(player_id):
            room = await self._races.rooms.find(code)
            if room and (entry := room.entry_of(player_id)) and entry.game not in games:
                found = await self._games.find(entry.game)
                if (
                    found
                    and found.game.deal.ranked
                    and found.progress.status != "playing"
                    and not found.struck
                ):
                    games.append(entry.game)
        return games

    async def apply(self, action: Action) -> None:
        step = f"{action.id}:{'do' if action.stands else 'undo'}"
        stored = await self._players.change(action.player_id, partial(self._edit, action), once=step)
        if stored is None:
            return
        if action.stands and action.name in DECISIONS:
            decision = Decision(action.name, action.reason)
            await self._services.inboxes.deliver(
                action.player_id, Item("decision", action.id, decision=decision)
            )
        for comment_id in action.comments:
            await self._comments.set_removed(comment_id, action.id, action.stands)
        match action.name:
            case "reset_name":
                await self._services.follow_rename(action.player_id)
            case "purge_chat":
                for code, lines in action.lines.items():
                    await self._races.chats.rewrite(
                        code, partial(_without if action.stands else _with, lines)
                    )
                # For lines that come back under an old name.
                await self._services.follow_rename(action.player_id)
            case "strike" | "strike_all":
                await self._results.rule_on(stored.player, action.games, struck=action.stands)
            case "release":
                await self._results.rule_on(
                    stored.player, [action.target], held=None if action.stands else action.hold
                )
            case "ban":
                await self._services.door.note_ban(action.player_id)
                await self._services.features.follow_exclusion(action.player_id)
            case "close_report":
                await self._reports.set_open(action.target, not action.stands)

    def _edit(self, action: Action, stored: StoredPlayer) -> list[Op]:
        conduct, player, parts = stored.conduct, stored.player, []
        if action.until:
            terms = conduct.bans if action.name == "ban" else conduct.silences
            terms.pop(action.id, None)
            if action.stands:
                terms[action.id], stored.kept = Term(action.until, action.reason), True
        elif action.name in get_args(Appointment):
            conduct.is_moderator, stored.kept = action.name.startswith("appoint") == action.stands, True
            conduct.is_operator = conduct.is_moderator and (
                conduct.is_operator or action.name.endswith("operator")
            )
            parts = self._players.reindexing(player.id)
        elif action.old_name:
            if player.name != (action.old_name if action.stands else guest_name(player.id)):
                return []  # they have chosen another since
            stored.player = documents.replace(
                player, name=guest_name(player.id) if action.stands else action.old_name
            )
            parts = self._players.announce_change(player.id)
        if action.stands and action.name in DECISIONS:
            decision = Decision(action.name, action.reason)
            stored.untold = [*stored.untold, decision][-_MOST_UNTOLD:]
            return parts + notify(player.id, decision=decision)
        return parts + notify(player.id)


def _require(condition: object, objection: Text) -> None:
    if not condition:
        raise RefusedError(ErrorCode.NOT_ALLOWED, objection)


def _without(lines: list[ChatLine], chat: list[ChatLine]) -> list[ChatLine]:
    purged = {line.id for line in lines}
    return [line for line in chat if line.id not in purged]


def _with(lines: list[ChatLine], chat: list[ChatLine]) -> list[ChatLine]:
    return sorted(lines + _without(lines, chat), key=lambda line: line.said_at)
