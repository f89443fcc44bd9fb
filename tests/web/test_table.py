import pytest
from playwright.async_api import expect

from klondike_engine import Move, commitment, shuffled_deck
from tests.support.browser import DESKTOP, PHONE, SIDEWAYS_PHONE, STOCK, WITH_MOTION
from tests.support.deals import ENDGAMES, SHORT_DEAL, SHORT_LINE, rules_of


@pytest.mark.slow
async def test_a_game_by_keyboard_alone(visit):
    ada = await visit()
    await ada.play_solo(**SHORT_DEAL)
    keyboard = ada.page.keyboard
    for move in map(Move.parse, SHORT_LINE):
        if move.card is None:
            await keyboard.press("d")
            continue
        pile = int(await ada.card(move.card).get_attribute("data-pile"))
        await keyboard.press("w")
        for _ in range(0 if pile == 11 else 5 + pile if pile < 7 else pile - 6):
            await keyboard.press("ArrowRight")
        for _ in range(13):
            if await ada.page.evaluate("document.activeElement.dataset.card") == move.card:
                break
            await keyboard.press("ArrowUp")
        await ada.column_is_turned(move.target)
        await keyboard.press("Enter" if move.target == 7 else str(move.target + 1))
    await expect(ada.button("Finish")).to_be_visible()
    await keyboard.press("f")
    await ada.sees("You won!")


async def test_a_double_click_moves_one_card(visit):
    ada = await visit(device=WITH_MOTION)
    await ada.play_solo(seed="42")
    await ada.play(
        ["draw", "draw", "AC f", *["draw"] * 6]
    )  # the AD now lies on the 2C, which could go up too
    await ada.page.mouse.dblclick(*await ada.spot("AD"))
    await expect(ada.card("AD")).to_have_attribute("data-pile", "8")
    await expect(ada.card("2C")).to_have_attribute("data-pile", "11")


async def test_a_lost_endgame_says_why_there_is_no_finish_and_its_review_names_the_move(visit):
    lost = next(endgame for endgame in ENDGAMES if endgame["seed"] == "end-25")
    ada = await visit()
    await ada.play_solo(seed=lost["seed"], rules=rules_of(lost))
    await ada.hurry_through(lost["line"])
    await ada.sees("cannot be won, so there is no Finish")
    await ada.button("Resign").click()
    await ada.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    await ada.page.get_by_role("link", name="See where it was lost").click()
    await ada.sees("lost the game")
    await ada.button("Show that move").click()
    await ada.sees("Next:")
    await ada.button("A win from there").click()
    await ada.sees("Solver’s line")
    await ada.button("Back to the game").click()
    await expect(ada.page.locator(".caption")).not_to_contain_text("Solver")
    await ada.page.get_by_role("link", name="Beat this run").click()
    await ada.sees("To beat:")
    await ada.button("Start").click()
    await ada.sees("(ghost)")


async def test_a_hint_marks_its_move(visit):
    ada = await visit()
    await ada.play_solo(seed="42")
    await ada.button("Hint").click()
    await expect(ada.page.locator(".hinted")).to_have_count(2)
    await ada.tap(STOCK)
    await expect(ada.page.locator(".hinted")).to_have_count(0)


@pytest.mark.parametrize("device", [DESKTOP, PHONE, SIDEWAYS_PHONE], ids=["desktop", "phone", "sideways"])
@pytest.mark.slow
async def test_the_longest_column_fits_and_can_be_read(visit, device):
    ada = await visit(device=device)
    await ada.host("Ada")
    await ada.button("Start the race").click()
    await ada.dealt()
    measure = """async () => {
        const { Layout } = await importModule("table/layout.js");
        const table = document.querySelector(".table").getBoundingClientRect();
        const layout = new Layout(table.width, table.height);
        const state = { piles: Array(13).fill(Array(19).fill(0)), down: Array(7).fill(6) };
        const [above, last] = [17, 18].map((index) => layout.place(state, 6, index, 1).y);
        const scroll = document.documentElement.scrollHeight - innerHeight;
        return [innerHeight - (table.top + last + layout.height), last - above, scroll];
    }"""
    spare, step, scroll = await ada.page.evaluate(measure)
    assert spare >= 0 and step >= 17 and scroll <= 0
    await ada.page.goto("/")
    await ada.play_solo(rules={"passes": 3})
    for control in await ada.page.locator(".actions button:visible").all():
        await expect(control).to_be_in_viewport(ratio=1)


async def test_the_browser_deals_and_hashes_as_the_engine_does(visit):
    ada = await visit()
    script = """async (seed) => {
        const { deal } = await importModule("game/piles.js");
        const { sha256 } = await importModule("game/sha256.js");
        return [deal(seed, { draw: 1, passes: null }).faces, sha256(seed)];
    }"""
    for seed in ("42", "é🂡" * 30, "x" * 55, "x" * 56):
        assert await ada.page.evaluate(script, seed) == [list(shuffled_deck(seed)), commitment(seed)]


async def test_at_any_size_each_foundation_shows_its_index_and_is_hit_where_it_is_painted(visit):
    ada = await visit()
    script = """async (sizes) => {
        const { Table } = await importModule("table/table.js");
        const { adopt, FOUNDATIONS } = await importModule("game/piles.js");
        const tableau = Array(7).fill({ down: 0, up: [] });
        const foundations = { C: 13, D: 6, H: 0, S: 1 };
        const { state, faces } = adopt({ tableau, foundations, stock: 32, waste: [], passes_left: null });
        const [table, box] = [new Table(new AbortController().signal), document.createElement("div")];
        box.append(table.element);
        document.body.replaceChildren(box);
        return sizes.flatMap(([width, height]) => {
            box.style.cssText = `position: fixed; top: 0; left: 0; width: ${width}px; height: ${height}px`;
            table.reset(state, faces);
            return FOUNDATIONS.filter((pile) => {
                const { x, y } = table.layout.slots[pile];
                const index = { x: x + table.layout.width * 0.2, y: y + table.layout.width * 0.2 };
                const painted = document.elementFromPoint(index.x, index.y).closest("[data-pile]");
                return painted !== table.topOf(pile) || table.at(index).pile !== pile;
            }).map((pile) => [width, height, pile]);
        });
    }"""
    sizes = [[width, height] for width in range(320, 1281, 120) for height in range(280, 761, 60)]
    assert await ada.page.evaluate(script, sizes) == []


async def test_solo_rules_are_chosen_first_remembered_and_explained_at_the_table(visit):
    ada = await visit(device=PHONE)
    await ada.page.get_by_text("Solo rules").click()
    await ada.page.get_by_label("Passes").select_option(label="3")
    await ada.page.get_by_label("Scoring").select_option(label="Vegas")
    await ada.page.reload()
    await ada.button("Play solo").click()
    await expect(ada.page.locator(".stats dd")).to_contain_text(["-52", "2"])
    await ada.button("Help").click()
    await ada.sees("Vegas scoring starts")
    await ada.page.goto("/")
    await expect(ada.page.get_by_role("link", name="Continue")).to_be_in_viewport()


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
async def test_a_refused_move_says_why(visit, motion):
    ada = await visit(reduced_motion=motion)
    await ada.play_solo(seed="42")
    toast = ada.page.locator("#toast")
    await ada.tap("4S")
    await expect(toast).to_contain_text("has nowhere to go")
    await ada.drag("4S", 3)
    await expect(toast).to_contain_text("build down, in the other colour")
    await ada.drag("4S", 10)
    await expect(toast).to_contain_text("cannot go up")
