import html
import re

import pytest
from babel.messages.pofile import read_po

from klondike_words import Plural, Text
from klondike_words.languages import CATALOGUES, language_for, names_in, nearest_tag, tags
from scripts.update_catalogues import ROOT, template
from tests.support.http import get
from tests.support.world import KNOWN_DEAL, deal

BUILT_IN = ["ar", "de", "es", "fr", "ja", "pt-BR", "zh-Hans"]


@pytest.fixture(scope="module")
def texts():
    return {(message.context, message.id) for message in template() if message.id}


def test_extraction_misses_no_call(texts):
    found = {text if isinstance(text, str) else text[0] for _, text in texts}
    call = re.compile(r'\b(?:t|rich|plural|Text|Plural)\(\s*"([^"\\]*)"\s*[,)]')
    files = [*ROOT.glob("clients/web/**/*.js"), *ROOT.glob("*/klondike_*/**/*.py")]
    assert {text for file in files for text in call.findall(file.read_text("utf-8"))} <= found


@pytest.mark.parametrize("tag", tags()[1:])
def test_a_catalogue_is_current_and_keeps_every_value(tag, texts):
    with (CATALOGUES / f"{tag.replace('-', '_')}.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    assert {(message.context, message.id) for message in messages} == texts, "Run: make words"
    for message in messages:
        source, forms = (
            (message.id[-1], message.string) if message.pluralizable else (message.id, [message.string])
        )
        assert all(forms) or tag not in BUILT_IN, source
        for form in filter(None, forms):  # a form for one, two or none need not show the number
            assert names_in(source) - {"count"} <= names_in(form) <= names_in(source), form


@pytest.mark.parametrize(
    ("asked", "found"),
    [
        (["es-MX"], "es"),
        (["PT"], "pt-BR"),
        (["zh_TW"], "zh-Hans"),
        (["sw", "fr-CA"], "fr"),
        (["../de"], "en"),
        ([""], "en"),
    ],
)
def test_the_nearest_language_is_found(asked, found):
    assert nearest_tag(asked) == found


async def test_plurals_have_each_languages_own_forms():
    arabic = await language_for("ar")
    said = [arabic.say(Plural("{count} day", "{count} days", count)) for count in (1, 2, 3, 11)]
    assert len({re.sub(r"\d", "", each) for each in said}) == 4
    assert set(arabic.for_pages()["words"]["{count} player"]) == {
        "zero",
        "one",
        "two",
        "few",
        "many",
        "other",
    }
    assert "The game is paused." not in arabic.for_pages()["words"]


async def test_people_in_one_room_each_read_their_own_language(world):
    host = await world.player("Ada", language="ja")
    guests = [await world.player(tag, await world.far_node(), language=tag) for tag in ("de-AT", "en-GB")]
    code = (await host.ask("create_room", countdown_s=0, hints=True, **KNOWN_DEAL))["code"]
    for guest in guests:
        await guest.ask("join", code=code)
    await host.ask("add_computer", level="easy")
    await deal(host, *guests)
    hints = set()
    for player, tag in zip((host, *guests), ("ja", "de", "en"), strict=True):
        say = (await language_for(tag)).say
        room = await player.event("room", lambda event: event["game"])
        assert player.welcome["language"] == tag
        assert room["room"]["ranked_note"] == say(Text("Unranked: the deal is known beforehand."))
        assert room["standings"][-1]["player"]["name"] == say(Text("Computer (easy)"))
        refused = await player.attempt("move", move="undo")
        assert (refused["code"], refused["message"]) == (
            "illegal_move",
            say(Text("There is no move to take back.")),
        )
        hints.add((await player.ask("hint"))["reason"])
    assert len(hints) == 3


async def test_what_is_stored_for_a_player_reaches_each_device_in_its_language(one_world):
    _, ada = await one_world.race("Ada", max_players=1, **KNOWN_DEAL)
    await ada.ask("resign")
    await ada.event("race_ended")
    french = await one_world.player(token=ada.token, language="fr")
    await one_world.node.site.actions.take(None, "silence", ada.id, for_s=60, reason="{spam}")
    for kind in ("notice", "review"):
        said = []
        for device in (ada, french):
            if kind == "review":
                await device.ask("review", game=ada.game["id"])
            said.append((await device.event(kind))["message"])
        assert said[0] != said[1] and ("{spam}" in said[1]) == (kind == "notice")


async def test_a_hello_that_is_refused_is_refused_in_its_language(one_world):
    wire = await one_world.connect()
    refused = await wire.attempt("hello", protocol=1, name=" ", language="es")
    assert refused["reason"] == (await language_for("es")).say(
        Text("it needs at least one visible character")
    )


@pytest.mark.parametrize(
    ("headers", "root"),
    [
        ({}, 'lang="en" dir="ltr"'),
        ({"Accept-Language": "sw, de;q=0.5, ar-EG;q=0.8"}, 'lang="ar" dir="rtl"'),
        ({"Accept-Language": "de", "Cookie": "klondike_language=ja"}, 'lang="ja" dir="ltr"'),
    ],
)
async def test_a_page_and_its_preview_are_in_the_visitors_language(one_world, headers, root):
    _, answered, body = await get(one_world, "/", **headers)
    page, language = html.unescape(body.decode()), await language_for(root[6:8])
    assert f"<html {root}" in page and "Accept-Language" in answered["Vary"]
    assert language.say(Text("Solitaire as a race: everyone gets the same deal at the same instant.")) in page
