"""Each address, and the request of the socket's that answers it."""

import re
from dataclasses import dataclass

from klondike_protocol.schemas import REQUEST_MODELS
from klondike_server.read_api import tables
from klondike_server.read_api.tables import CsvTable

PREFIX = "/api/v1"
#: No request of the socket's answers this one.
REPLAYS = "/players/{player}/games.ndjson"


@dataclass(frozen=True)
class Endpoint:
    #: Each name in braces is a field of the request, and the query has the others.
    path: str
    request: str
    summary: str
    #: With this, the address has a twin that ends in ``.csv``.
    table: CsvTable | None = None
    #: Fields that mean nothing here.
    unused: tuple[str, ...] = ()
    #: The event that answers, where the reply only says that it will come.
    event: str | None = None

    @property
    def answer(self) -> str:
        return self.event or REQUEST_MODELS[self.request].reply

    @property
    def path_fields(self) -> list[str]:
        return re.findall(r"{(\w+)}", self.path)

    @property
    def query_fields(self) -> list[str]:
        taken = ("type", "id", "watch", "follow", *self.path_fields, *self.unused)
        return [name for name in REQUEST_MODELS[self.request].model_fields if name not in taken]


ENDPOINTS = [
    Endpoint("/leaderboards/{board}", "leaderboard", "A page of a leaderboard", tables.LEADERBOARD),
    Endpoint("/dailies", "archive", "The revealed dailies, newest first"),
    Endpoint("/dailies/today", "daily", "Today's daily", unused=("date",)),
    Endpoint("/dailies/{date}", "daily", "The daily of a date"),
    Endpoint("/dailies/{date}/comments", "comments", "A revealed daily's discussion"),
    Endpoint("/players/{player}", "profile", "A player's record"),
    Endpoint(
        "/players/{player}/games",
        "history",
        "All of a player's games, newest first",
        tables.HISTORY,
        ("before",),
    ),
    Endpoint("/players/{player}/ratings", "rating_history", "How a player's rating has moved"),
    Endpoint("/players/{player}/stats", "stats", "A player's figures at one draw"),
    Endpoint("/players/{player}/dailies", "month", "A player's month of dailies, and their badges"),
    Endpoint("/replays/{game}", "replay", "A whole game, which klondike verify accepts"),
    Endpoint("/par", "par", "The shortest win that we find for a seed or a deck", event="par"),
    Endpoint("/races/{code}/{race}", "race", "A race that has ended", tables.RACE),
    Endpoint("/rooms", "live", "Open rooms, races to watch, and today's leaders"),
    Endpoint("/clubs", "clubs", "The open clubs"),
    Endpoint("/clubs/{club}", "club", "A club", unused=("invite",)),
    Endpoint("/clubs/{club}/members", "members", "A club's members"),
    Endpoint("/clubs/{club}/races", "club_races", "A club's races"),
    Endpoint("/clubs/{club}/tournaments", "tournaments", "A club's tournaments", unused=("listed",)),
    Endpoint("/clubs/{club}/champions", "champions", "The champions of a club's past seasons"),
    Endpoint("/tournaments", "tournaments", "With listed=true, the public tournaments", unused=("club",)),
    Endpoint("/tournaments/{tournament}", "tournament", "A tournament and its table", tables.TOURNAMENT),
    Endpoint(
        "/tournaments/{tournament}/season", "season", "The season of a tournament's league", tables.SEASON
    ),
    Endpoint("/streams/{stream}", "stream", "What a stream's page shows"),
]
