"""What a club's channels hear of a tournament: whatever differs from what they were last told."""

from datetime import datetime
from hashlib import sha256
from zoneinfo import ZoneInfo

from klondike_protocol import dicts
from klondike_server.runtime import documents, jobs
from klondike_server.runtime.clock import DAY, MINUTE, SECOND
from klondike_server.store import ops
from klondike_server.tournaments import keys
from klondike_server.tournaments.parts import TournamentParts
from klondike_server.tournaments.table import Table
from klondike_server.tournaments.tournament import Tournament
from klondike_server.webhooks.hooks import Event, Hooks, Post, Told
from klondike_server.webhooks.messages import MOST_ROWS, PODIUM, News, Written, placed
from klondike_server.wiring.services import Services
from klondike_words import Plural, Text

_REMINDER_MS = 15 * MINUTE
_LATEST = 20


class TournamentNews:
    def __init__(self, services: Services, parts: TournamentParts, hooks: Hooks) -> None:
        self._store = services.store
        self._clock = services.clock
        self._parts, self._tournaments, self._hooks = parts, parts.tournaments, hooks

    async def follow(self, tournament: Tournament) -> None:
        for club_id in tournament.clubs:
            await self._follow_for(club_id, tournament.id)

    async def remind(self, tournament_id: str) -> None:
        """The "reminder" job."""
        if tournament := await self._tournaments.read(tournament_id):
            await self.follow(tournament)

    async def catch_up(self, club_id: str) -> None:
        """A club's first webhook must hear of the tournaments that were scheduled before it."""
        for tournament_id, _ in await self._store.page(keys.of_club(club_id), 0, _LATEST):
            if (tournament := await self._tournaments.read(tournament_id)) and not tournament.is_over:
                await self._follow_for(club_id, tournament_id)

    async def _follow_for(self, club_id: str, tournament_id: str) -> None:
        while await self._hooks.of(club_id):
            # In this order, so that a node which is behind cannot take back what another has told.
            told, tournament = (
                await self._hooks.told(club_id, tournament_id),
                await self._tournaments.read(tournament_id),
            )
            if tournament is None:
                return
            remind_at = tournament.terms.starts_at - _REMINDER_MS
            if self._clock.now() < remind_at and not tournament.is_cancelled:
                await self._store.commit(
                    [jobs.schedule(ops.partition_for(club_id), remind_at, "reminder", tournament_id)]
                )
            news = await self._untold(tournament, told or Told())
            if news is None or await self._hooks.tell(club_id, news[0], told, news[1]):
                return

    async def _untold(self, tournament: Tournament, told: Told) -> tuple[Post, Told] | None:
        now, starts_at = self._clock.now(), tournament.terms.starts_at
        if tournament.is_cancelled:
            is_news = told.starts_at is not None and not told.is_cancelled
            return (
                (Post("cancelled", tournament.id), documents.replace(told, is_cancelled=True))
                if is_news
                else None
            )
        if tournament.is_over:
            podium = _fingerprint(tournament, await self._parts.tables.of(tournament, may_lag=False))
            is_fresh = podium and now < tournament.rounds[-1].ends_at + DAY
            if podium == told.podium or (told.podium is None and not is_fresh):
                return None
            event: Event = "podium" if told.podium is None else "corrected"
            return Post(event, tournament.id), documents.replace(told, podium=podium)
        coming = Told(starts_at, is_near=now >= starts_at - _REMINDER_MS)
        moved_from = told.starts_at if told.starts_at != starts_at else None
        if coming == told or (now >= starts_at + MINUTE and moved_from is None):
            return None
        event = "starting" if coming.is_near else "scheduled"
        return Post(event, tournament.id, starts_at=starts_at, moved_from=moved_from), coming

    async def news_for(self, post: Post) -> News | None:
        tournament = await self._tournaments.read(post.subject)
        if tournament is None or (tournament.is_over and post.event in ("scheduled", "starting")):
            return None
        table = await self._parts.tables.of(tournament, may_lag=False)
        page = await self._parts.pages.whole_page(tournament, table, 0, MOST_ROWS)
        if post.event in ("podium", "corrected"):
            return await self._podium(tournament, page, post, has_held_wins=table.has_held_wins)
        summary, line = _cancelled(tournament) if post.event == "cancelled" else _coming(tournament, post)
        data = {"tournament": page["tournament"], "moved_from": post.moved_from}
        return News(summary, [line], f"/t/{tournament.id}", data)

    async def _podium(
        self, tournament: Tournament, page: dicts.TournamentPage, post: Post, *, has_held_wins: bool
    ) -> News | None:
        rows = [row for row in page["standings"] if row["points"] and row["place"] <= PODIUM]
        teams = [team for team in page["teams"][:MOST_ROWS] if team["points"] and team["place"] <= PODIUM]
        name, champion = Written(tournament.terms.name), await self._parts.seasons.champion_with(tournament)
        if post.event == "corrected":
            summary, heading = (
                Text("A result was corrected"),
                Text("Correction: the final table of {name} has changed.", name=name),
            )
        elif rows:
            summary, heading = Text("A tournament has ended"), Text("The final table of {name}:", name=name)
        else:
            return None
        lines = [heading, *(placed(team["place"], team["name"], _points(team["points"])) for team in teams)]
        if teams:
            lines.append(Text("The best players:"))
        lines += [placed(row["place"], row["player"]["name"], _points(row["points"])) for row in rows]
        if not rows:
            lines.append(Text("Nobody has any points now."))
        if has_held_wins:
            lines.append(Text("A win is awaiting review, so these places may still change."))
        for player in champion["players"] if champion else ():
            lines.append(Text("{name} is the champion of the season.", name=Written(player["name"])))
        data = {"tournament": page["tournament"], "standings": rows, "teams": teams, "champion": champion}
        return News(summary, lines, f"/t/{tournament.id}", data)


