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
from klondike_server.runtime.phrases import result_of
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store import StoreUnavailableError
from klondike_server.wiring.feature import Preview
from klondike_server.wiring.reader import Reader
from klondike_server.wiring.services import Services
from klondike_words import Plural, Sentences, Text
from klondike_words.text import in_english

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
        self._policy = services.policy
        self._rooms = races.rooms
        self._players = services.players
        self._clock = services.clock

    async def of(self, page: str, address: str) -> Preview:
        """Whatever is wrong, secret or private gets the site's own."""
        with suppress(RefusedError, BadFrameError, StoreUnavailableError, TimeoutError, ValueError):
            parts = urlsplit(page)
            kind, *rest = [re.sub(r"\W+$", "", unquote(each)) for each in parts.path.split("/")[1:]] or [""]
            query = {name: values[-1] for name, values in parse_qs(parts.query).items()}
            if kind in _KINDS and not self._policy.is_for_members:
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
        host, draw, seated = room.seats.get(room.host or ""), room.settings.rules.draw, len(room.seats)
        title = (
            Text("{name} invites you to race", name=host.player.name) if host else Text("A solitaire race")
        )
        detail = Plural(
            "Draw {draw}, {count} player so far.", "Draw {draw}, {count} players so far.", seated, draw=draw
        )
        description = Sentences(
            detail, Text("Everyone gets the same deal, and the first to win it takes the race.")
        )
        if room.listed_as and self._policy.shows_text_by(
            await self._players.read(room.listed_as.by), self._clock.now()
        ):
            return Preview(room.listed_as.text, description, _INVITATION, detail, f"/r/{code}")
        return Preview(title, description, _INVITATION, detail, f"/r/{code}")


def _drawable(name: str, otherwise: str) -> str:
    plain = name.translate(_PLAIN_MARKS)
    return plain if plain.isascii() else otherwise


def _leaders(rows: list[Any]) -> list[str]:
    names = [row["player"]["name"] for row in rows if row["place"] == rows[0]["place"]]
    return names if len(names) <= 2 else [*names[:2], Text("others")]


def _daily(day: Any, board: Any) -> Preview:
    when, best = date.fromisoformat(day["date"]), next(iter(board["entries"]), None)
    state = Text("Be the first.")
    if best:
        state = Plural(
            "The best of {count} player is {result}.",
            "The best of {count} players is {result}.",
            board["total"],
            result=result_of(best),
        )
    return Preview(
        Text("The daily challenge of {date}, draw {draw}", date=when, draw=day["draw"]),
        Sentences(Text("One deal, one try, everyone."), state),
        f"The daily of {in_english(when)}",
        state,
        f"/daily?draw={day['draw']}&date={day['date']}",
    )


def _replay(replay: Any, kind: str) -> Preview:
    row, draw = replay["result"], replay["rules"]["draw"]
    name, result, moves = row["player"]["name"], result_of(row), row["moves"]
    headline = (
        Text("Can you win this deal?") if row["held"] else Text("Beat {result} on this deal", result=result)
    )
    if row["held"]:
        how = Text("{name} has a win that awaits review.", name=name)
    elif row["status"] == "won":
        how = Plural(
            "{name} won it in {result}, with {count} move.",
            "{name} won it in {result}, with {count} moves.",
            moves,
            name=name,
            result=result,
        )
    else:
        how = Plural(
            "{name} reached {result}, with {count} move.",
            "{name} reached {result}, with {count} moves.",
            moves,
            name=name,
            result=result,
        )
    invitation = Text("Race their ghost.") if kind == "beat" else Text("Watch the replay, then try it.")
    description = Sentences(how, Text("Draw {draw}.", draw=draw), invitation)
    return Preview(headline, description, headline, f"Draw {draw}", f"/{kind}/{replay['game']}")


def _race(race: Any) -> Preview:
    rows, draw = race["standings"], race["rules"]["draw"]
    names, result = _leaders(rows), result_of(rows[0])
    if rows[0]["status"] == "won" and not rows[0]["held"]:
        title, nameless = Text("{names} won in {result}", names=names, result=result), f"Won in {result}"
    else:
        title, nameless = Text("{names} led with {result}", names=names, result=result), f"Led with {result}"
    podium = [Sentences(f"{row['place']}.", row["player"]["name"], result_of(row)) for row in rows[:3]]
    description = Text(
        "A race of {number}, draw {draw}: {podium}.", number=len(rows), draw=draw, podium=podium
    )
    detail, page = f"A race of {len(rows)}, draw {draw}", f"/race/{race['code']}/{race['race']}"
    return Preview(title, description, _drawable(title, nameless), detail, page)


def _club(club: Any, page: str) -> Preview:
    detail = Plural(
        "A solitaire club of {count} member.", "A solitaire club of {count} members.", club["members"]
    )
    description = Sentences(detail, Text("It has its own leaderboards, races and tournaments."))
    title = Text("Join {club}", club=club["name"])
    return Preview(title, description, _drawable(title, "Join the club"), detail, page)


def _tournament(page: Any) -> Preview:
    tournament = page["tournament"]
    start = datetime.fromtimestamp(tournament["starts_at"] // 1000, ZoneInfo(tournament["timezone"]))
    state = {
        "scheduled": Text("It starts on {time}.", time=start),
        "running": Text("Under way."),
        "finished": Text("Finished."),
        "cancelled": Text("Cancelled."),
    }[tournament["phase"]]
    size = Sentences(
        Plural(
            "A solitaire tournament of {count} deal.",
            "A solitaire tournament of {count} deals.",
            tournament["deals"],
        ),
        Plural("{count} player has entered.", "{count} players have entered.", tournament["entrants"]),
    )
    is_held = any(each and each["held"] for row in page["standings"] for each in row["results"])
    description = Sentences(size, state, _lead(page), Text("A win awaits review.") if is_held else None)
    headline = _drawable(tournament["name"], "A solitaire tournament")
    return Preview(tournament["name"], description, headline, state, f"/t/{tournament['id']}")


def _lead(page: Any) -> Text | None:
    rows = page["standings"]
    if not (rows and rows[0]["points"]):
        return None
    if page["tournament"]["phase"] == "finished":
        return Plural(
            "{names} won with {count} point.",
            "{names} won with {count} points.",
            rows[0]["points"],
            names=_leaders(rows),
        )
    return Plural(
        "In the lead with {count} point: {names}.",
        "In the lead with {count} points: {names}.",
        rows[0]["points"],
        names=_leaders(rows),
    )
