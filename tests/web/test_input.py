"""Links and keys as people give them."""

from playwright.async_api import expect

from klondike_client.address import Address

LINK = "https://cards.example/cards/r/K7QX2M"
FULL_WIDTH = "".join(chr(ord(character) + 0xFEE0) for character in LINK)
PASTED = [
    *(LINK + end for end in ("", "/", "?fbclid=abc", "?watch", ".", ").", "#x")),
    f"({LINK})",
    FULL_WIDTH,
]


async def test_the_browser_and_the_python_client_read_links_alike(visit):
    ada = await visit()
    script = "async texts => texts.map((await importModule('core/format.js')).roomCodeIn)"
    assert {*await ada.page.evaluate(script, PASTED), *(Address.parse(text).code for text in PASTED)} == {
        "K7QX2M"
    }


async def test_a_wrong_code_is_told_before_a_name_is_asked_and_a_full_stop_does_no_harm(visit):
    path = await (await visit()).host("Ada")
    bob = await visit("/r/AAAAAA")
    await bob.sees("No room has that code")
    await expect(bob.dialog).to_have_count(0)
    await bob.page.goto(f"{path}).")
    await bob.give_name("\u200b")
    await expect(bob.page.locator("#toast")).to_have_text(
        "That will not do: it needs at least one visible character."
    )
    await bob.give_name("Bob")
    await bob.sees("Ada")


async def test_keys_work_on_any_layout(visit):
    ada = await visit()
    await ada.play_solo(seed="42")
    presses = [
        ({"key": "\u0432", "code": "KeyD"}, 1),  # Russian
        ({"key": "\u064a", "code": "KeyD"}, 2),  # Arabic
        ({"key": "Z", "code": "KeyW", "ctrlKey": True}, 1),  # AZERTY, with Caps Lock
        ({"key": "d", "code": "KeyH"}, 2),  # Dvorak
    ]
    for event, in_waste in presses:
        await ada.page.dispatch_event("body", "keydown", event)
        await expect(ada.page.locator('.card.up[data-pile="11"]')).to_have_count(in_waste)


async def test_any_link_works_with_a_sentences_punctuation_after_it(visit):
    ada = await visit()
    room = await ada.host("Ada")
    for path, words in (
        ("/daily.", "Start the clock"),
        ("/help),", "Vegas"),
        (f"{room}?watch.", "Take a seat"),
    ):
        await (await visit(path)).sees(words)
