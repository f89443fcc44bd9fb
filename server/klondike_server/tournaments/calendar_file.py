"""A tournament as an event for a calendar."""

from datetime import UTC, datetime

from klondike_protocol import dicts, requests
from klondike_server.play.presence import Visitor
from klondike_server.runtime.clock import SECOND
from klondike_server.tournaments.tournaments import Tournaments
from klondike_server.wiring.services import Services
from klondike_words import Text


def _moment(instant: int) -> datetime:
    return datetime.fromtimestamp(instant // SECOND, UTC)


async def calendar_file(
    services: Services,
    tournaments: Tournaments,
    public_url: str | None,
    visitor: Visitor,
    request: requests.AskCalendar,
) -> dicts.CalendarFile:
    from icalendar import Calendar, Event  # slow to import, and seldom needed

    tournament = await tournaments.existing(request.tournament)
    event, calendar = Event(), Calendar()
    event.add("uid", f"{tournament.id}@klondike-race")
    event.add("sequence", tournament.edits + 1 if tournament.is_cancelled else tournament.edits)
    event.add("summary", tournament.terms.name)
    event.add("dtstamp", _moment(services.clock.now()))
    event.add("dtstart", _moment(tournament.terms.starts_at))
    event.add("dtend", _moment(tournament.rounds[-1].ends_at))
    event.add("status", "CANCELLED" if tournament.is_cancelled else "CONFIRMED")
    if site := request.site or public_url:
        link = f"{site.removesuffix('/')}/t/{tournament.id}"
        event.add("url", link)
        event.add(
            "description",
            visitor.language.say(Text("A tournament at {site}: {link}", site=services.site_name, link=link)),
        )
    calendar.add("prodid", "-//Klondike Race//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return {"type": "calendar", "text": calendar.to_ical().decode()}
