"""Every screen, with something on it and a way to change that from elsewhere.

Each function sets its screen up, and returns the path and the change, which is given how often it has been
made. Whatever people write here is in Cyrillic, so a Latin word on a screen is one of ours.
"""

from tests.support.clubs import give_up, open_deal, page_when, schedule
from tests.support.world import KNOWN_DEAL, KNOWN_LINE, deal

SCREENS = {}


class Scene:
    """``me`` is another device of the player who looks."""

    def __init__(self, world):
        self.world = world

    async def set_up(self):
        self.me, self.rival = await self.world.player("Ада"), await self.world.player("Борис")
        return self

    async def rename_rival(self, times):
        await self.rival.ask("rename", name=f"Борис Новый {times}")

    async def room(self, *others, **settings):
        code = (await self.rival.ask("create_room", countdown_s=0, **settings))["code"]
        for other in others:
            await other.ask("join", code=code)
        return code

    async def race(self):
        """The rival wins, and I lose. Return the room's code."""
        code = await self.room(self.me)
        await deal(self.rival, self.me)
        await self.world.win(self.rival)
        await give_up(self.me)
        await self.me.event("race_ended", lambda event: event["code"] == code)
        await self.world.jobs_done()
        return code

    async def appoint_operator(self):
        await self.world.node.site.actions.take(None, "appoint_operator", self.me.id)

    async def befriend(self):
        await self.rival.ask("add_friend", player=self.me.id)
        await self.me.ask("add_friend", player=self.rival.id)

    async def club(self):
        made = await self.me.ask("create_club", name="Контора")
        await self.rival.ask("join_club", invite=made["invite"])
        return made["club"]["id"]

    async def play_daily(self, wire, draw=1):
        await wire.ask("join_daily", draw=draw)
        await wire.ask("start")
        await give_up(wire)
        await wire.ask("step_out")
        await self.world.jobs_done()


def screen(set_up):
    SCREENS[set_up.__name__] = set_up
    return set_up


@screen
async def home(scene):
    await scene.room()
    await scene.rival.ask("list_room", name="Открытый стол")

    async def change(times):
        await scene.me.ask("create_room", max_players=1, countdown_s=0)
        await deal(scene.me)

    return "/", change


@screen
async def daily(scene):
    return "/daily", lambda times: scene.play_daily([scene.me, scene.rival][times])


@screen
async def past_daily(scene):
    date = (await scene.me.ask("daily", draw=3))["date"]
    await scene.play_daily(scene.me, 3)
    scene.world.clock.advance(2 * 86_400)

    async def change(times):
        await scene.rival.ask("comment", date=date, draw=3, text=f"Мнение {times}")

    await change(9)
    return f"/daily?draw=3&date={date}", change


@screen
async def leaderboards(scene):
    await scene.race()
    return "/leaderboards?board=rating", scene.rename_rival


@screen
async def profile(scene):
    await scene.race()

    async def change(times):
        await scene.world.player(link_code=(await scene.me.ask("link_code"))["link_code"])

    return "/profile", change


@screen
async def other_profile(scene):
    return f"/profile/{scene.rival.id}", lambda times: scene.race()


@screen
async def clubs(scene):
    return "/clubs", lambda times: scene.club()


@screen
async def club(scene):
    club = await scene.club()
    await schedule(scene.world, scene.me, club=club, name="Пятница", in_s=9000)
    changes = [{"name": "Лаборатория"}, {"new_invite": True}]
    return f"/club/{club}", lambda times: scene.me.ask("edit_club", club=club, **changes[times])


@screen
async def invitation(scene):
    made = await scene.rival.ask("create_club", name="Кружок")
    return f"/join/{made['invite']}", lambda times: scene.rival.ask(
        "edit_club", club=made["club"]["id"], name=f"Кружок {times}"
    )


@screen
async def tournament(scene):
    made = await schedule(scene.world, scene.rival, scene.rival, name="Кубок", in_s=9000, deals=3)
    return f"/t/{made}", lambda times: scene.rival.ask("edit_tournament", tournament=made, deals=5 + times)


@screen
async def running_match(scene):
    world, both, club = scene.world, (scene.me, scene.rival), await scene.club()
    made = await schedule(world, scene.me, name="Встреча", deals=4, team_size=2)
    await scene.me.ask("enter_club", tournament=made, club=club)
    for each in both:
        await each.ask("join_tournament", tournament=made)
    await open_deal(world, made, 1, *both)
    await scene.me.ask("run_tournament", tournament=made, action="pause")
    await scene.me.ask("tournament_notice", tournament=made, text="Перерыв на обед")
    await world.win(scene.rival)
    await give_up(scene.me)
    await page_when(scene.me, made, lambda page: page["tournament"]["timetable"][0]["seed"])

    async def change(times):
        await scene.rival.ask("chat", text=f"Удачи {times}")
        await scene.me.ask("run_tournament", tournament=made, action=["void", "restore"][times], deal=1)

    return f"/t/{made}", change


