"""What the players are told of projects and training."""

import pytest

from aftermath.reports import players, recap

AXE = "craft Ada Axe skill=smithing scale=standard"


def news(session):
    return players.look(session.table).news


def told(session):
    """Their news, and their recap in every form."""
    recaps = [recap.export(session.table, form, players=True) for form in ("chat", "markdown", "html", "json")]
    return "\n".join([*news(session), *recaps])


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (AXE, "craft"),
        ("brew Ada healing-salve", "medicine"),
        ("repair Ada Helm proper-light skill=smithing", "proper repair"),
        ("tame Ada Mule basic-obedience", "animal training"),
    ],
)
def test_a_finished_project_is_told_by_its_kind(camp, line, name):
    session = camp(line, "revise Ada progress=99")
    assert news(session)[-1] == f"Ada finishes a project: {name}"
    assert f"Ada finished a project ({name})" in told(session)
    assert line.split()[2] not in told(session)


def test_training_names_the_skill_that_it_raised(camp):
    session = camp("train Ada riding", "wait 7d", "pass")
    assert news(session)[-1] == "Ada completes their training in Riding"
    assert "Ada completed their training in Riding" in told(session)


@pytest.mark.parametrize(
    ("line", "die", "name"),
    [(AXE, "3", "craft"), (AXE, "1", "craft"), ("repair Ada Helm field-minor skill=smithing", "1", "field repair")],
)
def test_a_ruined_project_is_told_without_its_flaw(camp, line, die, name):
    session = camp(line, "work Ada now=yes", die)
    assert news(session)[-1] == f"Ada ruins a project: {name}"
    assert f"Ada ruined a project ({name})" in told(session)
    assert "flaw" not in told(session)


def test_a_curse_is_told_neither_when_it_is_laid_nor_when_the_work_is_done(camp):
    session = camp("enchant Ada Ring minor")
    before = told(session)
    assert "cursed" in session.play("work Ada now=yes", "9")
    assert told(session) == before
    assert "cursed" in session.play("revise Ada progress=99")
    assert "finished a project (enchantment)" in told(session)
    assert "curse" not in told(session)


@pytest.mark.parametrize("worker", ["npc Cole hidden=no", "add Cole hidden=yes"])
def test_the_work_of_an_npc_or_of_someone_hidden_is_not_named(camp, worker):
    session = camp("rule npc-dice=ask", f"{worker} vigor=9 morale=9", "craft Cole Trap skill=smithing scale=quick")
    session.play("work Cole now=yes", "1", "revise Cole progress=99")
    assert "Trap" not in told(session)
    assert "ruin" not in told(session)


def test_an_antidote_is_credited_to_whoever_gave_it(camp):
    session = camp("add Cole vigor=9 morale=9 herbalism=9", "injure Ada 4 part=arms type=poison")
    session.play("antidote Ada 2 by=Cole", "pass")
    assert "The injury was tended by Cole." in told(session)


def test_the_end_of_a_complication_is_told(camp):
    session = camp("injure Ada 4 a torch part=arms type=burn public=yes", "complicate Ada infection")
    session.play("complicate Ada fever", "evening", "cure Ada infection", "pass", "cure Ada fever", "pass")
    assert news(session)[-2:] == ["Ada is cured of infection", "Ada is cured of fever"]
    assert "Ada was cured of infection and fever." in recap.export(session.table, "chat", evening=True)
