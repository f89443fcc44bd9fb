"""The words of a link's preview. They are made from what any stranger with that link could read."""

import asyncio
import re
from contextlib import suppress
from datetime import date, datetime
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit
from zoneinfo import ZoneInfo

from klondike_protocol.parsing import BadFrameError, request_from_text
from klondike_protocol.text import code_in
from klondike_server.play.presence import RoomNotFoundError
from klondike_server.previews.limits import PREVIEWS
from klondike_server.races.parts import Races
from klondike_server.runtime.phrases import counted, long_date, result_of
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import StoreUnavailableError
from klondike_server.wiring.feature import Preview
from klondike_server.wiring.reader import Reader
from klondike_server.wiring.services import Services

#: A person waits for the page, and only a crawler for this.
_PATIENCE_S = 0.5
_KINDS = ("r", "daily", "replay", "beat", "race", "club", "join", "t")
_INVITATION = "You are invited to race"
#: Phones type curly quotes and dashes by themselves.
_PLAIN_MARKS = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")


class Previews:
    def __init__(self, services: Services, races: Races, reader: Reader) -> None:
        self._throttle = services.throttle
        self._guesses = services.shared_throttle
        self._reader = reader
        self._rooms = races.rooms

    async def of(self, page: str, address: str) -> Preview:
        """Whatever is wrong, secret or private gets the site's own."""
        with suppress(RefusedError, BadFrameError, StoreUnavailableError, TimeoutError, ValueError):
            parts = urlsplit(page)
            kind, *rest = [re.sub(r"\W+$", "", unquote(each)) for each in parts.path.split("/")[1:]] or [""]
            query = {name: values[-1] for name, values in parse_qs(parts.query).items()}
            if kind in _KINDS:
                self._throttle.spend(PREVIEWS, address)
                async with asyncio.timeout(_PATIENCE_S):
                    return await self._describe(kind, [*rest, "", ""], query, address)
        return Preview()

    async def _describe(self, kind: str, parts: list[str], query: dict[str, str], address: str) -> Preview:
        async def ask(request: str, **fields: str) -> Any:
            return await self._reader.ask(request_from_text(request, fields), address)

        match kind:
            case "r":
                return await self._room(code_in(parts[0]), address)
            case "daily":
                day = await ask("daily", **{name: query[name] for name in ("draw", "date") if name in query})
                board = await ask(
                    "leaderboard", board="daily", draw=str(day["draw"]), date=day["date"], limit="1"
                )
                return _daily(day, board)
            case "replay" | "beat":
                return _replay(await ask("replay", game=parts[0]), kind)
            case "race":
                return _race(await ask("race", code=parts[0], race=parts[1]))
            case "club":
                return _club((await ask("club", club=parts[0]))["club"], f"/club/{code_in(parts[0])}")
            case "join":
                return _club((await ask("club", invite=parts[0]))["club"], f"/join/{code_in(parts[0])}")
        return _tournament(await ask("tournament", tournament=parts[0], limit="3"))

    async def _room(self, code: str, address: str) -> Preview:
        async with self._guesses.guessing(address):
            if (room := await self._rooms.read(code)).club:
                raise RoomNotFoundError
        host = room.seats.get(room.host or "")
        title = f"{host.player.name} invites you to race" if host else "A solitaire race"
        detail = f"Draw {room.settings.rules.draw}, {counted(len(room.seats), 'player')} so far"
        description = f"{detail}. Everyone gets the same deal, and the first to win it takes the race."
        return Preview(
            room.listed_as.text if room.listed_as else title, description, _INVITATION, detail, f"/r/{code}"
        )


def _drawable(name: str, otherwise: str) -> str:
    plain = name.translate(_PLAIN_MARKS)
    return plain if plain.isascii() else otherwise


def _leaders(rows: list[Any]) -> str:
    names = [row["player"]["name"] for row in rows if row["place"] == rows[0]["place"]]
    return " and ".join(names) if len(names) <= 2 else f"{names[0]}, {names[1]} and others"


def _daily(day: Any, board: Any) -> Preview:
    when, best = long_date(date.fromisoformat(day["date"])), next(iter(board["entries"]), None)
    state = (
        f"The best of {counted(board['total'], 'player')} is {result_of(best)}" if best else "Be the first"
    )
    page = f"/daily?draw={day['draw']}&date={day['date']}"
    title = f"The daily challenge of {when}, draw {day['draw']}"
    return Preview(title, f"One deal, one try, everyone. {state}.", f"The daily of {when}", state, page)


def _replay(replay: Any, kind: str) -> Preview:
    result, name = replay["result"], replay["result"]["player"]["name"]
    headline, detail = f"Beat {result_of(result)} on this deal", f"Draw {replay['rules']['draw']}"
    how = "won it in" if result["status"] == "won" else "reached"
    description = f"{name} {how} {result_of(result)}, with {counted(result['moves'], 'move')}. {detail}."
    invitation = "Race their ghost." if kind == "beat" else "Watch the replay, then try it."
    return Preview(headline, f"{description} {invitation}", headline, detail, f"/{kind}/{replay['game']}")


def _race(race: Any) -> Preview:
    rows, detail = race["standings"], f"A race of {len(race['standings'])}, draw {race['rules']['draw']}"
    outcome = f"{'won in' if rows[0]['status'] == 'won' else 'led with'} {result_of(rows[0])}"
    podium = ", ".join(f"{row['place']}. {row['player']['name']} {result_of(row)}" for row in rows[:3])
    title = f"{_leaders(rows)} {outcome}"
    page = f"/race/{race['code']}/{race['race']}"
    return Preview(title, f"{detail}: {podium}.", _drawable(title, outcome.capitalize()), detail, page)


def _club(club: Any, page: str) -> Preview:
    detail = f"A solitaire club of {counted(club['members'], 'member')}"
    description = f"{detail}, with its own leaderboards, races and tournaments."
    title = f"Join {club['name']}"
    return Preview(title, description, _drawable(title, "Join the club"), detail, page)


def _tournament(page: Any) -> Preview:
    tournament, best = page["tournament"], next(iter(page["standings"]), None)
    start = datetime.fromtimestamp(tournament["starts_at"] // 1000, ZoneInfo(tournament["timezone"]))
    size = f"{counted(tournament['deals'], 'deal')}, {counted(tournament['entrants'], 'player')}"
    state = {"scheduled": f"{long_date(start)}, {start:%H:%M %Z}", "running": "Under way"}.get(
        tournament["phase"], tournament["phase"].capitalize()
    )
    lead = ""
    if best and best["points"]:
        verb = "won" if tournament["phase"] == "finished" else "in the lead"
        lead = f" {_leaders(page['standings'])} {verb} with {counted(best['points'], 'point')}."
    headline = _drawable(tournament["name"], "A solitaire tournament")
    description = f"A solitaire tournament: {size}. {state}.{lead}"
    return Preview(tournament["name"], description, headline, f"{state}. {size}", f"/t/{tournament['id']}")
