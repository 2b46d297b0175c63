"""Two evenings in each game, and what the players read after each."""

import pytest

from aftermath.reports import recap
from aftermath.reports.scars import scars_of
from tests.reports import test_story
from tests.reports.test_story import posted, sleep_on_it

FROM_FILES = {"srd-5": "health=10", "cairn": "health=4 str=10"}
SHEETS, NPCS = test_story.SHEETS | FROM_FILES, test_story.NPCS | FROM_FILES
SWORD = "Sword skill=smithing scale=standard complexity=standard quality=serviceable pace=standard materials=common"
# For each game: what befalls the party in the fight and after it, and then in the month that follows.
PLAYED = {
    "steel-age": (
        """hit Ann 11; pass; stabilize Ann by=Cy; next; fail; stabilize Ann by=Bo; next; pass
        scar Bo mind; unscar Bo 1""",
        """rule rest-clears-fatigue=1 sleep-clears-fatigue=all sleep-clears-lingering=1
        care Ann by=Bo; fail; care Ann by=Bo; pass; fail; 1; days 30""",
    ),
    "praxis": (
        """bleed Ann; bandage Ann by=Cy; fail; next; bandage Ann by=Bo; pass; injure Ann "lost eye" penalty=-2
        penalize Ann 1 penalty=-1; injure Bo limp; strike LAST; mend Bo 1; next""",
        "wait 12d; ...; mend Ann 1; wait 18d; ...",
    ),
    "iron-and-myth": (
        "hit Bo 2 armor=5; hit Ann 18; pass; next; injure Ann agi; injure Bo agi; set Bo agi=10; next",
        "heal Ann 16; wait 12d; mend Ann agi; wait 18d",
    ),
    "heroes-bane": (
        """injure Ann 9 part=head type=piercing; amend Ann severity=5 part=legs; shake Cy 2
        injure Bo 5 part=arms type=cutting; amend Bo erase=yes; tend Ann by=Cy; 1; 10; next; next""",
        f"""tend Ann by=Bo; ...; tend Ann by=Bo; ...; madness Bo permanent voices
        set Cy smithing=9; craft Cy {SWORD} tools=good needed=3; rest long for=30d who=Ann,Bo; ...""",
    ),
    "srd-5": (
        """hit Bo 4 "a spear" public=yes; hit Ann 10; stabilize Ann by=Cy; fail; stabilize Ann by=Bo; pass; 2
        next; next""",
        "exhaust Cy +1; wait 30d; ...",
    ),
    "cairn": (
        "hit Bo 1; hit Ann 4; 3; hit Ann 3; fail; next; stabilize Ann by=Bo; next",
        "wait 2h; rest week; ...; wait 23d; ...",
    ),
}
OPENING = (
    "The company fought for three rounds against four foes: Grell and the Goblins band. Anselm stood with the company. "
)
TOLD = {
    "steel-age": (
        "Ann collapsed in round 1. Cy failed to stabilize Ann. Ann was stabilized by Bo.",
        "Ann was nursed back from the brink by Bo (who failed once). Ann took a scar (-1 maximum Mind).",
    ),
    "praxis": (
        "Ann began to bleed. Cy failed to bandage Ann. Ann was bandaged by Bo. Ann suffered a lasting injury.",
        "Ann recovered from a lasting injury on day 13.",
    ),
    "iron-and-myth": (
        "Ann was left Exposed in round 1. Ann suffered an Injury to AGI.",
        "Ann rallied. Ann's AGI mended on day 13.",
    ),
    "heroes-bane": (
        "Ann took a moderate piercing injury to the legs. Cy tended Ann in vain."
        " The injury brought a complication (scarring).",
        "Ann's piercing injury to the legs was tended by Bo and healed on day 8."
        " Cy finished a project (craft) on day 2.",
    ),
    "srd-5": (
        "Ann went down in round 1. Cy tended Ann in vain. Ann was stabilized with help from Bo.",
        "Ann got back on their feet.",
    ),
    "cairn": (
        "Ann suffered lasting harm (Broken Limb: arm). "
        "Ann took critical damage in round 1 and was stabilized with help from Bo.",
        "Ann got back on their feet on day 2. Ann recovered (Broken Limb: arm) on day 8. "
        "Ann grew tougher (maximum HP 8).",
    ),
}
HURT = {"srd-5": " Bo was hurt (a spear).", "cairn": " Bo was hurt."}
each_game = pytest.mark.parametrize("system", PLAYED)


def play(session, script):
    """`...` passes every roll and goes on through every pause."""
    for line in map(str.strip, script.replace("\n", ";").split(";")):
        if line != "...":
            session.play(line.replace("LAST", str(session.table.view.campaign.last_entry)))
            continue
        while session.attempt("pass") or session.attempt("roll") or session.attempt("resume"):
            pass


def gathered(start, system):
    npcs = (f"npc {name} {NPCS[system]}" for name in ("Goblins x3", "Grell", "Anselm side=ally", "Mule side=neutral"))
    return start(system, *(f"add {name} {SHEETS[system]}" for name in ("Ann", "Bo", "Cy")), *npcs)


def story(session, evening=True):
    return [item.text for part in recap.recap(session.table, True, evening).chapters[0].parts for item in part.items]


