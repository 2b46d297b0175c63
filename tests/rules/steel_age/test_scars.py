import pytest


@pytest.fixture
def scarring(fallen):
    fallen.play("heal Oda 4", "7")
    return fallen


@pytest.mark.parametrize(("roll", "owed"), [("8", []), ("7", ["scar"])])
def test_the_scars_test_needs_8(fallen, roll, owed):
    fallen.play("heal Oda 1", roll)
    assert [item["kind"] for item in fallen.owed] == owed


def test_the_surgeons_bonus_is_spent_by_one_test(fallen):
    fallen.play("stabilize Oda", "finish Oda", "12", "heal Oda 1")
    assert fallen.owed[0]["need"] == 7
    fallen.play("7", "hit Oda 1", "2", "heal Oda 1")
    assert fallen.owed[0]["need"] == 8


@pytest.mark.parametrize(
    ("face", "sheet"),
    [
        (1, {"scars": ["mind"], "mind": 7, "max_mind": 8}),
        (2, {"scars": ["charm"], "charm": 6, "max_charm": None}),
        (3, {"scars": ["toughness"], "toughness": 8, "max_toughness": 9}),
        (4, {"scars": ["prowess"], "prowess": 8, "max_prowess": 8}),
        (5, {"scars": ["health"], "health": 3, "max_health": 9}),
        (6, {"scars": ["catastrophic"], "health": 4, "max_health": 9}),
    ],
)
def test_each_row_of_the_table_and_taking_it_back(scarring, face, sheet):
    before = scarring["Oda"]
    scarring.play(str(face))
    assert scarring["Oda"] == before | sheet
    scarring.play("unscar Oda 1")
    assert scarring["Oda"] == before


def test_sixes_chain(scarring):
    scarring.play("6", "6", "1")
    assert (scarring["Oda"]["scars"], scarring["Oda"]["max_health"]) == (["catastrophic", "catastrophic", "mind"], 8)


def test_a_scar_never_takes_health_below_1(camp):
    camp.play("set Oda health=1/1", "scar Oda health")
    assert (camp["Oda"]["health"], camp["Oda"]["max_health"]) == (1, 1)


def test_an_unknown_cap_is_said(camp):
    assert "cap is unknown" in camp.play("scar Oda charm")


def test_an_old_scar_is_already_in_the_numbers(camp):
    camp.play('scar Oda prowess old=yes "the siege"')
    assert (camp["Oda"]["scars"], camp["Oda"]["max_prowess"]) == (["prowess"], 9)
    assert "Prowess cap 10 → 9" in camp.history("Oda")


def test_a_collapse_is_one_story(fallen):
    fallen.play("stabilize Oda", "next", "9", "care Oda", "8", "3", "4", 'cause Oda "an oar"')
    story = fallen.history("Oda").split("#")[-1]
    for part in (
        "Day 1 08:00",
        "(an oar)",
        "Trauma Check: 5",
        "Tam stabilizes Oda with a Surgeon's Kit",
        "Scars Test",
        "9/9 → 8/8",
    ):
        assert part in story
    assert "boathook" not in story


def test_a_table_roll_takes_no_ruling_and_no_impossible_face(scarring):
    assert "nothing to pass" in scarring.refused("pass")
    assert "can't show 7" in scarring.refused("=7")
