"""What moderators and the operator do, and the log of it.

An action is logged first, with all that undoing it needs, in one commit with its job. Carrying it out then
brings the store in line with the entry as it stands, done or undone, so it is safe to repeat.
"""

from secrets import token_hex

from klondike_protocol.errors import ErrorCode
from klondike_server.discussion.comments import Comments
from klondike_server.moderation import keys
from klondike_server.moderation.effects import Action, ActionKind, Effects
from klondike_server.moderation.reports import Reports
from klondike_server.players.player import StoredPlayer
from klondike_server.runtime import documents, jobs
from klondike_server.runtime.changes import change_document
from klondike_server.runtime.clock import SECOND
from klondike_server.runtime.refusal import BadFieldError, RefusedError
from klondike_server.store import ops
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services


class Actions:
    """``by`` is a moderator's id, or None for the operator."""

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
    ) -> Action:
        """``target`` is the id of a game, a report, a comment or a player, as the action needs."""
        if (name in ("silence", "ban")) != (for_s is not None):
            raise BadFieldError("for_s", "The field 'for_s' goes with a silence or a ban, and only them.")
        stored, now = await self._player_behind(name, target), self._clock.now()
        _require_authority(by, stored)
        action = Action(
            token_hex(8), name, now, by, stored.player.id, target, reason, for_s and now + for_s * SECOND
        )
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

    async def _player_behind(self, name: ActionKind, target: str) -> StoredPlayer:
        if name in ("strike", "release"):
            target = (await self._games.over(target))[0].player.id
        elif name == "remove_comment":
            target = (await self._comments.named(target)).author
        elif name == "close_report":
            if (report := await self._reports.read(target)) is None:
                raise RefusedError(ErrorCode.NOT_FOUND, "No report has that id.")
            target = report.player.id
        return await self._players.named(target)

    async def undo(self, by: str | None, action_id: str) -> Action:
        async def mark(action: Action) -> list[Op]:
            if action.stands:
                _require_authority(by, await self._players.named(action.player_id))
                if by and action.name in ("appoint", "dismiss"):
                    raise RefusedError(ErrorCode.NOT_ALLOWED, "Only the operator decides who moderates.")
                action.undone_at, action.undone_by = self._clock.now(), by
            return [self._carry_out_soon(action_id)]

        key = keys.action(action_id)
        if action_id.isalnum() and (action := await change_document(self._store, Action, key, mark)):
            await self.carry_out(action_id)
            return action
        raise RefusedError(ErrorCode.NOT_FOUND, "No action has that id.")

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


def _require_authority(by: str | None, stored: StoredPlayer) -> None:
    if by and stored.conduct.is_moderator:
        message = "Only the operator can act on a moderator, and that includes you."
        raise RefusedError(ErrorCode.NOT_ALLOWED, message)
