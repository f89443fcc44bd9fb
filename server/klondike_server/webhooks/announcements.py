"""When a club has news, and what it says."""

from datetime import date, timedelta

from klondike_server.clubs.club import Club
from klondike_server.clubs.clubs import Clubs
from klondike_server.heats.heat import ATTEMPT_MS
from klondike_server.records.leaderboards import Leaderboard, Leaderboards
from klondike_server.runtime import jobs
from klondike_server.runtime.clock import DAY, MINUTE
from klondike_server.runtime.phrases import counted, long_date, result_of
from klondike_server.store import ops
from klondike_server.tournaments import keys as tournament_keys
from klondike_server.tournaments.parts import TournamentParts
from klondike_server.tournaments.tournament import Tournament
from klondike_server.webhooks.hooks import Hooks, Post
from klondike_server.webhooks.messages import Moment, News, Part, Written
from klondike_server.wiring.services import Services

_REMINDER_MS = 15 * MINUTE
#: The last attempts at a daily must have been counted.
_AFTER_DAILY_MS = ATTEMPT_MS + MINUTE
_PODIUM, _LATEST = 3, 20
#: A podium has more rows than places when these are shared.
_MOST_ROWS = 6


class Announcements:
    def __init__(
        self,
        services: Services,
        clubs: Clubs,
        parts: TournamentParts,
        hooks: Hooks,
        leaderboards: Leaderboards,
    ) -> None:
        self._store = services.store
        self._clock = services.clock
        self._calendar = services.calendar
        self._leaderboards = leaderboards
        self._clubs, self._tournaments, self._pages, self._hooks = (
            clubs,
            parts.tournaments,
            parts.pages,
            hooks,
        )

    async def follow(self, tournament: Tournament) -> None:
        club_id, now, starts_at = tournament.club, self._clock.now(), tournament.terms.starts_at
        if club_id is None or not await self._hooks.of(club_id):
            return
        if tournament.phase(now) == "finished" and now < tournament.rounds[-1].ends_at + DAY:
            await self._hooks.announce(club_id, "podium", tournament.id)
        elif tournament.phase(now) == "scheduled" and now < starts_at - _REMINDER_MS:
            await self._hooks.announce(club_id, "scheduled", tournament.id, starts_at)
            reminder = jobs.schedule(
                ops.partition_for(club_id), starts_at - _REMINDER_MS, "reminder", tournament.id
            )
            await self._store.commit([reminder])
        elif not tournament.is_over and now < starts_at + MINUTE:
            await self._hooks.announce(club_id, "starting", tournament.id, starts_at)

    async def remind(self, tournament_id: str) -> None:
        """The "reminder" job."""
        if tournament := await self._tournaments.read(tournament_id):
            await self.follow(tournament)

    async def catch_up(self, club_id: str) -> None:
        """A club's first webhook must hear of the tournaments that were scheduled before it."""
        for tournament_id, _ in await self._store.page(tournament_keys.of_club(club_id), 0, _LATEST):
            if (tournament := await self._tournaments.read(tournament_id)) and not tournament.is_over:
                await self.follow(tournament)

    async def await_daily(self, club_id: str) -> None:
        day = self._calendar.date_at(self._clock.now() - _AFTER_DAILY_MS)
        due = self._calendar.bounds(day)[1] + _AFTER_DAILY_MS
        await self._store.commit([jobs.schedule(ops.partition_for(club_id), due, "club_daily", club_id)])

    async def follow_daily(self, club_id: str) -> None:
        """The "club_daily" job, which goes on for as long as the club has a webhook."""
        if await self._hooks.of(club_id):
            day = self._calendar.date_at(self._clock.now() - _AFTER_DAILY_MS) - timedelta(1)
            await self._hooks.announce(club_id, "daily", str(day))
            await self.await_daily(club_id)

    async def news_for(self, club: Club, post: Post) -> News | None:
        """Return None if there is nothing to say after all."""
        if post.event == "trial":
            line: list[Part] = ["News of ", Written(club.name), " will be posted here."]
            return News("A trial post", [line], f"/club/{club.id}")
        if post.event == "daily":
            return await self._daily(club, date.fromisoformat(post.subject))
        tournament = await self._tournaments.read(post.subject)
        if tournament is None or tournament.is_cancelled or (tournament.is_over and post.event != "podium"):
            return None
        view, terms, path = await self._pages.view(tournament, club), tournament.terms, f"/t/{tournament.id}"
        if post.event != "podium":
            summary = (
                "A tournament is about to start" if post.event == "starting" else "A tournament is coming"
            )
            when = Moment(terms.starts_at, terms.timezone)
            line = [f"{summary}: ", Written(terms.name), f", {counted(terms.deals, 'deal')}, on ", when, "."]
            return News(summary, [line], path, {"tournament": view})
        page = await self._pages.page(view, await self._pages.tables.of(tournament), 0, _MOST_ROWS)
        rows = [row for row in page["standings"] if row["points"] and row["place"] <= _PODIUM]
        lines: list[list[Part]] = [["The final table of ", Written(terms.name), ":"]]
        lines += [
            _placed(row["place"], row["player"]["name"], counted(row["points"], "point")) for row in rows
        ]
        return (
            News("A tournament has ended", lines, path, {"tournament": view, "standings": rows})
            if rows
            else None
        )

    async def _daily(self, club: Club, day: date) -> News | None:
        members, boards = (await self._clubs.membership_of(club.id)).members, []
        lines: list[list[Part]] = [[f"The daily of {long_date(day)} at ", Written(club.name), ":"]]
        for draw in (1, 3):
            board = Leaderboard.of("daily", draw, False, day)
            reader = await self._leaderboards.among(board, members)
            if rows := [row for row in await reader.page(board, 0, _MOST_ROWS) if row["place"] <= _PODIUM]:
                boards.append({"draw": draw, "entries": rows, "total": (total := await reader.size(board))})
                lines.append([f"Draw {draw}, {counted(total, 'player')}"])
                lines += [_placed(row["place"], row["player"]["name"], result_of(row)) for row in rows]
        path = (
            f"/leaderboards?board=daily&club={club.id}&date={day}&draw={boards[0]['draw']}" if boards else ""
        )
        return (
            News("The club's daily result", lines, path, {"date": str(day), "boards": boards})
            if boards
            else None
        )


def _placed(place: int, name: str, result: str) -> list[Part]:
    return [f"Place {place}: ", Written(name), f", {result}"]  # "1." would be renumbered as a list
