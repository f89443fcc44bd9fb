"""A game that is over, and its row in the database."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from klondike_engine import Rules
from klondike_server.database.tables import replays, results
from klondike_server.games.opening import Opening
from klondike_server.games.progress import LONGEST_FAIR_OUTAGE_MS, Progress
from klondike_server.games.stored import Deal, Owner, StoredGame
from klondike_server.runtime import documents

#: Those before ``held``.
_PROGRESS = Progress._fields[:8]
_COLUMNS = [
    "game",
    "player",
    "bot",
    "code",
    "starts_at",
    "origin",
    "heat",
    "race",
    "ended_at",
    "struck",
    "place",
    "points",
    "is_unrated",
    "seed",
    "draw",
    "passes",
    "undo",
    "scoring",
    "revealed_at",
    "hints",
    "ranked",
    "easy",
    "date",
    "unranked",
    "opening",
    "held",
    "credit_ms",
    "outage_ms",
]

#: Its rows are what ``Result.of_row`` reads.
SELECT_RESULTS = sa.select(
    replays.c.game.is_not(None), *(results.c[name] for name in (*_COLUMNS, *_PROGRESS))
).outerjoin_from(results, replays, replays.c.game == results.c.game)
_BY_GAMES = SELECT_RESULTS.where(results.c.game.in_(sa.bindparam("games", expanding=True)))


@dataclass(slots=True)
class Result:
    """It holds the seed, so it is not for clients as it is. The defaults are for one that has no row yet."""

    game: StoredGame
    progress: Progress
    race: str | None = None
    #: None until it is final, which in a race is when all are done.
    ended_at: int | None = None
    #: A moderator took it off the leaderboards and out of ratings.
    struck: bool = False
    #: In its race.
    place: int | None = None
    rating_change: int | None = None
    #: Its race had rivals, but decided nothing between it and them.
    is_unrated: bool = False
    has_replay: bool = True

    @property
    def is_ranked(self) -> bool:
        """Whether it may stand on a leaderboard."""
        return self.game.deal.ranked and not (self.progress.held or self.struck)

    @property
    def is_timed(self) -> bool:
        """Whether its time may stand on the Fastest boards."""
        return (
            self.is_ranked and not self.game.deal.easy and self.progress.outage_ms <= LONGEST_FAIR_OUTAGE_MS
        )

    @staticmethod
    def of_row(row: Sequence[Any]) -> "Result":
        """By position, since finding a row's columns by name would be most of what a page costs."""
        has_replay, game_id, player_id, bot, code, starts_at, origin, heat, race, ended_at = row[:10]
        struck, place, points, is_unrated, seed, draw, passes, undo, scoring = row[10:19]
        revealed_at, hints, ranked, easy, date, unranked, opening, held, credit_ms, outage_ms = row[19:29]
        opening = opening and documents.decode(Opening, opening)
        deal = Deal(
            seed,
            _rules(draw, passes, undo, scoring),
            revealed_at,
            hints,
            ranked,
            easy,
            date,
            unranked,
            opening,
        )
        game = StoredGame(game_id, Owner(player_id, bot), code, deal, starts_at, origin, heat)
        progress = Progress._make((*row[29:], held or False, credit_ms, outage_ms, outage_ms, 0))
        change = None if points is None else round(points)
        return Result(game, progress, race, ended_at, struck, place, change, is_unrated, has_replay)

    def to_row(self) -> dict[str, Any]:
        game, deal, progress = self.game, self.game.deal, self.progress
        return {
            "game": game.id,
            "player": game.player.id,
            "bot": game.player.bot,
            "race": self.race,
            "ended_at": self.ended_at,
            "struck": self.struck,
            "place": self.place,
            "is_unrated": self.is_unrated,
            "seed": str(deal.seed),
            "opening": deal.opening and documents.encode(deal.opening).decode(),
            "held": progress.held or None,
            "credit_ms": progress.credit_ms,
            "outage_ms": progress.outage_ms,
            "sort_key": progress.sort_key,
            **{name: getattr(game, name) for name in ("code", "starts_at", "origin", "heat")},
            **{
                name: getattr(deal, name)
                for name in ("revealed_at", "hints", "ranked", "easy", "date", "unranked", "makes_up")
            },
            **{name: getattr(deal.rules, name) for name in ("draw", "passes", "undo", "scoring")},
            **{name: getattr(progress, name) for name in _PROGRESS},
        }


_rules = lru_cache(64)(Rules)


def results_of(db: sa.Connection, game_ids: Sequence[str]) -> dict[str, Result]:
    found = map(Result.of_row, db.execute(_BY_GAMES, {"games": game_ids}).all())
    return {result.game.id: result for result in found}


def results_in_race(db: sa.Connection, race_id: str) -> list[Result]:
    in_race = SELECT_RESULTS.where(results.c.race == race_id).order_by(results.c.number)
    return [Result.of_row(row) for row in db.execute(in_race)]
