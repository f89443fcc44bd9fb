"""The operator's console, as commands."""

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from klondike_cli.failure import CommandError
from klondike_cli.moderating import Who
from klondike_cli.operator import Database, DataDir, Redis, administer
from klondike_cli.options import Json
from klondike_cli.tables import aligned
from klondike_cli.tournament_text import local_time

if TYPE_CHECKING:
    from klondike_server.app.site import Site

app = typer.Typer()

_MOST_FOUND = 1000


def _request(kind: str, **fields: object) -> Any:
    """Check what was typed as the socket would."""
    from klondike_protocol.parsing import BadFrameError, request_from_text

    try:
        return request_from_text(
            kind, {name: str(value) for name, value in fields.items() if value is not None}
        )
    except BadFrameError as error:
        raise CommandError(str(error)) from None


def _plain(reply: Mapping[str, object]) -> Any:
    from klondike_server.net.frames import encoded
    from klondike_words.languages import ENGLISH

    return json.loads(encoded(reply, ENGLISH))


def _until(label: str, instant: int | None) -> list[str]:
    return [f"{label} until {local_time(instant)}"] if instant else []


def _player_line(player: Mapping[str, Any]) -> str:
    role = ["operator"] if player["operator"] else ["moderator"] if player["moderator"] else []
    marks = [*role, *_until("banned", player["banned_until"]), *_until("silenced", player["silenced_until"])]
    return f"{player['id']}  {player['name']}" + (f"  ({', '.join(marks)})" if marks else "")


def _invitation_line(each: Mapping[str, Any]) -> str:
    state = f"until {local_time(each['expires_at'])}" if each["works"] else "no longer works"
    return f"{each['code']}  used {each['used']} of {each['uses']}, {state}  {each['label'] or ''}"


def _action_lines(actions: Sequence[Mapping[str, Any]]) -> list[str]:
    def line(action: Mapping[str, Any]) -> str:
        about = [
            action["name"].replace("_", "-"),
            action["player"] and action["player"]["name"],
            action["reason"],
        ]
        about += (
            f"by {action['by']['name'] if action['by'] else 'a command'}",
            action["undone_at"] and "undone",
        )
        return f"{action['action']}  {local_time(action['at'])}  {', '.join(filter(None, about))}"

    return list(map(line, actions))


def _report_lines(reports: Sequence[Mapping[str, Any]]) -> list[str]:
    def line(report: Mapping[str, Any]) -> str:
        evidence = [each["text"] for each in report["lines"][-1:]] + (
            [report["run"]["result"]["game"]] if report["run"] else []
        )
        about = [
            f"{report['kind']} of {report['player']['name']} ({report['player']['id']})",
            *evidence,
            report["note"],
        ]
        return f"{report['report']}  {local_time(report['at'])}  {': '.join(filter(None, about))}"

    return list(map(line, reports))


