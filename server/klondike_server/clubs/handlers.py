"""The requests that found, find and run a club."""

import asyncio
from functools import partial

from klondike_protocol import dicts, requests
from klondike_protocol.errors import ErrorCode
from klondike_protocol.limits import CLUB_ID_LENGTH
from klondike_server.clubs import keys
from klondike_server.clubs.club import Club, new_secret
from klondike_server.clubs.clubs import Clubs
from klondike_server.clubs.rooms import ClubRooms
from klondike_server.play.presence import Visitor, ok
from klondike_server.races.room import PublicName
from klondike_server.runtime.refusal import RefusedError
from klondike_server.store.ops import Op
from klondike_server.wiring.services import Services
from klondike_words import Text


class ClubHandlers:
    def __init__(self, services: Services, clubs: Clubs, rooms: ClubRooms) -> None:
        self._store = services.store
        self._clock = services.clock
        self._players = services.players
        self._background = services.background
        self._features = services.features
        self._clubs = clubs
        self._rooms = rooms

    async def _page(self, club: Club, viewer_id: str) -> dicts.ClubPage:
        view = await self._clubs.view(club, viewer_id)
        return {
            "type": "club",
            "club": view,
            "invite": club.invite if club.is_run_by(viewer_id) else None,
            "in_room": await self._rooms.present(club) if view["role"] else 0,
        }

    async def _changed(self, visitor: Visitor, club: Club) -> dicts.ClubPage:
        visitor.afterwards = partial(self._clubs.follow, club.id)
        return await self._page(club, visitor.player.id)

    async def create(self, visitor: Visitor, request: requests.CreateClub) -> dicts.ClubPage:
        club = await self._clubs.create(
            visitor.player.id, request.name, request.description, is_open=request.open
        )
        return await self._changed(visitor, club)

    async def club(self, visitor: Visitor, request: requests.AskClub) -> dicts.ClubPage:
        return await self._page(await self._clubs.existing(_id_in(request)), visitor.player.id)

    async def join(self, visitor: Visitor, request: requests.JoinClub) -> dicts.ClubPage:
        club = await self._clubs.join(visitor.player.id, _id_in(request), request.invite)
        return await self._page(club, visitor.player.id)

    async def clubs(self, visitor: Visitor, request: requests.AskClubs) -> dicts.Clubs:
        viewer_id = visitor.player.id
        listed = await self._store.page(keys.open_clubs(), request.offset, request.limit)
        shown = await asyncio.gather(*(self._if_listed(club_id) for club_id, _ in listed))
        return {
            "type": "clubs",
            "own": [await self._clubs.view(club, viewer_id) for club in await self._clubs.of(viewer_id)],
            "open": [await self._clubs.view(club, viewer_id) for club in shown if club],
            "total": await self._store.count(keys.open_clubs()),
        }

    async def _if_listed(self, club_id: str) -> Club | None:
        """A name goes with its owner's voice."""
        club = await self._clubs.read(club_id)
        owner = await self._players.read(club.owner) if club and club.is_open else None
        return club if self._players.policy.shows_names_by(owner, self._clock.now()) else None

    async def members(self, visitor: Visitor, request: requests.AskMembers) -> dicts.Members:
        club, key = await self._clubs.existing(request.club), keys.members(request.club)
        listed = await self._store.page(key, request.offset, request.limit)
        found = await self._players.read_many([member for member, _ in listed])
        banned = await self._players.read_many(club.banned if club.is_run_by(visitor.player.id) else [])
        return {
            "type": "members",
            "members": [
                {"player": stored.player.view(), "role": club.role_of(member), "joined_at": int(at)}
                for (member, at), stored in zip(listed, found, strict=True)
                if stored
            ],
            "total": await self._store.count(key),
            "banned": [stored.player.view() for stored in banned if stored],
        }

    async def edit(self, visitor: Visitor, request: requests.EditClub) -> dicts.ClubPage:
        def edit(club: Club) -> None:
            club.require_admin(visitor.player.id)  # they may have lost the role since the router looked
            club.name = request.name or club.name
            if "description" in request.model_fields_set:
                club.description = (
                    PublicName(text, visitor.player.id) if (text := request.description) else None
                )
            club.is_open = club.is_open if request.open is None else request.open
            club.secret = new_secret() if request.new_invite else club.secret

        return await self._changed(visitor, await self._clubs.change(request.club, edit))

    async def set_role(self, visitor: Visitor, request: requests.SetRole) -> dicts.Ok:
        is_out = request.role in ("removed", "banned")

        async def edit(club: Club) -> list[Op]:
            was_banned = request.player in club.banned
            club.set_role(visitor.player.id, request.player, request.role)
            if not (await self._clubs.has_member(club.id, request.player) or (is_out and was_banned)):
                raise RefusedError(ErrorCode.NOT_FOUND, Text("No member of this club has that id."))
            return self._clubs.departure(club, request.player) if is_out else []

        club = await self._clubs.change(request.club, edit)
        if is_out:
            await self._see_off(club, request.player)
        return ok()

    async def _see_off(self, club: Club, player_id: str) -> None:
        await self._rooms.unseat(club, player_id)
        await self._background.wait_briefly(self._features.follow_exclusion(player_id))

    async def leave(self, visitor: Visitor, request: requests.LeaveClub) -> dicts.Ok:
        player_id = visitor.player.id

        def go(club: Club) -> list[Op]:
            if club.owner == player_id:
                raise RefusedError(
                    ErrorCode.NOT_ALLOWED, Text("An owner cannot leave. Hand the club on, or delete it.")
                )
            club.admins = [each for each in club.admins if each != player_id]
            return self._clubs.departure(club, player_id)

        await self._see_off(await self._clubs.change(request.club, go), player_id)
        return ok()

    async def delete(self, visitor: Visitor, request: requests.DeleteClub) -> dicts.Ok:
        def delete(club: Club) -> list[Op]:
            club.require_owner(visitor.player.id)  # they may have handed it on since the router looked
            return self._clubs.deletion(club.id)

        await self._clubs.change(request.club, delete)
        visitor.afterwards = partial(self._clubs.follow, request.club)
        return ok()


def _id_in(request: requests.ToClub) -> str:
    return request.club or (request.invite or "")[:CLUB_ID_LENGTH]
