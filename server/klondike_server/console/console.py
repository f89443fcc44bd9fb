"""The operator's requests. A command on the server calls the same handlers, with no visitor."""

from contextlib import suppress

from klondike_protocol import dicts, requests
from klondike_server.console.activity import Activity
from klondike_server.console.health import health
from klondike_server.console.nodes import Nodes
from klondike_server.console.search import NameSearch
from klondike_server.moderation import keys as moderation_keys
from klondike_server.moderation.actions import Actions
from klondike_server.moderation.cases import Cases
from klondike_server.moderation.reports import Reports
from klondike_server.play.presence import Visitor, ok
from klondike_server.players import keys as player_keys
from klondike_server.players.conduct import in_force
from klondike_server.players.player import StoredPlayer
from klondike_server.runtime.clock import SECOND
from klondike_server.runtime.site_state import Switches
from klondike_server.store import DatabaseUnavailableError
from klondike_server.wiring.services import Services

_LISTED = 50


def _id_of(visitor: Visitor | None) -> str | None:
    return visitor.player.id if visitor else None


class Console:
    def __init__(
        self, services: Services, actions: Actions, reports: Reports, cases: Cases, public_url: str | None
    ) -> None:
        self._services = services
        self._store = services.store
        self._clock = services.clock
        self._door = services.door
        self._actions, self._reports, self._cases = actions, reports, cases
        self._activity = Activity(services)
        self.nodes = Nodes(services, public_url)
        self.search = NameSearch(services)

    async def status(self, _visitor: Visitor | None, _: requests.AskStatus) -> dicts.SiteStatus:
        services, today = self._services, None
        nodes, switches = await self.nodes.all(), await services.state.read()
        with suppress(DatabaseUnavailableError):
            today = await self._activity.on(services.calendar.today())
        named = await services.players.shown(
            {player_id: None for node in nodes for player_id in node.players}
        )
        return {
            "type": "status",
            "online": sum(node.online for node in nodes),
            "online_players": sorted((each.view() for each in named.values()), key=lambda each: each["name"]),
            "playing": sum(node.playing for node in nodes),
            "players_today": today["players"] if today else None,
            "games_today": today["games"] if today else None,
            "nodes": [
                {
                    "id": node.id,
                    "version": node.version,
                    "host": node.host,
                    "started_at": node.started_at,
                    "online": node.online,
                    "playing": node.playing,
                }
                for node in nodes
            ],
            "health": await health(services, nodes),
            "open_reports": await self._store.count(moderation_keys.reports())
            + await self._store.count(moderation_keys.staff_reports()),
            "announcement": switches.announcement_at(self._clock.now()),
            "maintenance": switches.is_in_maintenance,
            "safe_to_stop": switches.is_in_maintenance
            and all(node.is_in_maintenance and not node.playing for node in nodes),
        }

    async def activity(self, _visitor: Visitor | None, _: requests.AskActivity) -> dicts.Activity:
        return {"type": "activity", "days": await self._activity.days()}

    def _found(self, stored: StoredPlayer) -> dicts.FoundPlayer:
        conduct, now = stored.conduct, self._clock.now()
        ban, silence = in_force(conduct.bans, now), in_force(conduct.silences, now)
        return {
            **stored.player.view(),
            "moderator": conduct.is_moderator,
            "operator": conduct.is_operator,
            "banned_until": ban.until if ban else None,
            "silenced_until": silence.until if silence else None,
            "seen_at": max((each.seen_at for each in stored.devices.values() if each.seen_at), default=None),
        }

    async def players(
        self, _: Visitor | None, request: requests.FindPlayers, most: int = _LISTED
    ) -> dicts.FoundPlayers:
        found = await self.search.find(request.text, most + 1)
        return {
            "type": "players",
            "players": [self._found(each) for each in found[:most]],
            "more": len(found) > most,
        }

    async def player_file(self, visitor: Visitor | None, request: requests.AskPlayerFile) -> dicts.PlayerFile:
        stored = await self._services.players.named(request.player)
        reports = [
            each
            for each in await self._reports.concerning(request.player)
            if each.player.id == request.player
        ]
        actions = await self._actions.taken_on(request.player)
        invitation, ways_in = await self._door.invitation(stored.invitation or ""), stored.ways_in_view()
        return {
            "type": "player_file",
            "player": self._found(stored),
            "devices": ways_in["devices"],
            "logins": ways_in["logins"],
            "invitation": (invitation.label or invitation.code) if invitation else None,
            "reports": [await self._cases.report(each, _id_of(visitor)) for each in reports[::-1][:_LISTED]],
            "actions": [
                await self._cases.action(each, visitor.conduct if visitor else None)
                for each in actions[::-1][:_LISTED]
            ],
        }

    async def appoint(self, visitor: Visitor, request: requests.Appoint) -> dicts.Ok:
        await self._actions.take(
            visitor.player.id, "appoint" if request.moderator else "dismiss", request.player
        )
        return ok()

    async def announce(self, visitor: Visitor | None, request: requests.Announce) -> dicts.Ok:
        until = self._clock.now() + request.for_s * SECOND

        def put_up(switches: Switches) -> None:
            switches.announcement, switches.announced_until = request.message, until

        await self._services.state.change(put_up)
        await self._actions.note(
            _id_of(visitor), "announce", reason=request.message, until=until if request.message else None
        )
        return ok()

    async def maintenance(self, visitor: Visitor | None, request: requests.SetMaintenance) -> dicts.Ok:
        await self._services.state.change(lambda switches: setattr(switches, "is_in_maintenance", request.on))
        await self._actions.note(_id_of(visitor), "maintenance_on" if request.on else "maintenance_off")
        return ok()

    async def invitations(self, _: Visitor | None, request: requests.AskInvitations) -> dicts.Invitations:
        key = player_keys.invitations()
        found = [
            await self._door.invitation(code)
            for code, _ in await self._store.page(key, request.offset, request.limit)
        ]
        views = [each.view(self._clock.now()) for each in found if each]
        return {"type": "invitations", "invitations": views, "total": await self._store.count(key)}

    async def invite(self, visitor: Visitor | None, request: requests.Invite) -> dicts.Invitations:
        made = await self._door.invite(request.uses, request.for_s * SECOND, request.label)
        # Moderators read the log, so it has only enough of the code to tell it from others.
        await self._actions.note(
            _id_of(visitor), "invite", made.code[:4], reason=made.label, until=made.expires_at
        )
        total = await self._store.count(player_keys.invitations())
        return {"type": "invitations", "invitations": [made.view(self._clock.now())], "total": total}

    async def revoke_invite(self, visitor: Visitor | None, request: requests.RevokeInvite) -> dicts.Ok:
        revoked = await self._door.revoke(request.invite)
        await self._actions.note(_id_of(visitor), "revoke_invite", revoked.code[:4], reason=revoked.label)
        return ok()
