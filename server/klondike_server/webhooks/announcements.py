"""When a club has news, and what it says."""

from datetime import date, timedelta

from klondike_server.clubs.club import Club
from klondike_server.games.stored import ATTEMPT_MS
from klondike_server.records.boards import Leaderboard
from klondike_server.records.leaderboards import Leaderboards
from klondike_server.runtime import jobs
from klondike_server.runtime.clock import MINUTE
from klondike_server.runtime.phrases import result_of
from klondike_server.store import ops
from klondike_server.tournaments.parts import TournamentParts
from klondike_server.webhooks.hooks import Hooks, Post
from klondike_server.webhooks.messages import MOST_ROWS, PODIUM, News, Written, placed
from klondike_server.webhooks.tournament_news import TournamentNews
from klondike_server.wiring.services import Services
from klondike_words import Plural, Text

#: The last attempts at a daily must have been counted.
_AFTER_DAILY_MS = ATTEMPT_MS + MINUTE


class Announcements:
    def __init__(
        self, services: Services, parts: TournamentParts, hooks: Hooks, leaderboards: Leaderboards
    ) -> None:
        self._store = services.store
        self._clock = services.clock
        self._calendar = services.calendar
        self._clubs, self._hooks, self._leaderboards = parts.clubs, hooks, leaderboards
        self.tournaments = TournamentNews(services, parts, hooks)

    async def await_daily(self, club_id: str) -> None:
        day = self._calendar.date_at(self._clock.now() - _AFTER_DAILY_MS)
        due = self._calendar.bounds(day)[1] + _AFTER_DAILY_MS
        await self._store.commit([jobs.schedule(ops.partition_for(club_id), due, "club_daily", club_id)])

    async def follow_daily(self, club_id: str) -> None:
        """The "club_daily" job, which goes on for as long as the club has a webhook."""
        if await self._hooks.of(club_id):
            day = self._calendar.date_at(self._clock.now() - _AFTER_DAILY_MS) - timedelta(1)
            await self._hooks.announce_daily(club_id, str(day))
            await self.await_daily(club_id)

    async def news_for(self, club: Club, post: Post) -> News | None:
        """Return None if there is nothing to say after all."""
        if post.event == "trial":
            line = Text("News of {club} will be posted here.", club=Written(club.name))
            return News(Text("A trial post"), [line], f"/club/{club.id}")
        if post.event == "daily":
            return await self._daily(club, date.fromisoformat(post.subject))
        return await self.tournaments.news_for(post)

    async def _daily(self, club: Club, day: date) -> News | None:
        members, boards = (await self._clubs.membership_of(club.id)).members, []
        lines = [Text("The daily of {date} at {club}:", date=day, club=Written(club.name))]
        for draw in (1, 3):
            board = Leaderboard.of("daily", draw, False, day)
            page = await self._leaderboards.page(board, 0, MOST_ROWS, members=members)
            if rows := [row for row in page.rows if row["place"] <= PODIUM]:
                boards.append({"draw": draw, "entries": rows, "total": page.total})
                lines.append(
                    Plural(
                        "Draw {draw}, {count} player", "Draw {draw}, {count} players", page.total, draw=draw
                    )
                )
                lines += [placed(row["place"], row["player"]["name"], result_of(row)) for row in rows]
        if not boards:
            return None
        path = f"/leaderboards?board=daily&club={club.id}&date={day}&draw={boards[0]['draw']}"
        return News(Text("The club's daily result"), lines, path, {"date": str(day), "boards": boards})
