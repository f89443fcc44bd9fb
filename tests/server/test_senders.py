"""Every request from every kind of sender, against what its route declares.

The handlers are taken out, so a rule that only a handler would check fails here.
"""

import pytest

from klondike_protocol.errors import ErrorCode
from klondike_protocol.schemas import REQUEST_MODELS
from klondike_server.discussion.comments import Comment
from klondike_server.players.conduct import Term
from klondike_server.runtime.keys import new_id
from klondike_server.runtime.refusal import RefusedError
from tests.support.clubs import schedule

NAMES = {model: name for name, model in REQUEST_MODELS.items()}
#: The code with which a route's stand-in for a handler says that it was reached.
REACHED = ErrorCode.NO_DEAL

# "boss" hosts the room, owns the club, organises the tournament and wrote the comment. "silenced" sits in
# the room, and is an admin.
ADMINS = {"boss", "admin", "silenced"}
MEMBERS = ADMINS | {"member", "former admin"}
SEATED = {"boss", "seated", "silenced"}
IN_ROOM = SEATED | {"spectator"}
PLAYERS = MEMBERS | IN_ROOM | {"stranger", "former member", "moderator", "former moderator", "operator"}
EVERYONE = PLAYERS | {"before hello", "banned"}


def admitted_by_rule(club):
    """``club`` says what the request is about: an open club, a private one, or none where it needs none."""
    viewers = MEMBERS if club == "private" else PLAYERS
    return {
        "anyone": EVERYONE,
        "any player": PLAYERS,
        "a player or spectator": IN_ROOM,
        "a seated player": SEATED,
        "the host": {"boss"},
        "a moderator": {"moderator", "operator"},
        "an operator": {"operator"},
        "its author": {"boss"},
        "one of its players": {"boss", "member"},
        "a player who has signed in or, with no sign-in, any": PLAYERS,
        "a member": MEMBERS,
        "the club's owner or an admin": ADMINS,
        "the club's owner": {"boss"},
        "a member, or anyone if the club is open": viewers,
        "a member, or anyone if the club is open or they are invited": viewers,
        "any player who can see the `club`, if one is given": viewers,
        "any player who can see its club, if it has one": viewers,
        "any player or, for a club, its owner or an admin": ADMINS if club else PLAYERS,
        "any player whom its `entry` and its club allow": MEMBERS if club else PLAYERS,
        "its organiser or, in a club, the owner or an admin": ADMINS if club else {"boss"},
        "the club's owner or an admin; to take it out, the organiser too": ADMINS,
        "an entrant or an organiser, in its room": SEATED,
        "a seated player, or whoever can see the tournament; in a private club, an admin": {
            "private": ADMINS,
            "open": PLAYERS,
            None: SEATED,
        }[club],
    }