@each_game
def test_two_evenings(start, system):
    session, (fight, month), (of_the_fight, of_the_month) = gathered(start, system), PLAYED[system], TOLD[system]
    play(session, f"npc Spy {NPCS[system]} hidden=yes; fight; kill goblins1,goblins2; {fight}; end")
    play(session, "set Grell hidden=yes; set Grell name=Duke; evening")
    assert story(session)[1:] == [f"{OPENING}{of_the_fight} Two of the Goblins band died.{HURT.get(system, '')}"]
    play(session, f"{month}; npc Ox x2 {NPCS[system]}; fight; kill ox1,ox2; end")
    assert story(session) == [
        f"{of_the_month} In all, 30 days passed.",
        "The company fought for one round against two foes: Ox 1 and Ox 2. Both foes died.",
    ]
    for form in ("chat", "markdown", "html", "json"):
        whole = recap.export(session.table, form, players=True)
        assert [name for name in ("Grell", "Duke", "Spy", "Mule", " well") if name in whole] == ["Grell"]


@each_game
@pytest.mark.parametrize("end_it", [sleep_on_it, lambda session: session.play("evening")])
def test_an_evening_of_only_downtime_does_not_retell_the_one_before(start, system, end_it):
    session = gathered(start, system)
    play(session, "fight; end")
    end_it(session)
    before = posted(session)
    session.play("note Prepared for next week.", "set Mule hidden=yes")
    assert posted(session) == before
    play(session, "wait 3d; ...")
    assert story(session) == ["Three days passed."]
    assert "fought" not in recap.export(session.table, "markdown", evening=True)


def test_the_step_after_evening_begins_another_but_a_postscript_does_not(duo):
    duo.play(
        "tell First.",
        "evening",
    )
    assert duo.table.evening_is_over()
    duo.play("postscript Late.")
    assert story(duo)[1:] == ["First.", "Late."]
    duo.play("tell Second.")
    assert (story(duo), duo.table.evening_is_over()) == (["Second."], False)
    duo.play("omit -3")
    assert story(duo)[1:] == ["First.", "Late.", "Second."]


def test_a_fight_that_spans_two_evenings(start):
    session = gathered(start, "praxis")
    play(session, "fight; kill goblins1; evening")
    assert "is still fighting" in posted(session)
    play(session, "next; kill Grell; end")
    assert story(session)[0].startswith("The company fought on until round 2 against four foes: Grell and the")


@pytest.mark.parametrize(
    ("lines", "foes"),
    [
        ("end; fight", ""),
        ("end; fight; hit Grell 1", " against one foe: Grell"),
        ("set Grell hidden=yes; end; set Grell hidden=no; fight", " against one foe: Grell"),
        ("set Grell hidden=yes", ""),
        ("hit Oda 1; set Grell hidden=yes", " against one foe: Grell"),
        ("set Grell side=neutral", ""),
    ],
)
def test_a_foe_is_named_if_they_took_part_in_sight_of_the_players(duo, lines, foes):
    play(duo, f"npc Grell {NPCS['steel-age']}; fight; {lines}; end")
    assert story(duo)[-1].startswith(f"The company fought for one round{foes}.")
    play(duo, "kill Tam")
    assert "Grell" not in posted(duo).partition("MEMORIAL")[2]


def test_a_memorial_names_no_prisoner_and_no_ally_who_was_marked_late(duo):
    sheet = NPCS["steel-age"]
    play(duo, f"npc Rat {sheet}; fight; end; npc Ox {sheet}; npc Anselm {sheet}; fight; kill Oda; end")
    duo.play("set Anselm side=ally")
    assert "in a fight against one foe: Ox." in posted(duo)


def test_a_botched_treatment_saves_nobody(start):
    session = gathered(start, "heroes-bane")
    play(session, "injure Ann 8 part=torso type=cutting; tend Ann by=Bo; ...; tend Ann by=Bo; 1; 10")
    assert [(scar.what, scar.saved_by) for scar in scars_of(session.table, session.character("Ann"), True)] == [
        ("Scarring, Morale cap -1", "")
    ]
    assert "The injury was tended by Bo (who failed once) and brought a complication (scarring)." in posted(session)


def test_a_wound_from_out_of_view_is_not_described(start):
    session = gathered(start, "heroes-bane")
    play(session, "set Ann hidden=yes; injure Ann 2 part=neck type=acid; set Ann hidden=no; mend Ann all")
    assert story(session)[-1].endswith("Ann's injury healed.")


def test_a_madness_is_told_once_it_is_public_and_nobody_is_called_well(start):
    session = gathered(start, "heroes-bane")
    before = posted(session)
    session.play("madness Ann permanent voices")
    assert posted(session) == before
    assert "Ann, Bo and Cy are at full Vigor." in before
    session.play('madness Bo trauma "a fear of dogs" public=yes')
    assert story(session)[-1].endswith("Bo suffered a trauma (a fear of dogs).")


def test_a_state_of_a_game_from_a_file_is_no_part_of_the_grammar(start):
    session = gathered(start, "srd-5")
    play(session, "exhaust Cy +2; hit Ann,Bo 10 knockout=yes; ...")
    assert "Ann and Bo were knocked out" in posted(session)
    assert "Cy is not at full strength (exhaustion 2)" in posted(session)


def test_nobody_unhurt_is_said_to_fall_or_to_be_hurt(start):
    session = gathered(start, "heroes-bane")
    play(session, "fight; shake goblins1 10; shake Ann 1; hit Bo 0; kill goblins2; spare goblins2; end")
    assert story(session)[-1].endswith("company. Goblins 1 ran out of Morale.")


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_only_the_gms_own_recap_is_headed_as_secret(duo, form):
    assert ["For the GM only" in recap.export(duo.table, form, players) for players in (False, True)] == [True, False]
