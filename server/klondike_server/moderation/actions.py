"""What moderators and the operator do, and the log of it.

An action is logged first, with all that undoing it needs, in one commit with its job. Carrying it out then
brings the store in line with the entry as it stands, done or undone, so it is safe to repeat.
"""

from secrets import token_hex

from klondike_protocol.errors import ErrorCode
from klondike_server.discussion.comments import Comments
from klondike_server.moderation import keys
from klondike_server.moderation.effects import Action, ActionKind, Deed, Effects
from klondike_server.moderation.reports import Reports
from klondike_server.players.player import Player, StoredPlayer
from klondike_server.runtime import documents, jobs
from klondike_server.runtime.changes import change_document
from klondike_server.runtime.clock import SECOND
from klondike_server.runtime.refusal import BadFieldError, RefusedError
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services
from klondike_words import Text


class Actions:
    """``by`` is the id of a moderator or an operator, or None for a command on the server."""

    def __init__(self, services: Services, reports: Reports, comments: Comments, effects: Effects) -> None:
        self._store = services.store
        self._clock = services.clock
        self._players = services.players
        self._games = services.games
        self._reports = reports
        self._comments = comments
        self._effects = effects

    async def take(
        self,
        by: str | None,
        name: ActionKind,
        target: str,
        *,
        for_s: int | None = None,
        reason: str | None = None,
        shown_name: str | None = None,
    ) -> Action:
        """``target`` is the id of a game, a report, a comment or a player, as the action needs."""
        if (name in ("silence", "ban")) != (for_s is not None):
            raise BadFieldError(
                "for_s", Text("The field 'for_s' goes with a silence or a ban, and only them.")
            )
        stored, now = await self._player_behind(name, target), self._clock.now()
        is_operator = await self._is_operator(by)
        _require_authority(by, is_operator, stored, name)
        if name == "reset_name" and by:
            await self._require_same_name(stored.player, shown_name)
        action = Action(
            token_hex(8), name, now, by, stored.player.id, target, reason, for_s and now + for_s * SECOND
        )
        action.by_operator = is_operator
        await self._effects.prepare(action, stored)
        await self._store.commit(
            [
                ops.put(keys.action(action.id), documents.encode(action)),
                self._carry_out_soon(action.id),
                ops.rank(keys.log(), action.id, -now),
                ops.rank(keys.actions_on(action.player_id), action.id, now),
            ]
        )
        await self.carry_out(action.id)
        return action

    async def note(
        self,
        by: str | None,
        name: Deed,
        target: str = "",
        *,
        reason: str | None = None,
        until: int | None = None,
    ) -> None:
        action = Action(token_hex(8), name, self._clock.now(), by, "", target, reason, until)
        action.by_operator = await self._is_operator(by)
        await self._store.commit(
            [
                ops.put(keys.action(action.id), documents.encode(action)),
                ops.rank(keys.log(), action.id, -action.at),
            ]
        )

    async def _is_operator(self, by: str | None) -> bool:
        return by is None or (await self._players.existing(by)).conduct.is_operator

    async def _require_same_name(self, player: Player, shown_name: str | None) -> None:
        """Where the moderator does not say which name they mean, an open report does."""
        meant = [shown_name] if shown_name else await self._reports.names_reported(player.id)
        if meant and player.name not in meant:
            message = Text(
                "They have changed their name to {name} since, so nothing was reset.", name=player.name
            )
            raise RefusedError(ErrorCode.NOT_ALLOWED, message, field="shown_name")

    async def _player_behind(self, name: ActionKind, target: str) -> StoredPlayer:
        if name in ("strike", "release"):
            target = (await self._games.over(target)).game.player.id
        elif name == "remove_comment":
            target = (await self._comments.named(target)).author
        elif name == "close_report":
            if (report := await self._reports.read(target)) is None:
                raise RefusedError(ErrorCode.NOT_FOUND, Text("No report has that id."))
            target = report.player.id
        return await self._players.named(target)

    async def undo(self, by: str | None, action_id: str) -> Action:
        async def mark(action: Action) -> list[Op]:
            if action.stands:
                is_operator = await self._is_operator(by)
                if not action.player_id:
                    raise RefusedError(ErrorCode.NOT_ALLOWED, Text("That cannot be undone."))
                if action.is_operators and not is_operator:
                    raise RefusedError(
                        ErrorCode.NOT_ALLOWED, Text("Only the operator can undo what the operator did.")
                    )
                _require_authority(by, is_operator, await self._players.named(action.player_id), action.name)
                action.undone_at, action.undone_by = self._clock.now(), by
            return [self._carry_out_soon(action_id)]

        key = keys.action(action_id)
        if action_id.isalnum() and (action := await change_document(self._store, Action, key, mark)):
            await self.carry_out(action_id)
            return action
        raise RefusedError(ErrorCode.NOT_FOUND, Text("No action has that id."))

    def _carry_out_soon(self, action_id: str) -> Op:
        partition = ops.partition_of(keys.action(action_id))
        return jobs.schedule(partition, self._clock.now() + jobs.BACKSTOP_MS, "action", action_id)

    async def carry_out(self, action_id: str) -> None:
        """The "action" job."""
        key, done = keys.action(action_id), None
        while (document := await self._store.get(key)) and document != done:
            await self._effects.apply(documents.decode(Action, document))
            done = document
        # Run again later, it could undo what a newer action has done.
        await self._store.commit(
            [ops.expect(key, done), jobs.cancel(ops.partition_of(key), "action", action_id)]
        )

    async def read(self, action_id: str) -> Action | None:
        return await documents.read(self._store, Action, keys.action(action_id))

    async def taken_on(self, player_id: str) -> list[Action]:
        listed = await self._store.whole(keys.actions_on(player_id))
        return [action for action_id, _ in listed if (action := await self.read(action_id))]

    async def forget(self, player_id: str) -> None:
        """The log keeps who did what and when, and nothing that the player wrote or was called."""
        for action in await self.taken_on(player_id):
            bare = documents.replace(action, reason=None, old_name=None, lines={})
            await self._store.commit([ops.put(keys.action(action.id), documents.encode(bare))])
        await self._store.commit([ops.delete(keys.actions_on(player_id))])


def _require_authority(by: str | None, is_operator: bool, stored: StoredPlayer, name: str) -> None:
    if by and (name.endswith("_operator") or (stored.conduct.is_operator and name != "close_report")):
        raise RefusedError(
            ErrorCode.NOT_ALLOWED, Text("Only a command on the server can act on an operator.")
        )
    if not is_operator and stored.conduct.is_moderator:
        message = Text("Only the operator can act on a moderator, and that includes you.")
        raise RefusedError(ErrorCode.NOT_ALLOWED, message)