class Cast:
    """One of each kind of sender, and the things that their requests name."""

    async def gather(self, world, club):
        self.world, self.has_club, actions = world, club is not None, world.node.site.actions
        self.wires = wires = {kind: await world.player() for kind in EVERYONE - {"before hello"}}
        boss = wires["boss"]
        made = await boss.ask("create_club", name="The Office", open=club != "private")
        self.club = made["club"]["id"]
        for kind in sorted(MEMBERS - {"boss"} | {"former member"}):
            await wires[kind].ask("join_club", invite=made["invite"])
            if "admin" in kind or kind in ("silenced", "former member"):
                await boss.ask("set_role", club=self.club, player=wires[kind].id, role="admin")
        await boss.ask("set_role", club=self.club, player=wires["former admin"].id, role="member")
        await boss.ask("set_role", club=self.club, player=wires["former member"].id, role="removed")
        self.tournament = await schedule(world, boss, club=self.club if club else None)
        await wires["member"].ask("add_friend", player=boss.id)
        await boss.ask("add_friend", player=wires["member"].id)
        self.challenge = (await boss.ask("challenge", players=[wires["member"].id]))["challenge"]["id"]
        self.comment = new_id("00")
        await world.node.site.comments.add(Comment(self.comment, "D202701051", boss.id, "Hard one", 0))

        for kind in ("moderator", "former moderator"):
            await actions.take(None, "appoint", wires[kind].id)
        await actions.take(None, "appoint_operator", wires["operator"].id)
        await actions.take(None, "dismiss", wires["former moderator"].id)
        await actions.take(None, "silence", wires["silenced"].id, for_s=3600)
        await actions.take(None, "ban", wires["banned"].id, for_s=3600)
        token, wires["banned"] = wires["banned"].token, await world.connect()
        assert await wires["banned"].refusal("hello", protocol=1, token=token) == "banned"
        wires["before hello"] = await world.connect()
        return self

    async def enter_a_room(self, origin):
        boss = self.wires["boss"]
        if origin == "waiting":
            for kind in IN_ROOM:
                await self.wires[kind].ask("quick_match")
            return
        if origin == "tournament":
            code = self.tournament
        else:
            code = (await boss.ask("join_daily" if origin == "daily" else "create_room"))["code"]
        for kind in IN_ROOM:
            await self.wires[kind].ask("join", code=code, spectate=kind == "spectator")

    def take_out_the_handlers(self):
        async def reached(visitor, request):
            raise RefusedError(REACHED, "The handler was reached.")

        routes = self.world.node.services.features.routes
        for route in routes:
            route.handler = reached
        return routes

    def fields_for(self, route):
        model = route.request
        samples = {"code": "AAAAAA", "move": "draw", "board": "daily", "protocol": 1, "date": "2027-01-06"}
        samples |= {"starts_at": 0, "race": 1, "role": "member", "action": "strike", "names": []}
        samples |= {"on": True, "for_s": 1, "players": ["x"], "challenge": self.challenge}
        samples |= {"club": self.club, "tournament": self.tournament, "comment": self.comment}
        names = {name for name, field in model.model_fields.items() if field.is_required()} - {"type"}
        if self.has_club or NAMES[model] in ("club", "join_club"):
            names |= {"club", "tournament"} & model.model_fields.keys()
        names |= {*route.speech, *route.naming}
        if NAMES[model] == "run_tournament":
            samples["action"] = "pause"
        return {name: samples.get(name, "x") for name in names}

    async def who_gets_through(self, route):
        name, fields = NAMES[route.request], self.fields_for(route)
        codes = {kind: await wire.refusal(name, **fields) for kind, wire in self.wires.items()}
        assert "bad_request" not in codes.values(), f"{name} needs a sample of a field"
        return {kind for kind, code in codes.items() if code == REACHED}


@pytest.mark.parametrize(
    ("club", "origin"),
    [
        ("private", "race"),
        ("open", "race"),
        (None, "race"),
        (None, "daily"),
        (None, "tournament"),
        (None, "waiting"),
    ],
)
async def test_each_request_reaches_its_handler_from_those_whom_its_route_names(one_world, club, origin):
    cast = await Cast().gather(one_world, club)
    await cast.enter_a_room(origin)
    declared, found = {}, {}
    for route in cast.take_out_the_handlers():
        if route.origin == origin or (route.origin is None and origin == "race"):
            admitted = admitted_by_rule(club)[route.sender.description]
            declared[NAMES[route.request]] = (
                admitted - {"silenced"} if route.speech + route.naming else admitted
            )
            found[NAMES[route.request]] = await cast.who_gets_through(route)
    assert found
    assert found == declared


async def test_a_silence_closes_exactly_the_fields_that_others_read(one_world):
    cast = await Cast().gather(one_world, "private")
    await cast.enter_a_room("race")
    boss, routes = cast.wires["boss"], cast.take_out_the_handlers()
    await one_world.node.site.actions.take(None, "silence", boss.id, for_s=3600)
    for_nobody_else = {"hello", "name_device"}  # a new player cannot have been silenced
    for route in routes:
        name = NAMES[route.request]
        for field in {"name", "text", "description"} & route.request.model_fields.keys():
            if route.sender.description == "an operator":
                continue
            code = await boss.refusal(name, **cast.fields_for(route) | {field: "Words"})
            assert code == (REACHED if name in for_nobody_else else "not_allowed"), name


async def test_a_ban_whose_notice_is_lost_still_stops_every_request_but_the_lightest(one_world):
    cast = await Cast().gather(one_world, None)
    players, token, player_id = (
        one_world.node.services.players,
        cast.wires["boss"].token,
        cast.wires["boss"].id,
    )
    routes = [route for route in one_world.node.services.features.routes if route.origin is None]
    for route in routes:
        if route.sender.description != "anyone" and not route.is_light:
            await players.change(player_id, lambda stored: stored.conduct.bans.clear())
            wire = await one_world.player(token=token)
            await players.change(player_id, lambda stored: stored.conduct.bans.update(x=Term(2**50, None)))
            await wire.send(NAMES[route.request], **cast.fields_for(route))
            await wire.event("banned")
