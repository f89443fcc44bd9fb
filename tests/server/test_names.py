import pytest

from klondike_server.players.names import look_alike
from tests.support.world import rows

ALIKE = [
    ("Ada", "\u0410da"),  # Cyrillic
    ("Ada", "\u0391da"),  # Greek
    ("ada", "\u0410da"),
    ("Bob", "\u0412\u043eb"),
    ("Ada", "ADA"),
    ("Ada", "\uff21\uff44\uff41"),
    ("Ada", "\U0001d400da"),
    ("Ada", "A d\u200ba\ufe0f\u034f"),
    ("Ian", "lan"),
    ("Bill", "Bi11"),
    ("Bill", "Bi\u0627l"),
    ("Oscar", "0scar"),
    ("Tom", "Torn"),
    ("José", "Jose\u0301"),
    ("Zoë", "Zo\u0451"),
    ("ケン", "ｹﾝ"),
    ("カ", "力"),
]
DIFFERENT = [
    ("राम", "रमा"),
    ("ケン", "ゲン"),
    ("はな", "ばな"),
    ("กิน", "กัน"),
    ("கலா", "காலா"),
    ("Má", "Mà"),
    ("Ian", "Lan"),
    ("Ali", "All"),
    ("Ада", "Ada"),
    ("민수", "민서"),
    ("Ada 🩷", "Ada 🩵"),
]


@pytest.mark.parametrize(("one", "other"), ALIKE)
def test_names_that_look_alike(one, other):
    assert look_alike(one, other) and look_alike(other, one)


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_names_that_differ(one, other):
    assert not look_alike(one, other)


async def test_a_room_numbers_only_the_look_alikes(one_world):
    code, *_, last = await one_world.lobby("राम", "रमा", "Ada", "\u0410da")
    assert rows(await last.ask("join", code=code)) == [("राम",), ("रमा",), ("Ada",), ("\u0410da (2)",)]
