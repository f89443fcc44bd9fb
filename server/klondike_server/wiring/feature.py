"""What a feature declares. It is plain data and plain functions, and a node is a list of them."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from fastapi import APIRouter

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.games.progress import Progress
from klondike_server.games.result import Result
from klondike_server.games.stored import StoredGame
from klondike_server.play.presence import Visitor
from klondike_server.players.player import Player
from klondike_server.runtime import keys as runtime_keys
from klondike_server.runtime.background import run_each
from klondike_server.runtime.jobs import Job
from klondike_server.runtime.keys import KeyKind
from klondike_server.runtime.limits import Limit, Rate
from klondike_server.runtime.refusal import RefusedError
from klondike_server.wiring.membership import Membership
from klondike_server.wiring.senders import Sender
from klondike_words import Text

_R = TypeVar("_R", bound=requests.Request)

Handler: TypeAlias = Callable[[Visitor, _R], Awaitable[dicts.Reply]]
#: Items of a player's data, each after its position. A position is text from which its section can go on.
DataItems: TypeAlias = AsyncGenerator[tuple[str, Mapping[str, object]], None]
#: Given a player's id and a position, it yields the items beyond that.
DataSection: TypeAlias = Callable[[str, str], DataItems]


@dataclass(frozen=True, slots=True)
class Shared:
    """An answer that a crowd may follow, and that is built once for all of them."""

    #: It is unequal to the last one whenever any reader's answer may differ.
    version: object
    #: Given some readers, it returns what gives each their reply, or None if they may not see it.
    replies: Callable[[Sequence[Visitor]], Awaitable[Callable[[Visitor], dicts.Reply | None]]]


class Route:
    """How a request is answered. The router enforces all that it declares before the handler runs."""

    def __init__(
        self,
        request: type[_R],
        handler: Handler[_R],
        sender: Sender,
        rate: Rate | None = None,
        *,
        origin: str | None = None,
        speech: str = "",
        naming: str = "",
        is_light: bool = False,
        shared: Callable[[_R], Awaitable[Shared]] | None = None,
    ) -> None:
        self.request: type[requests.Request] = request
        self.handler: Handler[Any] = handler
        self.sender = sender
        #: Counted for each player, beside what every request costs its connection.
        self.rate = rate
        #: It holds only in a room of this kind. Another kind may have its own route for the request.
        self.origin = origin
        #: The fields with words for others to read. They are closed to silenced players and blocked words.
        self.speech = speech.split()
        #: Likewise, but they name something, and so stay open where the operator has closed chat.
        self.naming = naming.split()
        #: It costs its connection least, and its sender's token is not looked up again.
        self.is_light = is_light
        #: Without it, the handler answers each follower in turn.
        self.shared: Callable[[Any], Awaitable[Shared]] | None = shared


@dataclass(frozen=True, slots=True, kw_only=True)
class Origin:
    """A kind of room. Its mirrors and its games carry its name."""

    name: str
    #: Whether a code is of this kind, though no such room need exist.
    has_code: Callable[[str], bool]
    join: Callable[[Visitor, requests.Join], Awaitable[dicts.RoomSnapshot]]
    #: Given a player's id: their games that can be resumed.
    open_games: Callable[[str], Awaitable[list[dicts.OpenGame]]]
    #: The place of a game that is over, among those on its deal.
    place_of: Callable[[Result], Awaitable[int]]
    #: For a heat: store the results of games that are over, and tell their room.
    conclude: Callable[[StoredGame, Progress], Awaitable[object]] | None = None


@dataclass(frozen=True, slots=True)
class Preview:
    """What a link says of itself where it is pasted."""

    #: Empty for the site's own name.
    title: str = ""
    description: str = Text("Solitaire as a race: everyone gets the same deal at the same instant.")
    #: For its picture, whose font has only ASCII. In other languages than English it has no words.
    headline: str = "Same deal. Who wins it first?"
    detail: str = "Solitaire as a race"
    #: The page's plain address, from which its picture can be made again.
    page: str = "/"


@dataclass(frozen=True, slots=True, kw_only=True)
class Feature:
    #: What it adds to ``welcome.features``.
    offers: Sequence[str] = ()
    routes: Sequence[Route] = ()
    http: APIRouter | None = None
    origin: Origin | None = None
    #: By kind.
    jobs: Mapping[str, Job] = field(default_factory=dict)
    every_heartbeat: Sequence[Callable[[], Awaitable[object]]] = ()
    #: Work ahead of need, which only a node that serves the public does, about once a heartbeat.
    ahead: Sequence[Callable[[], Awaitable[object]]] = ()
    keys: Sequence[KeyKind] = ()
    #: Besides the rates of its routes.
    limits: Sequence[Limit] = ()
    #: Whether a name or a message is one that the operator does not allow.
    is_blocked: Callable[[str], bool] | None = None
    #: Given a page's path and query, and the address of whoever asks.
    preview_of: Callable[[str, str], Awaitable[Preview]] | None = None
    #: Given a club's id.
    membership_of: Callable[[str], Awaitable[Membership]] | None = None
    #: Given a player's id: those of their friends.
    friends_of: Callable[[str], Awaitable[list[str]]] | None = None
    #: A result was struck or released, or that was undone. Like the next three, it may be called again.
    on_revision: Callable[[Result], Awaitable[object]] | None = None
    #: What others see of a player has changed.
    on_rename: Callable[[Player], Awaitable[object]] | None = None
    #: Given the id of a player who was banned, or is out of a club.
    on_exclusion: Callable[[str], Awaitable[object]] | None = None
    #: Given the id of a player who is deleted.
    on_deletion: Callable[[str], Awaitable[object]] | None = None
    #: By name: its parts of what a player can download.
    data: Mapping[str, DataSection] = field(default_factory=dict)
    #: The node is stopping.
    on_stop: Callable[[], None] | None = None


class Features(list[Feature]):
    """A node's features. The list is whole before any request or job runs."""

    @property
    def routes(self) -> list[Route]:
        return [route for feature in self for route in feature.routes]

    @property
    def origins(self) -> dict[str, Origin]:
        return {feature.origin.name: feature.origin for feature in self if feature.origin}

    @property
    def limits(self) -> dict[str, Limit]:
        own = [limit for feature in self for limit in feature.limits]
        of_rates = [limit for route in self.routes if route.rate for limit in route.rate.limits]
        return {limit.name: limit for limit in own + of_rates}

    @property
    def key_kinds(self) -> list[KeyKind]:
        return [*runtime_keys.ALL, *(kind for feature in self for kind in feature.keys)]

    @property
    def data_sections(self) -> dict[str, DataSection]:
        return {name: section for feature in self for name, section in feature.data.items()}

    def vet_text(self, field: str, text: str) -> None:
        if any(feature.is_blocked(text) for feature in self if feature.is_blocked):
            message = Text("That holds a word which this server does not allow.")
            raise RefusedError(ErrorCode.NOT_ALLOWED, message, field=field)

    async def preview_of(self, page: str, address: str) -> Preview:
        return await next(feature.preview_of for feature in self if feature.preview_of)(page, address)

    async def membership_of(self, club_id: str) -> Membership:
        return await next(feature.membership_of for feature in self if feature.membership_of)(club_id)

    async def friends_of(self, player_id: str) -> list[str]:
        return await next(feature.friends_of for feature in self if feature.friends_of)(player_id)

    async def open_games(self, player_id: str) -> list[dicts.OpenGame]:
        return [game for origin in self.origins.values() for game in await origin.open_games(player_id)]

    async def follow_revision(self, result: Result) -> None:
        await run_each(feature.on_revision(result) for feature in self if feature.on_revision)

    async def follow_rename(self, player: Player) -> None:
        await run_each(feature.on_rename(player) for feature in self if feature.on_rename)

    async def follow_exclusion(self, player_id: str) -> None:
        await run_each(feature.on_exclusion(player_id) for feature in self if feature.on_exclusion)

    async def follow_deletion(self, player_id: str, _cause: str = "") -> None:
        await run_each(feature.on_deletion(player_id) for feature in self if feature.on_deletion)