def _fingerprint(tournament: Tournament, table: Table) -> str:
    """Of all that a podium's post says. It is empty if nobody has points."""
    teams = table.teams(tournament.clubs, size) if (size := tournament.terms.team_size) else {}
    rows = [(each, place, -total.negated_points) for each, (place, total) in table.rows.items()]
    rows += [(club, place, points) for club, (place, points, _) in teams.items()]
    podium = [row for row in rows if row[1] <= PODIUM and row[2]]
    return sha256(repr(podium).encode()).hexdigest()[:16] if podium else ""


def _points(count: int) -> Text:
    return Plural("{count} point", "{count} points", count)


def _local(tournament: Tournament, instant: int) -> datetime:
    return datetime.fromtimestamp(instant // SECOND, ZoneInfo(tournament.terms.timezone))


def _cancelled(tournament: Tournament) -> tuple[Text, Text]:
    name, time = Written(tournament.terms.name), _local(tournament, tournament.terms.starts_at)
    if tournament.league and tournament.league.is_skipped:
        line = Text("{name} is skipped on {time}. The league goes on.", name=name, time=time)
    else:
        line = Text("{name}, on {time}, is cancelled.", name=name, time=time)
    return Text("A tournament is cancelled"), line


def _coming(tournament: Tournament, post: Post) -> tuple[Text, Text]:
    terms = tournament.terms
    name, time = Written(terms.name), _local(tournament, post.starts_at or terms.starts_at)
    if post.moved_from:
        before = _local(tournament, post.moved_from)
        line = Text("{name} has moved to {time}. It was on {before}.", name=name, time=time, before=before)
        return Text("A tournament has moved"), line
    if post.event == "starting":
        return Text("A tournament is about to start"), Plural(
            "A tournament is about to start: {name}, {count} deal, on {time}.",
            "A tournament is about to start: {name}, {count} deals, on {time}.",
            terms.deals,
            name=name,
            time=time,
        )
    return Text("A tournament is coming"), Plural(
        "A tournament is coming: {name}, {count} deal, on {time}.",
        "A tournament is coming: {name}, {count} deals, on {time}.",
        terms.deals,
        name=name,
        time=time,
    )
