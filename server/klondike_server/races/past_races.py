"""Races that have ended, as the database has them. Names are read when they are shown."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from klondike_protocol import dicts
from klondike_server.database.tables import races
from klondike_server.games.progress import Progress
from klondike_server.games.result import Result, results_in_race
from klondike_server.games.standings import standing
from klondike_server.players.player import UNNAMED, Player
from klondike_server.players.players import Players
from klondike_server.races.ended_race import Runner
from klondike_server.races.outcome import Finisher, places_of


@dataclass(frozen=True)
class PastRace:
    code: str
    number: int
    club: str | None
    is_contest: bool
    is_cut_short: bool
    results: list[Result]
    pacers: list[Runner]

    @property
    def finishers(self) -> list[Finisher]:
        players = [Finisher(each.game.player.id, each.game.id, each.progress) for each in self.results]
        return players + [Finisher(pacer.id, pacer.id, pacer.progress) for pacer in self.pacers]

    @property
    def struck(self) -> list[str]:
        return [each.game.id for each in self.results if each.struck]

    @property
    def held(self) -> list[str]:
        return [each.game.id for each in self.results if each.progress.held and self.is_contest]

    async def standings(self, players: Players) -> list[dicts.Standing]:
        named = await players.shown(each.game.player.id for each in self.results)
        rows = [_row(each, named.get(each.game.player.id)) for each in self.results]
        rows += [
            standing(Player(each.id, each.label or "", each.bot), None, 0, each.progress)
            for each in self.pacers
        ]
        for row, place in zip(rows, places_of(self.finishers, self.struck, self.held), strict=True):
            row["place"] = place
            if self.is_cut_short and row["status"] == "timed_out":
                row["cut_short"] = True
        return sorted(rows, key=lambda row: row["place"])


def _row(result: Result, player: Player | None) -> dicts.Standing:
    owner = result.game.player
    row = standing(
        player or Player(owner.id, UNNAMED, owner.bot), result.game.id if player else None, 0, result.progress
    )
    row["struck"], row["rating_change"] = result.struck, result.rating_change
    return row


def _races(db: sa.Connection, query: sa.Select[Any]) -> list[PastRace]:
    return [
        PastRace(
            row.code,
            row.number,
            row.club,
            row.is_contest,
            row.is_cut_short,
            results_in_race(db, row.id),
            [
                Runner(each["id"], each["bot"], Progress(*each["progress"]), label=each["label"])
                for each in row.pacers
            ],
        )
        for row in db.execute(query).all()
    ]


def race_by_id(db: sa.Connection, race_id: str) -> PastRace | None:
    return next(iter(_races(db, races.select().where(races.c.id == race_id))), None)


def race_by_code(db: sa.Connection, code: str, number: int) -> PastRace | None:
    query = races.select().where(races.c.code == code, races.c.number == number)
    return next(iter(_races(db, query.order_by(races.c.starts_at.desc()).limit(1))), None)


def races_of_club(db: sa.Connection, club_id: str, offset: int, limit: int) -> tuple[list[PastRace], int]:
    """Return a page of them, newest first, and how many there are."""
    own = races.c.club == club_id, races.c.was_played
    page = races.select().where(*own).order_by(races.c.starts_at.desc(), races.c.code, races.c.number.desc())
    return _races(db, page.offset(offset).limit(limit)), db.scalar(
        sa.select(sa.func.count()).where(*own)
    ) or 0
