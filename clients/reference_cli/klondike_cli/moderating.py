"""The operator's commands about players and results."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from klondike_cli.failure import CommandError
from klondike_cli.operator import Database, DataDir, Redis, administer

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
    CLOSE_REPORT = "close-report"
    REMOVE_COMMENT = "remove-comment"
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
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Make a player a moderator."""
    from klondike_server.moderation.lookup import find_player

    async def work(site: "Site") -> str:
        found = await find_player(site.services, player)
        if remove and (await site.services.players.existing(found.id)).conduct.is_operator:
            raise CommandError(
                f"{found.name} is an operator. Take that away with: klondike operator {player} --remove"
            )
        await site.actions.take(None, "dismiss" if remove else "appoint", found.id)
        return f"{found.name} is {'no moderator now' if remove else 'a moderator, and can open /moderation'}."

    administer(work, redis, database, data_dir)


@app.command()
def moderate(
    action: ActionName,
    target: Annotated[
        str, typer.Argument(help="A player; or the id of the game, report, comment or action.")
    ],
    hours: Annotated[float, typer.Option(min=0.001, max=87_600, help="Of a silence or a ban.")] = 24,
    reason: Annotated[str | None, typer.Option(help="For the log and the player.")] = None,
    redis: Redis = None,
    database: Database = None,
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
            id_in(target)
            if action in (ActionName.RELEASE, ActionName.CLOSE_REPORT, ActionName.REMOVE_COMMENT)
            else (await find_player(site.services, target)).id,
            for_s=round(hours * 3600) if action in (ActionName.SILENCE, ActionName.BAN) else None,
            reason=reason and _message(reason),
        )
        name = (await site.services.players.named(taken.player_id)).player.name
        return f"Done: {action}, for {taken.old_name or name}. To undo it: klondike moderate undo {taken.id}"

    administer(work, redis, database, data_dir)


@app.command()
def held(redis: Redis = None, database: Database = None, data_dir: DataDir = None) -> None:
    """List the latest wins that await review."""
    from klondike_cli.wording import duration
    from klondike_server.moderation.held_wins import held_wins

    async def work(site: "Site") -> str:
        found, total = await site.services.database.read(held_wins, 0, 50)
        named = await site.services.players.shown(each.game.player.id for each in found)
        lines = [
            f"{each.game.id}  {duration(each.progress.sort_key)}, credit {each.progress.credit_ms} ms, "
            f"held for its {each.progress.held}  {named[each.game.player.id].name}"
            for each in found
            if each.game.player.id in named
        ]
        advice = (
            "Release one with: klondike moderate release GAME. Strike it with: klondike remove-result GAME"
        )
        return "\n".join([f"Awaiting review: {total}.", *lines, advice]) if total else "No win awaits review."

    administer(work, redis, database, data_dir)


@app.command()
def remove_result(
    game: Annotated[str, typer.Argument(help="A game's id, or its replay's link.")],
    redis: Redis = None,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Strike a game from leaderboards, ratings and its series."""
    from klondike_server.moderation.lookup import find_player, id_in

    async def work(site: "Site") -> str:
        found, game_id = await site.services.games.find(id_in(game)), id_in(game)
        if found is None or found.progress.status == "playing":
            raise CommandError(f"No game that is over has the id {game}.")
        owner = await find_player(site.services, game_id)
        report = f"Removed {owner.name}'s game {game_id} from the leaderboards."
        if found.struck:
            return f"The game {game_id} is struck already, so nothing was changed."
        taken = await site.actions.take(None, "strike", game_id)
        return f"{report}\nTo undo it: klondike moderate undo {taken.id}"

    administer(work, redis, database, data_dir)


@app.command()
def remove_player(
    player: Who, redis: Redis = None, database: Database = None, data_dir: DataDir = None
) -> None:
    """Delete a player, with their results, replays and chat."""
    from klondike_server.moderation.lookup import find_player

    async def work(site: "Site") -> str:
        found = await find_player(site.services, player)
        await site.services.players.delete(found.id)
        await site.services.features.follow_deletion(found.id)
        await site.console.search.catch_up(found.id[:2])
        await site.actions.note(None, "remove_player", found.id)
        return f"Deleted {found.name}."

    administer(work, redis, database, data_dir)


@app.command()
def notify(
    player: Who, message: str, redis: Redis = None, database: Database = None, data_dir: DataDir = None
) -> None:
    """Show a message on each device that a player has connected now."""
    from klondike_server.moderation.lookup import find_player
    from klondike_server.players import notices

    async def work(site: "Site") -> str:
        found = await find_player(site.services, player)
        await site.services.store.commit(
            notices.notify(found.id, {"type": "notice", "message": _message(message)})
        )
        await site.actions.note(None, "notify", found.id)
        return f"Sent. {found.name} sees it only if connected now."

    administer(work, redis, database, data_dir)


@app.command()
def disconnect(player: Who, redis: Redis = None, database: Database = None, data_dir: DataDir = None) -> None:
    """Close a player's connections on every node. They may connect again."""
    from klondike_server.moderation.lookup import find_player
    from klondike_server.players import notices

    async def work(site: "Site") -> str:
        found = await find_player(site.services, player)
        await site.services.store.commit(notices.notify(found.id, disconnect=True))
        await site.actions.note(None, "disconnect", found.id)
        return f"Closing any connection of {found.name}."

    administer(work, redis, database, data_dir)