@screen
async def season(scene):
    """The change is to an earlier tournament than the one that is shown."""
    world, both = scene.world, (scene.me, scene.rival)
    first = await schedule(world, scene.me, *both, club=await scene.club(), name="Лига", repeat_days=7)
    await open_deal(world, first, 1, *both)
    await world.win(scene.rival)
    await give_up(scene.me)
    over = await page_when(scene.me, first, lambda page: page["tournament"]["phase"] == "finished")
    scene.finished_tournament = first

    async def change(times):
        await scene.me.ask("disqualify", tournament=first, player=scene.rival.id, disqualified=not times)

    return f"/t/{over['tournament']['next']}", change


@screen
async def finished_tournament(scene):
    _, change = await season(scene)
    return f"/t/{scene.finished_tournament}", change


@screen
async def tournament_form(scene):
    made = await schedule(scene.world, scene.me, name="Кубок", in_s=9000)
    return f"/schedule?edit={made}", lambda times: scene.me.ask(
        "edit_tournament", tournament=made, name=f"Чаша {times}", deals=4
    )


@screen
async def race(scene):
    code = await scene.race()
    return f"/race/{code}/1", lambda times: scene.world.rule_on(scene.rival.game["id"], struck=not times)


@screen
async def replay(scene):
    await scene.race()
    return f"/replay/{scene.rival.game['id']}", scene.rename_rival


@screen
async def beat(scene):
    await scene.race()
    return f"/beat/{scene.rival.game['id']}", scene.rename_rival


@screen
async def boards(scene):
    await scene.race()
    return f"/boards?games={scene.rival.game['id']},{scene.me.game['id']}", scene.rename_rival


@screen
async def lobby(scene):
    code = await scene.room()
    await scene.rival.ask("add_computer", level="easy")
    await scene.rival.ask("chat", text="Привет")
    return f"/r/{code}?watch", lambda times: scene.rival.ask("configure", series=3 + 2 * times)


@screen
async def results(scene):
    return f"/r/{await scene.race()}?watch", scene.rename_rival


@screen
async def spectator(scene):
    namesake = await scene.world.player("Борис")
    code = await scene.room(namesake, **KNOWN_DEAL)
    await deal(scene.rival, namesake)
    await namesake.play(KNOWN_LINE[:10])
    await scene.rival.play(KNOWN_LINE[:30])
    return f"/r/{code}?watch", lambda times: scene.rival.play(KNOWN_LINE[30 + 25 * times : 55 + 25 * times])


@screen
async def stream(scene):
    await scene.room()
    return f"/stream/{(await scene.rival.ask('stream_link'))['stream']}", scene.rename_rival


@screen
async def friends(scene):
    await scene.befriend()
    await scene.rival.ask("challenge", players=[scene.me.id])

    async def change(times):
        await (await scene.world.player(f"Вера {times}")).ask("add_friend", player=scene.me.id)

    return "/friends", change


@screen
async def challenge(scene):
    await scene.befriend()
    made = (await scene.rival.ask("challenge", players=[scene.me.id]))["challenge"]["id"]

    async def play(times):
        wire = [scene.me, scene.rival][times]
        await wire.ask("join_challenge", challenge=made)
        await wire.ask("start")
        await give_up(wire)

    return f"/c/{made}", play


@screen
async def stats(scene):
    await scene.race()
    return f"/stats/{scene.rival.id}", lambda times: scene.race()


@screen
async def console(scene):
    await scene.appoint_operator()
    await scene.race()
    return "/console", lambda times: scene.me.ask("maintenance", on=not times)


@screen
async def console_player(scene):
    await scene.appoint_operator()
    await scene.me.ask("report", player=scene.rival.id, note="Грубое имя")
    return f"/console/{scene.rival.id}", lambda times: scene.me.ask(
        "appoint", player=scene.rival.id, moderator=not times
    )


@screen
async def console_search(scene):
    await scene.appoint_operator()
    return "/console?show=players&name=рис", scene.rename_rival


@screen
async def console_invitations(scene):
    await scene.appoint_operator()
    await scene.me.ask("invite", label="Пятый класс")
    return "/console?show=invitations", lambda times: scene.me.ask("invite", label=f"Класс {times}")


@screen
async def moderation(scene):
    await scene.world.node.site.actions.take(None, "appoint", scene.me.id)

    async def change(times):
        await (await scene.world.player("Вера")).ask("report", player=scene.rival.id, note=f"Жалоба {times}")

    await change(9)
    return "/moderation", change
