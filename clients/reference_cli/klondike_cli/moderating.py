"""The operator's commands about players and results."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from klondike_cli.failure import CommandError
from klondike_cli.operator import DataDir, Redis, administer

if TYPE_CHECKING:
    from klondike_server.app.site import Site

app = typer.Typer()

Who = Annotated[str, typer.Argument(help="A player's id, short id such as 8b71, or link.")]


class ActionName(StrEnum):
    RESET_NAME = "reset-name"
    PURGE_CHAT = "purge-chat"
    SILENCE = "silence"
    BAN = "ban"
    STRIKE_ALL = "strike-all"
    RELEASE = "release"
    UNDO = "undo"


def _message(text: str) -> str:
    from klondike_protocol.limits import CHAT_LENGTH
    from klondike_protocol.text import clean_text

    if not 0 < len(text := clean_text(text)) <= CHAT_LENGTH:
        raise CommandError(f"The message must have 1 to {CHAT_LENGTH} characters.")
    return text


@app.command()
def moderator(
    player: Who,
    remove: Annotated[bool, typer.Option("--remove", help="Take the role away.")] = False,
    redis: Redis = None,
    data_dir: DataDir = None,
) -> None:
    """Make a player a moderator."""
    from klondike_server.moderation.lookup import find_player

    async def work(site: "Site") -> str:
        found = await find_player(site.services, player)
        await site.actions.take(None, "dismiss" if remove else "appoint", found.id)
        return f"{found.name} is {'no moderator now' if remove else 'a moderator, and can open /moderation'}."

    administer(work, redis, data_dir)


@app.command()
def moderate(
    action: ActionName,
    target: Annotated[str, typer.Argument(help="A player; a game to release; an action's id to undo.")],
    hours: Annotated[float, typer.Option(min=0.001, max=87_600, help="Of a silence or a ban.")] = 24,
    reason: Annotated[str | None, typer.Option(help="For the log and the player.")] = None,
    redis: Redis = None,
    data_dir: DataDir = None,
) -> None:
    """Do what a moderator can, to anyone."""
    from typing import cast

    from klondike_server.moderation.effects import ActionKind
    from klondike_server.moderation.lookup import find_player, id_in

    async def work(site: "Site") -> str:
        if action is ActionName.UNDO:
            return f"Undid the {(await site.actions.undo(None, target.strip())).name.replace('_', '-')}."
        taken = await site.actions.take(
            None,
            cast(ActionKind, action.replace("-", "_")),
            id_in(target) if action is ActionName.RELEASE else (await find_player(site.services, target)).id,
            for_s=round(hours * 3600) if action in (ActionName.SILENCE, ActionName.BAN) else None,
            reason=reason and _message(reason),
        )
        name = (await site.services.players.named(taken.player_id)).player.name
        return f"Done: {action}, for {taken.old_name or name}. To undo it: klondike moderate undo {taken.id}"

    administer(work, redis, data_dir)


@app.command()
def remove_result(
    game: Annotated[str, typer.Argument(help="A game's id, or its replay's link.")],
    redis: Redis = None,
    data_dir: DataDir = None,
) -> None:
    """Strike a game from leaderboards, ratings and its series."""
    from klondike_server.moderation.lookup import find_player, id_in

    async def work(site: "Site") -> str:
        found, game_id = await site.services.games.summary(id_in(game)), id_in(game)
        if found is None or found[1].status == "playing":
            raise CommandError(f"No game that is over has the id {game}.")
        owner = await find_player(site.services, game_id)
        report = f"Removed {owner.name}'s game {game_id} from the leaderboards."
        if found[0].struck:
            return f"The game {game_id} is struck already, so nothing was changed."
        taken = await site.actions.take(None, "strike", game_id)
        return f"{report}\nTo undo it: klondike moderate undo {taken.id}"

    administer(work, redis, data_dir)


@app.command()
def remove_player(player: Who, redis: Redis = None, data_dir: DataDir = None) -> None:
    """Delete a player, with their results, replays and chat."""
    from klondike_server.moderation.lookup import find_player

    async def work(site: "Site") -> str:
        found = await find_player(site.services, player)
        await site.services.players.delete(found.id)
        await site.services.features.follow_deletion(found.id)
        return f"Deleted {found.name}."

    administer(work, redis, data_dir)


@app.command()
def notify(player: Who, message: str, redis: Redis = None, data_dir: DataDir = None) -> None:
    """Show a message on each device that a player has connected now."""
    from klondike_server.moderation.lookup import find_player
    from klondike_server.players import notices

    async def work(site: "Site") -> str:
        found = await find_player(site.services, player)
        await site.services.store.commit(
            notices.notify(found.id, {"type": "notice", "message": _message(message)})
        )
        return f"Sent. {found.name} sees it only if connected now."

    administer(work, redis, data_dir)


@app.command()
def disconnect(player: Who, redis: Redis = None, data_dir: DataDir = None) -> None:
    """Close a player's connections on every node. They may connect again."""
    from klondike_server.moderation.lookup import find_player
    from klondike_server.players import notices

    async def work(site: "Site") -> str:
        found = await find_player(site.services, player)
        await site.services.store.commit(notices.notify(found.id, disconnect=True))
        return f"Closing any connection of {found.name}."

    administer(work, redis, data_dir)
