import pytest
from pydantic import ValidationError

from klondike_server.app.settings import Settings
from klondike_server.moderation.words import BlockedWords, read_words

WORDS = BlockedWords(
    [
        "toad",
        "ass",
        "grub*",
        "bad egg",
        "Crétin",
        "дурак",
        "バカ",
        "*",
        "h4x",
        "88",
        "bum",
        "dam",
        "a$$",
        "c++",
        "he'll",
        "f*ck",
        "🍆",
        "dog-fox",
    ]
)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "toad",
            "You TOAD!",
            "toad99",
            "x_toad_x",
            "BigToad",
            "t.o.a.d",
            "so t o a d",
            "t0ad",
            "to\u200bad",
        ),
        *(
            "t\u043ead",
            "\uff54\uff4f\uff41\uff44",
            "grubby",
            "badegg",
            "a bad-egg",
            "CRE\u0301TIN",
            "Дурак!",
            "このバカ者",
            "H4X",
            "team 88",
        ),
        *(
            "Bum",
            "\U0001d41b\U0001d42e\U0001d426",
            "you A$$!",
            "C++ sucks",
            "he\u2019ll",
            "f*ck",
            "a🍆\ufe0fb",
            "dogfox",
        ),
    ],
)
def test_a_blocked_word_however_it_is_written(text):
    assert WORDS.are_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "class",
        "Cassandra",
        "toadstool",
        "to add",
        "as slow",
        "bad eggs",
        "ハカ",
        "",
        "h x",
        "188",
        "burn",
        "darn",
        "a cat",
        "plan c",
        "hell",
        "he ll",
        "f ck",
        "🍇",
    ],
)
def test_an_innocent_one(text):
    assert not WORDS.are_in(text)


@pytest.mark.parametrize(
    "content",
    [
        "toad\nbad egg\n",
        '\ufeff# ours\r\n\r\n toad \r\n"bad egg",\r\n',
        "toad; bad egg",
        "toad\tbad egg\r",
        'Word,Why it is blocked\ntoad,"rude, sorry"\nbad egg,spam\n',
        'sep=,\r\n"# ours, not theirs",,\r\ntoad,"bad egg",\r\n,,\r\n',
    ],
)
def test_a_list_as_people_save_it(tmp_path, content):
    (tmp_path / "words").write_bytes(content.encode())
    assert read_words(tmp_path / "words") == ["toad", "bad egg"]


def test_a_list_that_cannot_be_read_says_why(tmp_path):
    (tmp_path / "legacy").write_text("crapaud séché", "cp1252")
    for name, cause in (("legacy", "is not UTF-8"), ("missing", "No such file")):
        with pytest.raises(ValidationError, match=cause):
            Settings(blocked_words=tmp_path / name)


async def test_names_and_chat_cannot_hold_one(make_world, tmp_path):
    (tmp_path / "words").write_text("toad")
    world = await make_world(data_dir=tmp_path, blocked_words=tmp_path / "words")
    code, ada = await world.lobby("Ada")
    assert await (await world.connect()).refusal("hello", protocol=1, name="Toad") == "not_allowed"
    assert [await ada.refusal("rename", name="Toad"), await ada.refusal("chat", text="toad")] == [
        "not_allowed"
    ] * 2
    assert (await ada.ask("join", code=code))["chat"] == []