@app.command()
def operator(
    player: Who,
    remove: Annotated[bool, typer.Option("--remove", help="Take the role away.")] = False,
    redis: Redis = None,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Make a player an operator, who can open the console in a browser."""
    from klondike_server.moderation.lookup import find_player

    async def work(site: "Site") -> str:
        found = await find_player(site.services, player)
        await site.actions.take(None, "dismiss_operator" if remove else "appoint_operator", found.id)
        return f"{found.name} is {'no operator now' if remove else 'an operator, and can open /console'}."

    administer(work, redis, database, data_dir)


@app.command()
def status(
    days: Annotated[bool, typer.Option("--days", help="Also show each of the last 90 days.")] = False,
    as_json: Json = False,
    redis: Redis = None,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Show who is online, today's figures and the site's health."""

    async def work(site: "Site") -> str:
        found = _plain(await site.console.status(None, _request("status")))
        if days:
            found["days"] = (await site.console.activity(None, _request("activity")))["days"]
        if as_json:
            return json.dumps(found)
        lines = [
            f"Online: {found['online']}. {', '.join(each['name'] for each in found['online_players'])}",
            f"Today: {found['players_today']} players and {found['games_today']} games. "
            f"Open reports: {found['open_reports']}.",
            *(f"{'ok ' if each['well'] else '!! '} {each['message']}" for each in found["health"]),
            *(
                f"Node {each['id']} on {each['host']}, version {each['version']}: {each['online']} online"
                for each in found["nodes"]
            ),
        ]
        if found["announcement"]:
            lines.append(f"Announced: {found['announcement']}")
        if found["maintenance"]:
            lines.append(_maintenance_line(found))
        rows = [[str(value) for value in day.values()] for day in found.get("days", ())]
        return "\n".join(
            lines + (aligned([["Date", "Players", "Came back", "Games"], *rows]) if days else [])
        )

    administer(work, redis, database, data_dir, database_may_be_down=True)


def _maintenance_line(found: Mapping[str, Any]) -> str:
    if found["safe_to_stop"]:
        return "The site is in maintenance, and it is safe to stop."
    return f"The site is in maintenance, but it is not yet safe to stop. Games in play: {found['playing']}."


@app.command()
def players(
    text: Annotated[
        str | None, typer.Argument(help="Part of a name.  [default: list the moderators]")
    ] = None,
    as_json: Json = False,
    redis: Redis = None,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Find players by part of a name, whatever its case and accents."""

    async def work(site: "Site") -> str:
        found = await site.console.players(None, _request("players", text=text), _MOST_FOUND)
        if found["more"]:
            typer.echo(f"These are the first {_MOST_FOUND}. Give more of the name.", err=True)
        listed = _plain(found)["players"]
        return json.dumps(listed) if as_json else "\n".join(map(_player_line, listed)) or "Nobody was found."

    administer(work, redis, database, data_dir)


@app.command("player")
def player_file(
    player: Who,
    as_json: Json = False,
    redis: Redis = None,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Show a player's games, devices, reports and sanctions."""
    from klondike_server.moderation.lookup import find_player

    async def work(site: "Site") -> str:
        stored = await site.services.players.named((await find_player(site.services, player)).id)
        found = _plain(await site.console.player_file(None, _request("player_file", player=stored.player.id)))
        found["games"] = _plain(await site.records.profiles.profile_of(stored))["recent"]
        sections = {
            "Latest games": [
                f"{each['game']}  {local_time(each['starts_at'])}  {each['status']}, {each['foundation']}/52"
                for each in found["games"]
            ],
            "Devices": [
                f"{each['name'] or each['id']}, seen {local_time(each['seen_at'] or 0)}"
                for each in found["devices"]
            ],
            "Reports": _report_lines(found["reports"]),
            "Actions": _action_lines(found["actions"]),
        }
        lines = [line for title, rows in sections.items() for line in ("", f"{title}:", *(rows or ["none"]))]
        return json.dumps(found) if as_json else "\n".join([_player_line(found["player"]), *lines])

    administer(work, redis, database, data_dir)


@app.command()
def reports(
    which: Annotated[
        Literal["reports", "arrivals", "log"],
        typer.Option("--list", help="Or another of the moderators' lists."),
    ] = "reports",
    as_json: Json = False,
    redis: Redis = None,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """List the open reports, those about moderators first."""
    from klondike_server.moderation.handlers import ModerationHandlers

    async def work(site: "Site") -> str:
        handlers = ModerationHandlers(site.services, site.reports, site.actions, site.cases)
        found = _plain(await handlers.lists(None, _request("moderation", list=which, limit=100)))
        arrivals = [
            f"{each['player']['id']}  {each['player']['name']} came from where {each['banned']['name']} did"
            for each in found["arrivals"]
        ]
        lines = [*_report_lines(found["reports"]), *arrivals, *_action_lines(found["log"])]
        return json.dumps(found[which]) if as_json else "\n".join(lines) or "There are none."

    administer(work, redis, database, data_dir)


@app.command()
def announce(
    message: Annotated[str | None, typer.Argument()] = None,
    hours: Annotated[float, typer.Option(min=0.001, max=8784, help="How long the banner stays.")] = 24,
    clear: Annotated[bool, typer.Option("--clear", help="Take the banner down.")] = False,
    redis: Redis = None,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Tell everyone who is connected, and show a banner to those who come."""
    if clear == (message is not None):
        raise CommandError("Give either a message or --clear.")
    request = _request("announce", message="-" if clear else message, for_s=round(hours * 3600))

    async def work(site: "Site") -> str:
        await site.console.announce(None, request.model_copy(update={"message": None}) if clear else request)
        return (
            "The banner is down."
            if clear
            else f"Announced. The banner stays for {hours:g} h, or until --clear."
        )

    administer(work, redis, database, data_dir)


@app.command()
def maintenance(
    state: Literal["on", "off"],
    wait: Annotated[bool, typer.Option("--wait", help="Return only once it is safe to stop.")] = False,
    redis: Redis = None,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Let no new game start, so that the site can be stopped once the races in play have ended."""
    import asyncio

    afterwards = "Afterwards, run: klondike maintenance off"

    async def work(site: "Site") -> str:
        await site.console.maintenance(None, _request("maintenance", on=str(state == "on").lower()))
        if state == "off":
            return "Maintenance is over, and games can start."
        while not (await site.console.status(None, _request("status")))["safe_to_stop"]:
            if not wait:
                return f"No new game starts. klondike status says when it is safe to stop.\n{afterwards}"
            await asyncio.sleep(1)
        return f"It is safe to stop.\n{afterwards}"

    administer(work, redis, database, data_dir, database_may_be_down=True)


@app.command()
def invite(
    uses: Annotated[int, typer.Option(min=1, max=100_000, help="How many new players it lets in.")] = 50,
    days: Annotated[float, typer.Option(min=0.0001, max=3650, help="How long it works.")] = 14,
    label: Annotated[str | None, typer.Option(help="A note for yourself, such as the class.")] = None,
    redis: Redis = None,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """Make an invitation to a site for members. One serves a whole class."""
    request = _request("invite", uses=uses, for_s=round(days * 86_400), label=label)

    async def work(site: "Site") -> str:
        (made,) = (await site.console.invite(None, request))["invitations"]
        url = next(
            (node.public_url for node in await site.console.nodes.all() if node.public_url), site.public_url
        )
        terms = f"It lets in up to {uses}, until {local_time(made['expires_at'])}."
        if url:
            return f"{terms} Send this link:\n{url}/invite/{made['code']}"
        return f"{terms} Send the site's address and this code:\n{made['code']}"

    administer(work, redis, database, data_dir)


@app.command()
def invitations(
    revoke: Annotated[str | None, typer.Option(metavar="CODE", help="Stop this one from working.")] = None,
    as_json: Json = False,
    redis: Redis = None,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """List the latest invitations, or revoke one."""

    async def work(site: "Site") -> str:
        if revoke is not None:
            await site.console.revoke_invite(None, _request("revoke_invite", invite=revoke))
            return "It no longer works. Those who have used it stay."
        found = (await site.console.invitations(None, _request("invitations", limit=100)))["invitations"]
        lines = list(map(_invitation_line, found))
        return (
            json.dumps(found)
            if as_json
            else "\n".join(lines) or "There are none. Make one with: klondike invite"
        )

    administer(work, redis, database, data_dir)


@app.command()
def pause_guests(
    hours: Annotated[float, typer.Argument(min=0, max=168, help="0 ends the pause.")],
    redis: Redis = None,
    database: Database = None,
    data_dir: DataDir = None,
) -> None:
    """For a while, let in no new player who has neither an invitation nor a sign-in."""
    from klondike_server.moderation.handlers import ModerationHandlers

    async def work(site: "Site") -> str:
        handlers = ModerationHandlers(site.services, site.reports, site.actions, site.cases)
        await handlers.pause_guests(None, _request("pause_guests", for_s=round(hours * 3600)))
        return f"No new guest gets in for {hours:g} h." if hours else "New guests are welcome again."

    administer(work, redis, database, data_dir)
