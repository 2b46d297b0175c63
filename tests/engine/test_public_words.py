import pytest

from aftermath import rules
from aftermath.reports import players, recap
from aftermath.reports.causes import causes
from aftermath.reports.scars import scars_of
from tests.sheets import typed_fields

each_game = pytest.mark.parametrize("system", rules.SYSTEMS)


def news(session):
    return "\n".join(players.look(session.table).news)


def scars(session, name="Oda"):
    return [(each.what, each.cause) for each in scars_of(session.table, session.character(name), public=True)]


@each_game
def test_a_cause_is_read_by_whom_its_line_or_the_rule_says(start, system):
    session = start(system, f"add Oda {typed_fields(system)}", "hit Oda 1 thorn", "hit Oda 1 nettle public=yes")
    session.play("rule causes=public", "hit Oda 1 wasp public=no", "kill Oda rockfall")
    assert [word in news(session) for word in ("thorn", "nettle", "wasp", "rockfall")] == [False, True, False, True]
    assert "rockfall" in recap.export(session.table, "markdown", True, False)
    session.play("cause Oda public=no")
    assert "rockfall" not in news(session) + recap.export(session.table, "markdown", True, False)
    session.play("cause Oda avalanche")
    assert "avalanche" in news(session)


@each_game
def test_the_preview_says_who_will_read_it(start, system):
    session = start(system, f"add Oda {typed_fields(system)}", f"npc Spy {typed_fields(system)} hidden=yes")
    lines = "hit Oda 1", "hit Oda 1 thorn", "hit Oda 1 thorn public=yes", "hit Spy 1 thorn public=yes"
    assert [session.table.preview(line).replies for line in lines] == [
        [],
        ["Only you read those words: public=yes tells the players."],
        ["The players read those words."],
        ["The players read those words only of someone whom they can see."],
    ]


@pytest.mark.parametrize(
    ("system", "line", "scar"),
    [
        ("steel-age", "scar Oda other lost eye", ("Lost eye", "")),
        ("steel-age", "scar Oda mind a wraith", ("-1 maximum Mind", "a wraith")),
        ("praxis", "injure Oda limp penalty=2", ("Limp, -2 to all activities", "")),
    ],
)
def test_a_named_harm_reaches_their_scars(start, system, line, scar):
    session = start(system, f"add Oda {typed_fields(system)}", line, f"{line} public=yes")
    private, public = scars(session)
    assert (public, private != public) == (scar, True)


def test_a_cause_stays_public_until_its_roll_is_made_and_no_longer(duo):
    duo.play("wither Oda roll a lich public=yes", "50")
    duo.reopen()
    duo.play("l")
    assert "Oda ages in an instant: a lich" in news(duo)
    while duo.owed:
        duo.play("roll")
    duo.play("hit Tam 1 a lich")
    assert news(duo).endswith("Tam is hurt")


def test_a_fix_takes_public_words_back(duo):
    duo.play("hit Oda 11 boathook public=yes", "3")
    assert "Oda collapses: boathook" in news(duo)
    duo.play("fix -2 hit Oda 11 boathook")
    assert "boathook" not in news(duo)


@pytest.mark.parametrize(("line", "told"), [("kill Oda beheaded", "beheaded"), ("kill Oda", "boathook")])
def test_a_kill_of_the_fallen_has_its_own_cause_if_it_gives_one(duo, line, told):
    duo.play("hit Oda 11 boathook", "3", line, "cause Oda public=yes")
    assert news(duo).endswith(f"What befell Oda: {told}")


@pytest.mark.parametrize(("kind", "scar"), [("other brand", "Brand"), ("mind", "-1 maximum Mind")])
def test_a_scar_taken_unseen_can_be_made_public(duo, kind, scar):
    duo.play("set Oda hidden=yes", f"scar Oda {kind}", "set Oda hidden=no")
    assert scars(duo) == []
    duo.play(f"cause Oda public=yes entry={causes(duo.table)[0].entry}")
    assert scars(duo) == [(scar, "")]


def test_a_new_name_replaces_the_old_only_if_it_is_public_too(start):
    session = start("praxis", "add Oda health=9 fortitude=2", "injure Oda limp public=yes")
    session.play("penalize Oda 1 penalty=none text=stump public=yes", "penalize Oda 1 penalty=none text=curse")
    assert scars(session) == [("Stump", "")]
