import pytest

from aftermath.reports import recap
from aftermath.rules.steel_age.aging import band


@pytest.fixture
def mourning(camp):
    camp.play("scar Oda mind", "kill Oda")
    assert "contact" in camp.log[-1]
    camp.play("contact Oda Wick bound", "contact Oda Senn wary", "burden Oda debt marks", "burden Oda oath revenge")
    return camp


def test_a_successor_has_the_burdens_less_those_dropped_and_nothing_else(mourning):
    mourning.play("succeed Oda Wick health=9 toughness=7 drop=1")
    assert (
        mourning["Wick"] | {"burdens": ["revenge"], "contacts": [], "scars": [], "predecessor": "Oda"}
        == mourning["Wick"]
    )
    assert "succeeded by Wick" in mourning.history("Oda")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("succeed Oda Senn health=9 toughness=7", "Trusted or Bound"),
        ("succeed Oda Nobody health=9 toughness=7", "1 Wick or 2 Senn"),
        ("succeed Oda Wick health=9", "toughness="),
        ("succeed Oda Wick health=9 toughness=7 drop=3", "no burden 3"),
        ("succeed Tam Wick health=9 toughness=7", "alive"),
    ],
)
def test_a_succession_that_cannot_be(mourning, line, cause):
    assert cause in mourning.refused(line)


def test_succession_happens_once(mourning):
    mourning.play("contact Oda Senn trusted", "succeed Oda Senn health=9 toughness=7")
    assert "already been succeeded" in mourning.refused("succeed Oda Wick health=9 toughness=7")


def test_failed_succession_is_recorded(mourning):
    mourning.play("no-heir Oda")
    assert "Nobody follows" in mourning.history("Oda")


@pytest.mark.parametrize("legacy", ["contact", "haven", "arms"])
def test_the_retired_stop_ticking_and_can_be_succeeded(camp, legacy):
    camp.play("expose Oda wound-rot", "contact Oda Wick trusted", f"retire Oda legacy={legacy}", "wait 400d")
    camp.play("succeed Oda Wick health=9 toughness=7")
    assert (camp["Oda"]["legacy"], camp["Oda"]["age"], camp.owed) == (legacy, 31, [])


def test_milestones_are_off_by_default(camp):
    camp.play("age Oda 40")
    assert (camp["Oda"]["age"], camp.owed) == (70, [])


def test_each_milestone_crossed_owes_one_choice(camp):
    camp.play("rule aging=on", "set Oda age=50", "age Oda 70")
    assert len(camp.owed) == 5


def test_ages_follow_the_clock_from_when_they_were_set(camp):
    camp.play("rule aging=on", "wait 10d", "set Oda age=59", "wait 400d")
    assert (camp.status["day"], camp.owed[0]["kind"]) == (376, "milestone")


@pytest.mark.parametrize(
    ("sheet", "choice", "after"),
    [
        ("prowess=9", "prowess", {"prowess": 8}),
        ("toughness=5", "toughness", {"toughness": 4}),
        ("toughness=4", "toughness", {}),
        ("toughness=3", "toughness", {}),
        ("health=10", "health", {"health": 9, "max_health": 9}),
        ("health=10", "injury", {"tags": ["Lasting injury (age 60)"]}),
        ("mind=8", "mind", {"mind": 9}),
        ("mind=9", "mind", {}),
        ("charm=6", "charm", {"charm": 7}),
        ("charm=6", "story", {}),
        ("charm=6", "8", {}),
    ],
)
def test_each_consequence_of_a_milestone(camp, sheet, choice, after):
    camp.play("rule aging=on", f"set Oda age=59 {sheet}", "age Oda 1")
    before = camp["Oda"]
    camp.play(choice)
    assert camp["Oda"] == before | after


def test_npc_age_bands():
    assert [band(age) for age in (18, 49, 50, 69, 70, 89, 90)] == ["Adult"] * 2 + ["Older"] * 2 + ["Old"] * 2 + [
        "Venerable"
    ]


def test_burdens_and_heirs_are_picked_by_number_or_by_word(camp):
    camp.play("contact Oda Jörren bound", *(f"burden Oda debt {text}" for text in ("marks", "salt", "a horse", "rent")))
    assert "1 marks" in camp.refused("unburden Oda 5")
    camp.play("unburden Oda 1 2", "kill Oda", "succeed Oda jor drop=horse health=9 toughness=7")
    assert camp["Jörren"]["burdens"] == ["rent"]


def test_a_memorial_tells_a_legacy_once_and_whole(camp):
    camp.play("contact Oda Wick trusted", "retire Oda legacy=contact")
    memorial = recap.export(camp.table, "markdown").partition("## Memorial")[2]
    assert "Oda retired, leaving a contact for the party, with an obligation." in memorial
    assert "Left a contact" not in memorial
