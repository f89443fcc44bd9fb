"""The wins that await review, and telling those who can release them."""

import sqlalchemy as sa
import structlog

from klondike_protocol import dicts
from klondike_server.database.tables import players, races, results
from klondike_server.games.result import SELECT_RESULTS, Result
from klondike_server.play.presence import Visitor
from klondike_server.wiring.services import Services
from klondike_words import Text

log = structlog.get_logger()

_IS_WAITING = sa.and_(
    results.c.held.is_not(None),
    ~results.c.struck,
    ~sa.exists().where(players.c.id == results.c.player, players.c.is_deleted),
    # Elsewhere a hold changes nothing.
    sa.or_(
        results.c.ranked,
        results.c.heat.is_not(None),
        sa.exists().where(races.c.id == results.c.race, races.c.is_contest),
    ),
)
_COUNT = sa.select(sa.func.count(), sa.func.max(results.c.number)).where(_IS_WAITING)
_LOOK_EVERY_BEATS = 3


def held_wins(db: sa.Connection, offset: int, limit: int) -> tuple[list[Result], int]:
    """Return a page of them, newest first, and how many there are."""
    page = SELECT_RESULTS.where(_IS_WAITING).order_by(results.c.starts_at.desc(), results.c.game)
    return list(map(Result.of_row, db.execute(page.offset(offset).limit(limit)))), db.scalar(_COUNT) or 0


class HeldWinWatch:
    """The log and the metrics tell the operator, so a site with no moderator hears too."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._beats = 0
        self._newest = 0
        self._told: set[Visitor] = set()

    async def look(self) -> None:
        self._beats += 1
        if self._beats % _LOOK_EVERY_BEATS:
            return
        count, newest = await self._services.database.read(lambda db: db.execute(_COUNT).one())
        self._services.metrics.held_wins.set(count)
        if count and newest > self._newest:
            self._newest, self._told = newest, set()
            log.warning("a win awaits review; see it with: klondike held", waiting=count)
        moderators = (
            {each for each in self._services.directory if each.conduct.is_moderator} if count else set()
        )
        for moderator in moderators - self._told:
            moderator.send(
                dicts.Notice(
                    type="notice",
                    message=Text("Wins awaiting review: {number}. See /moderation.", number=count),
                )
            )
        self._told = moderators
