"""The operator's console."""

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_server.console import keys
from klondike_server.console.console import Console
from klondike_server.moderation.limits import ACTIONS
from klondike_server.play.presence import Visitor
from klondike_server.runtime.refusal import RefusedError
from klondike_server.wiring.feature import Feature, Route
from klondike_server.wiring.senders import Sender
from klondike_server.wiring.services import Services
from klondike_words import Text


async def _require_operator(visitor: Visitor, _: requests.Request) -> None:
    if not visitor.conduct.is_operator:
        raise RefusedError(ErrorCode.NOT_ALLOWED, Text("Only the site's operator can do that."))


OPERATOR = Sender("an operator", _require_operator)


class _Banner:
    """Tells this node's connections when the announcement or maintenance changes."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._shown: tuple[str | None, int, bool] = None, 0, False

    async def look(self) -> None:
        switches = await self._services.state.read()
        text, until = switches.announcement_at(self._services.clock.now()), switches.announced_until
        before, self._shown = self._shown, (text, until if text else 0, switches.is_in_maintenance)
        for visitor in self._services.directory if self._shown != before else ():
            visitor.send(
                dicts.SiteChanged(
                    type="site_changed", announcement=text, maintenance=switches.is_in_maintenance
                )
            )
            if text and (text, until) != before[:2]:
                visitor.send(dicts.Notice(type="notice", message=text))


def declare(services: Services, console: Console) -> Feature:
    return Feature(
        offers=[
            "console",
            "invitations",
            "announcements",
            *(["members_only"] if services.policy.is_for_members else []),
        ],
        routes=[
            Route(requests.AskStatus, console.status, OPERATOR),
            Route(requests.AskActivity, console.activity, OPERATOR),
            Route(requests.FindPlayers, console.players, OPERATOR),
            Route(requests.AskPlayerFile, console.player_file, OPERATOR),
            Route(requests.AskInvitations, console.invitations, OPERATOR),
            Route(requests.Appoint, console.appoint, OPERATOR, ACTIONS),
            Route(requests.Announce, console.announce, OPERATOR, ACTIONS),
            Route(requests.SetMaintenance, console.maintenance, OPERATOR, ACTIONS),
            Route(requests.Invite, console.invite, OPERATOR, ACTIONS),
            Route(requests.RevokeInvite, console.revoke_invite, OPERATOR, ACTIONS),
        ],
        jobs={"index_names": console.search.catch_up},
        every_heartbeat=[_Banner(services).look, console.nodes.report],
        ahead=[console.search.keep_up],
        keys=keys.ALL,
    )
