"""A race room and the changes that it allows. Pure: the time and the ids are given to it."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from klondike_engine.grading import Difficulty
from klondike_protocol.errors import ErrorCode
from klondike_protocol.limits import PLAYERS_PER_RACE
from klondike_server.games.stored import Deal
from klondike_server.players.names import look_alike
from klondike_server.players.player import UNNAMED, Player
from klondike_server.races.limits import COMPUTERS_PER_ROOM, FIRST_MOVE_S
from klondike_server.races.outcome import Finisher, series_points
from klondike_server.races.race import Pacer, Participant, Race, ghost_name
from klondike_server.races.settings import RoomSettings
from klondike_server.runtime import retention
from klondike_server.runtime.clock import SECOND
from klondike_server.runtime.documents import replace
from klondike_server.runtime.lists import with_or_without
from klondike_server.runtime.refusal import BadFieldError, RefusedError
from klondike_words import Text

Phase: TypeAlias = Literal["lobby", "countdown", "racing", "finished"]

HOST_AWAY_MS = 30 * SECOND
_BANS_KEPT = 200


@dataclass
class Seat:
    player: Player
    visit: str
    node: str
    away_since: int | None = None
    ready: bool = False
    #: The player is in the room, but is dealt no game.
    sits_out: bool = False


@dataclass(frozen=True)
class PublicName:
    text: str
    #: The id of the player who gave it.
    by: str


@dataclass
class Room:
    code: str
    settings: RoomSettings
    #: The first node to serve the room. Until a second does, moves need no announcing.
    node: str
    shared: bool = False
    version: int = 0
    number: int = 1
    host: str | None = None
    #: Whose room it is: the host, whenever they are here.
    owner: str | None = None
    #: It was made for one race among those who waited, and has no host.
    is_quick: bool = False
    listed_as: PublicName | None = None
    #: The id of the club whose members it is for.
    club: str | None = None
    locked: bool = False
    seats: dict[str, Seat] = field(default_factory=dict)
    banned: list[str] = field(default_factory=list)
    pacers: dict[str, Pacer] = field(default_factory=dict)
    race: Race | None = None
    #: The series so far, with points by player id.
    deals_played: int = 0
    points: dict[str, int] = field(default_factory=dict)
    #: Those who have points, so that a leaver stays in the table.
    scorers: dict[str, Player] = field(default_factory=dict)
    #: The ids of this room's struck games, which the points and the standings allow for.
    struck: list[str] = field(default_factory=list)
    #: Those of the series that await review, which the points allow for.
    held: list[str] = field(default_factory=list)
    #: It is listed, or has been, so strangers may be in it.
    was_listed: bool = False

    @property
    def is_among_strangers(self) -> bool:
        return self.is_quick or self.was_listed

    @property
    def is_solo(self) -> bool:
        return self.settings.max_players == 1

    @property
    def running(self) -> Race | None:
        return self.race if self.race and not self.race.ended else None

    @property
    def may_pause(self) -> bool:
        race = self.running
        return bool(race and self.is_solo and not (race.deal.ranked or race.pacers or race.ends_at))

    def phase(self, now: int) -> Phase:
        if self.race is None:
            return "lobby"
        if self.race.ended:
            return "finished"
        return "countdown" if now < self.race.starts_at else "racing"

    @property
    def present(self) -> list[str]:
        return [player_id for player_id, seat in self.seats.items() if seat.away_since is None]

    def entry_of(self, player_id: str) -> Participant | None:
        return self.race.entries.get(player_id) if self.race else None

    def deadline(self) -> int | None:
        """When the race under way must end, but for outages and credit. Only a solo game waits for ever."""
        race = self.running
        if race and race.ends_at is None and not self.is_solo:
            return race.starts_at + retention.ABANDONED_RACE_MS
        return race.ends_at if race else None

    def first_move_due(self) -> int | None:
        """In a quick race, no host can put out someone who never moves."""
        return self.running.starts_at + FIRST_MOVE_S * SECOND if self.running and self.is_quick else None

    def gate(self) -> bytes | None:
        """All that a move depends on. Moves expect it, so changing it seals out those judged before."""
        race = self.running
        if race is None:
            return None
        withdrawn = sum(entry.withdrawn for entry in race.entries.values())
        return f"{self.number} {race.ends_at} {withdrawn} {self.shared:d}".encode()

    def require_host(self, player_id: str) -> None:
        if self.host != player_id:
            why = (
                Text("A quick race has no host, and starts by itself.")
                if self.is_quick
                else Text("Only the host can do that.")
            )
            raise RefusedError(ErrorCode.NOT_HOST, why)

    def require_idle(self) -> None:
        if self.running:
            raise RefusedError(ErrorCode.WRONG_PHASE, Text("A race is under way. Wait for it, or end it."))

    def seat(self, player: Player, visit: str, node: str, game_id: str) -> None:
        """Seat a player, or give their seat to a newer visit. A latecomer's game gets ``game_id``."""
        self.listen(player.id, node)
        known = self.seats.get(player.id)
        race = self.running
        is_late = race is not None and player.id not in race.entries and not (known and known.sits_out)
        if self.is_quick and not self.entry_of(player.id):
            raise RefusedError(ErrorCode.ROOM_FULL, Text("A quick race takes no latecomers."))
        if self.locked and known is None and player.id != self.owner:
            raise RefusedError(ErrorCode.ROOM_FULL, Text("The host has locked this room."))
        race_is_full = race is not None and is_late and len(race.runners()) >= PLAYERS_PER_RACE
        places = min(self.settings.max_players, PLAYERS_PER_RACE - len(self.pacers))
        if race_is_full or (known is None and len(self.seats) >= places):
            raise RefusedError(ErrorCode.ROOM_FULL, Text("Every seat in this room is taken."))
        seat = self.seats.setdefault(player.id, Seat(player, visit, node))
        seat.visit, seat.node, seat.away_since = visit, node, None
        self.rename(player)
        if race and is_late:
            race.entries[player.id] = Participant(seat.player, game_id, late=True)
        elif race and player.id in race.entries and not race.entries[player.id].withdrawn:
            race.entries[player.id].absent = False  # they have seen the deal

    def rename(self, player: Player) -> None:
        """Show a player as they are now: on their seat, in the race, and on a ghost of theirs."""
        shown = self.told_apart(player)
        if seat := self.seats.get(player.id):
            seat.player = seat.player.shown_as(shown)
        if entry := self.entry_of(player.id):
            entry.player = entry.player.shown_as(shown)
        if player.id in self.scorers:
            self.scorers[player.id] = self.scorers[player.id].shown_as(shown)
        for pacers in (self.pacers, self.race.pacers if self.race else {}):
            for key, pacer in pacers.items():
                if pacer.owner == player.id:
                    pacers[key] = replace(pacer, player=replace(pacer.player, name=ghost_name(player.name)))

    def list_as(self, name: PublicName | None) -> None:
        self.listed_as = name
        self.was_listed |= name is not None
        if self.running and name:
            self.running.is_contest = True

    def unname(self, player_id: str) -> None:
        self.rename(Player(player_id, UNNAMED))

    def erase(self, player_id: str) -> None:
        self.unseat(player_id)
        self.unname(player_id)
        if self.owner == player_id:
            self.owner = None
        if self.listed_as and self.listed_as.by == player_id:
            self.listed_as = None
        if entry := self.entry_of(player_id):
            entry.erased = True

    def listen(self, player_id: str, node: str) -> None:
        if player_id in self.banned:
            raise RefusedError(ErrorCode.NOT_ALLOWED, Text("The host removed you from this room."))
        self.shared |= node != self.node

    def add_computer(self, pacer_id: str, level: Difficulty) -> None:
        self.require_idle()
        if len(self.pacers) >= COMPUTERS_PER_ROOM or len(self.pacers) + len(self.seats) >= PLAYERS_PER_RACE:
            raise RefusedError(ErrorCode.ROOM_FULL, Text("This room has no place for another computer."))
        self.pacers[pacer_id] = Pacer(
            self.told_apart(Player(pacer_id, f"Computer ({level})", bot=True)), level
        )

    def told_apart(self, player: Player) -> Player:
        present = [seat.player for seat in self.seats.values()] + [
            pacer.player for pacer in self.pacers.values()
        ]
        present += [runner for runner, _ in self.race.runners()] if self.race else []
        taken = [other.name for other in present if other.id != player.id]
        name, number = player.name, 1
        while any(look_alike(name, other) for other in taken):
            number += 1
            name = f"{player.name} ({number})"
        return replace(player, name=name)

    def set_away(self, player_id: str, visit: str, since: int | None) -> None:
        seat = self.seats.get(player_id)
        if seat and seat.visit == visit and (since is None or seat.away_since is None):
            seat.away_since = since
            race = self.running
            if self.is_quick and race and since is not None and since < race.starts_at:
                race.entries[player_id].absent = True  # a cancel that comes a moment late costs no rating

    def withdraw(self, player_id: str) -> None:
        if self.running and (entry := self.entry_of(player_id)):
            entry.withdrawn = True

    def unseat(self, player_id: str) -> None:
        self.seats.pop(player_id, None)
        self.withdraw(player_id)

    def leave(self, player_id: str, visit: str, now: int) -> None:
        seat = self.seats.get(player_id)
        if seat and seat.visit != visit:
            raise RefusedError(ErrorCode.NOT_IN_ROOM, Text("You joined this room from somewhere else."))
        self.set_away(player_id, visit, now)
        self.unseat(player_id)

    def remove(self, player_id: str) -> None:
        if player_id == self.host:
            raise RefusedError(ErrorCode.NOT_ALLOWED, Text("A host cannot remove themselves. Leave instead."))
        if player_id == self.owner:
            raise RefusedError(ErrorCode.NOT_ALLOWED, Text("The room's owner cannot be removed."))
        if self.pacers.pop(player_id, None):
            return
        if player_id not in self.seats:
            raise RefusedError(ErrorCode.NOT_FOUND, Text("No player in this room has that id."))
        if self.running and (entry := self.entry_of(player_id)):
            entry.removed_by = self.host
        self.unseat(player_id)
        self.banned = [*self.banned, player_id][-_BANS_KEPT:]

    def configure(self, settings: RoomSettings) -> None:
        self.require_idle()
        if settings.max_players < len(self.seats):
            message = Text(
                "The most players cannot be below the {number} already seated.", number=len(self.seats)
            )
            raise BadFieldError("max_players", message)
        if (settings.seed, settings.rules) != (self.settings.seed, self.settings.rules):
            self._dismiss_ghosts()
            settings = replace(settings, opening=None, makes_up=None)
        if not (settings.series and self.settings.series):
            self._begin_series()
        if settings != self.settings:
            self.settings = settings
            self._clear_ready_marks()

    def start(self, seed: str, now: int, game_ids: list[str], pacers: dict[str, Pacer]) -> None:
        self.require_idle()
        seats = {player_id: seat for player_id, seat in self.seats.items() if not seat.sits_out}
        if not seats:
            raise RefusedError(ErrorCode.NOT_ALLOWED, Text("Everyone here is sitting out."))
        settings = self.settings
        starts_at = now + settings.countdown_s * SECOND
        limit = settings.time_limit_s
        revealed_at = now if settings.seed else None
        if self.race:
            self.number += 1
        self.race = Race(
            Deal(
                seed,
                settings.rules,
                revealed_at,
                settings.hints,
                ranked=not settings.unranked,
                easy=settings.difficulty == "easy",
                unranked=settings.unranked,
                opening=settings.opening,
                makes_up=settings.makes_up,
            ),
            starts_at,
            ends_at=None if limit is None else starts_at + limit * SECOND,
            entries={
                player_id: Participant(seat.player, game_id, absent=seat.away_since is not None)
                for (player_id, seat), game_id in zip(seats.items(), game_ids, strict=False)
            },
            pacers=pacers,
            open_boards=settings.open_boards,
            is_contest=bool(self.is_among_strangers or self.club or settings.series),
            pacers_until_ms=None if limit is None else limit * SECOND,
        )
        self.settings = replace(settings, seed=None, opening=None, makes_up=None)
        self._dismiss_ghosts()
        self._clear_ready_marks()
        if settings.series and self.deals_played >= settings.series:
            self._begin_series()

    def cut_short(self, now: int) -> None:
        race = self.running
        if race is None:
            raise RefusedError(ErrorCode.WRONG_PHASE, Text("No race is under way."))
        race.ends_at = min(now, race.ends_at or now)
        race.ended_by = self.host

    def take_hint(self, game_id: str) -> None:
        race = self.running
        if race is None or game_id not in (entry.game for entry in race.entries.values()):
            raise RefusedError(ErrorCode.WRONG_PHASE, Text("Your game is over."))
        race.deal.unrank("hint_taken")

    def score_deal(self, race: Race, finishers: list[Finisher], held: list[str]) -> None:
        self.deals_played += 1
        self.scorers |= {player_id: entry.player for player_id, entry in race.entries.items()}
        self.scorers |= {key: pacer.player for key, pacer in race.pacers.items() if pacer.level}
        self.held += held
        self._add_points(series_points(finishers, self.struck, self.held))

    def strike_in_play(self, game_id: str, is_struck: bool) -> None:
        if self.running and game_id in (entry.game for entry in self.running.entries.values()):
            self.struck = with_or_without(self.struck, game_id, is_in=is_struck)

    def revise(self, number: int, finishers: list[Finisher], struck: list[str], held: list[str]) -> None:
        """Follow the games of a race that were struck or released, or put back."""
        games = {finisher.key for finisher in finishers}
        ended = self.number - 1 if self.running else self.number
        if ended - self.deals_played < number <= ended:  # it is a deal of this series
            self._add_points(series_points(finishers, self.struck, self.held), -1)
            self._add_points(series_points(finishers, struck, held))
            self.held = [game for game in self.held if game not in games] + held
        self.struck = [game for game in self.struck if game not in games] + struck

    def _add_points(self, points: dict[str, int], sign: int = 1) -> None:
        for player_id, gained in points.items():
            self.points[player_id] = self.points.get(player_id, 0) + sign * gained

    def _begin_series(self) -> None:
        self.deals_played, self.points, self.scorers, self.held = 0, {}, {}, []

    def host_passes_at(self) -> int | None:
        seat = self.seats.get(self.host or "")
        if seat is None or seat.away_since is None or not self.present:
            return None
        return seat.away_since + HOST_AWAY_MS

    def pass_host(self, now: int) -> None:
        """While the owner is gone or stays away, lend their rights to the person seated longest.

        A bot, which may never start a race, has them only while no person is here.
        """
        if self.is_quick:
            return
        passes_at, present = self.host_passes_at(), self.present
        people = [player_id for player_id in present if not self.seats[player_id].player.bot]
        if self.owner in present:
            self.host = self.owner
        elif (
            self.host not in self.seats
            or (passes_at is not None and now >= passes_at)
            or (people and self.host != self.owner and self.seats[self.host].player.bot)
        ):
            self.host = next(iter(people or present or self.seats), None)
        self.owner = self.owner or self.host

    def _dismiss_ghosts(self) -> None:
        self.pacers = {pacer_id: pacer for pacer_id, pacer in self.pacers.items() if pacer.level}

    def _clear_ready_marks(self) -> None:
        for seat in self.seats.values():
            seat.ready = False
