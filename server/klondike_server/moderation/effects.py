"""What each kind of action does to a player, and how it is undone."""

from dataclasses import dataclass, field
from functools import partial
from typing import Literal, TypeAlias

from klondike_protocol.errors import ErrorCode
from klondike_protocol.requests import ModeratorAction
from klondike_server.discussion.comments import Comments
from klondike_server.games.holds import Hold
from klondike_server.moderation.reports import Reports
from klondike_server.players.conduct import Term
from klondike_server.players.notices import notify
from klondike_server.players.player import StoredPlayer, guest_name
from klondike_server.races.news import ChatLine
from klondike_server.races.parts import Races
from klondike_server.records import history
from klondike_server.runtime import documents
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services

#: The last two are the operator's alone.
ActionKind: TypeAlias = ModeratorAction | Literal["appoint", "dismiss"]

_TOLD = {
    "reset_name": "A moderator has reset your name.",
    "purge_chat": "A moderator has removed your messages.",
    "remove_comment": "A moderator has removed a comment of yours.",
    "silence": "A moderator has silenced you for a time.",
    "strike": "A moderator has struck a result of yours.",
    "strike_all": "A moderator has struck your results.",
    "release": "A moderator has released your held run, so it counts.",
    "appoint": "You are now a moderator. See /moderation.",
}


@dataclass
class Action:
    id: str
    name: ActionKind
    at: int
    #: A moderator's id; None for the operator.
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

    @property
    def stands(self) -> bool:
        return self.undone_at is None


class Effects:
    def __init__(self, services: Services, races: Races, comments: Comments, reports: Reports) -> None:
        self._services = services
        self._store = services.store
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
                _require(action.old_name != guest_name(action.player_id), "That player has no name to reset.")
            case "purge_chat":
                action.lines = await self._lines_of(action.player_id)
                action.comments = await self._comments.ids_of(action.player_id)
                _require(action.lines or action.comments, "No room or discussion holds a message of theirs.")
            case "remove_comment":
                action.comments = [action.target]
            case "strike":
                action.games = [action.target]
                _require(
                    not (await self._games.over(action.target))[0].struck, "That result is struck already."
                )
            case "strike_all":
                for game_id in await self._games_of(action.player_id):
                    found = await self._games.summary(game_id)
                    if (
                        found
                        and (found[0].deal.ranked or found[0].heat)
                        and found[1].status != "playing"
                        and not found[0].struck
                    ):
                        action.games.append(game_id)
                _require(action.games, "That player has no ranked result to strike.")
            case "release":
                action.hold = (await self._games.over(action.target))[1].held
                _require(action.hold, "That run is not held.")

    async def _lines_of(self, player_id: str) -> dict[str, list[ChatLine]]:
        codes = await self._races.name_copies.codes(player_id)
        return {code: lines for code in codes if (lines := await self._races.chats.said_by(code, player_id))}

    async def _games_of(self, player_id: str) -> list[str]:
        """A game is in its player's history only once its race has ended."""
        games = [game_id for _, game_id in await history.games_of(self._store, player_id)]
        for code in await self._races.name_copies.codes(player_id):
            room = await self._races.rooms.find(code)
            if room and (entry := room.entry_of(player_id)) and entry.game not in games:
                games.append(entry.game)
        return games

    async def apply(self, action: Action) -> None:
        step = f"{action.id}:{'do' if action.stands else 'undo'}"
        stored = await self._players.change(action.player_id, partial(self._edit, action), once=step)
        if stored is None:
            return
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
                for game_id in action.games:
                    if await self._games.set_struck(game_id, action.stands):
                        await self._services.follow_revision(game_id)
            case "release":
                await self._games.set_hold(action.target, False if action.stands else action.hold)
                await self._services.follow_revision(action.target)
            case "close_report":
                await self._reports.set_open(action.target, not action.stands)

    def _edit(self, action: Action, stored: StoredPlayer) -> list[Op]:
        conduct, player, parts = stored.conduct, stored.player, []
        if action.until:
            terms = conduct.bans if action.name == "ban" else conduct.silences
            terms.pop(action.id, None)
            if action.stands:
                terms[action.id], stored.kept = Term(action.until, action.reason), True
        elif action.name in ("appoint", "dismiss"):
            conduct.is_moderator, stored.kept = (action.name == "appoint") == action.stands, True
        elif action.old_name and (action.stands or player.name == guest_name(player.id)):
            stored.player = documents.replace(
                player, name=guest_name(player.id) if action.stands else action.old_name
            )
            parts = self._players.announce_change(player.id)
        if action.stands and action.name in _TOLD:
            message = " ".join(
                filter(None, (_TOLD[action.name], action.reason and f"Reason: {action.reason}"))
            )
            return parts + notify(player.id, {"type": "notice", "message": message})
        return parts + notify(player.id)


def _require(condition: object, objection: str) -> None:
    if not condition:
        raise RefusedError(ErrorCode.NOT_ALLOWED, objection)


def _without(lines: list[ChatLine], chat: list[ChatLine]) -> list[ChatLine]:
    purged = {line.id for line in lines}
    return [line for line in chat if line.id not in purged]


def _with(lines: list[ChatLine], chat: list[ChatLine]) -> list[ChatLine]:
    return sorted(lines + _without(lines, chat), key=lambda line: line.said_at)
