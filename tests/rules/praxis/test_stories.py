"""What the Chronicle tells, and the warnings that come in time to act on."""

import pytest

from aftermath.engine.state.events import public_cause_of
from aftermath.reports import chronicle


def stories(session):
    """Each story after the one in which Ila joins, as its lines."""
    found = [*chronicle.stories(session.table, session.character("Ila"))][1:]
    return [[line.text for line in story.lines] for story in found]


def test_one_fall_is_one_story(ila):
    [[down, broken]] = stories(ila("health=20", "fall Ila 30", "1"))
    assert ("DOWN" in down, "breaks a bone" in broken) == (True, True)


def test_a_fall_while_down_does_not_join_the_story_of_the_blow(ila):
    assert len(stories(ila("health=20", "hit Ila 20", "fall Ila 30", "1"))) == 2


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["fall Ila 4"], "a fall"),
        (["bleed Ila", "next"], "bleeding"),
        (["burn Ila", "next"], "fire"),
        (["submerge Ila breath=0", "next", "3"], "drowning"),
        (["weather -12", "wait 1d"], "the cold"),
        (["rations Ila water=no", "wait 2d", "pass"], "thirst"),
        (["sicken Ila 5 name=nightshade"], ""),
        (["hit Ila 1 a poisoned dart"], ""),
    ],
)
def test_the_players_read_a_cause_that_is_the_books_and_not_one_that_is_the_gms(ila, lines, told):
    session = ila("health=1", *lines)
    assert public_cause_of(session.table.view.cast.archive.entry_events(session.character("Ila").collapse)) == told


def test_a_failed_treatment_is_in_the_frostbites_story(ila):
    [story] = stories(ila("", "weather -12", "wait 1d", "fail", "treat Ila", "fail"))
    assert story[-1].endswith("Still frostbitten")


def test_a_survived_marasmus_roll_is_in_the_story(ila):
    [[survived, fatal, _]] = stories(ila("starvation=4 food=none", "wait 2d", "10", "3"))
    assert (survived.endswith("Lives another day"), fatal.endswith("The heart stops")) == (True, True)


def test_stopping_at_the_warning_leaves_time_to_treat(ila):
    session = ila("", "weather -12", "wait 3d", "fail", "pass", "stop", "4")
    assert "Saved from gangrene" in session.play("treat Ila", "pass")


def test_a_renamed_injury_drops_the_rules_name_and_hides_the_gms(ila):
    session = ila("health=50", "fall Ila 30", "1", "penalize Ila 1 penalty=-1")
    assert [mark.public for mark in session.character("Ila").lasting_marks] == ["a broken bone"]
    session.play('penalize Ila 1 penalty=-1 text="torn knee"', "kill Ila")
    assert [mark.public for mark in session.character("Ila").lasting_marks] == ["a lasting injury"]
    history = session.history("Ila").splitlines()
    assert history[0].endswith("lasting injuries: torn knee")
    assert "    Torn knee, -1 to all activities · Day 1" in history


@pytest.mark.parametrize("line", ["injure Ila limp", "penalize Ila 1"])
def test_a_penalty_that_no_check_uses_is_called_out(ila, line):
    session = ila("", "injure Ila sprain")
    assert "Did you mean Athletics?" in session.play(f'{line} penalty="-2 Atletics"')
    assert session.play(f'{line} penalty="-2 Perception"').endswith("so the -2 is yours to apply")
    assert "yours to apply" not in session.play(f'{line} penalty="-2 athletics"')


@pytest.mark.parametrize("which", ["2", "lost eye", "lost"])
def test_an_injury_is_picked_by_number_or_name(ila, which):
    assert ila("", "injure Ila limp", "injure Ila lost eye", f"mend Ila {which}")["Ila"]["injuries"] == ["limp"]


@pytest.mark.parametrize("which", ["0", "3", "l", "rash"])
def test_an_unclear_injury_is_refused(ila, which):
    assert "1 limp or 2 lost eye" in ila("", "injure Ila limp", "injure Ila lost eye").refused(f"mend Ila {which}")


def test_bleeding_does_not_halve_a_held_breath(ila):
    assert ila("", "rule round-seconds=6", "submerge Ila", "bleed Ila", "next")["Ila"]["breath_seconds"] == 894
