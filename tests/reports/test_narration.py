"""The recap tells things in their order, and says each once."""

import pytest

from aftermath.creation import demo_campaign
from aftermath.reports import recap
from aftermath.reports.causes import causes
from aftermath.reports.scars import scars_of
from aftermath.tui.listing import of_chronicle
from tests.reports.test_story import FIGHT, NPCS, SHEETS, posted
from tests.session import Session


def party(start, system):
    return start(system, f"add Ann {SHEETS[system]}", f"add Bo {SHEETS[system]}")


def test_a_death_is_told_in_its_place_and_not_as_what_came_of_a_rescue(start):
    session = party(start, "praxis")
    session.play("fight", "bleed Bo", "bandage Bo by=Ann", "pass", "hit Ann 10", "kill Bo")
    assert "was bandaged by Ann. Ann went down in round 1. Bo died." in posted(session)


@pytest.mark.parametrize("system", SHEETS)
def test_a_fight_opens_with_all_who_were_seen_in_it(start, system):
    session, sheet = party(start, system), NPCS[system]
    session.play(f"npc Wolf x12 {sheet}", f"npc Spy {sheet} hidden=yes", "fight", "kill wolf1,wolf2", "next")
    session.play(f"npc Duke {sheet} alias=Grell")
    assert "The company is still fighting against thirteen foes: Grell and the Wolf band." in posted(session)
    session.play("kill Bo", "end", "set Spy hidden=no")
    assert "two rounds against thirteen foes: Grell and the Wolf band. Bo died in round 2." in posted(session)
    assert (
        "Bo joined the company on day 1. Died that same day, in their only fight, against thirteen foes: Grell and"
        " the Wolf band."
    ) in posted(session)
    assert "THE COMPANY\nAnn is at full " in posted(session)


def test_care_is_told_afterwards_and_credited(duo):
    duo.play("add Wick health=9 toughness=7", *FIGHT, "kill wolf3", "end npcs=leave", "care Oda by=Wick", "pass")
    duo.play("fail", "1")
    assert "\n\nAfterwards, Oda was nursed back from the brink by Wick." in posted(duo)
    assert scars_of(duo.table, duo.character("Oda"), True)[0].saved_by == "Tam and Wick"
    fight, after = recap.recap(duo.table, True, True).chapters[0].parts[0].items[-2:]
    assert int(after.when[:2]) == int(fight.when[:2]) + 2


def test_one_who_is_exposed_is_not_left_so_again(start):
    session = party(start, "iron-and-myth")
    session.play("fight", f"hit Ann {session.character('Ann').health}", "pass", "hit Ann 1", "pass")
    assert "Ann was left Exposed in round 1. Ann was hit again." in posted(session)


def test_a_named_injury_is_private_until_it_is_published(start):
    session = party(start, "praxis")
    session.play('injure Ann "lost eye" penalty=-2')
    before, (offered,) = posted(session), causes(session.table)
    assert (offered.text, "eye" in before) == ("lost eye", False)
    session.play(f"cause Ann public=yes entry={offered.entry}")
    assert "• Lost eye, -2 to all activities (Day 1)" in posted(session)
    session.play(f"cause Ann public=no entry={offered.entry}")
    assert posted(session) == before


@pytest.mark.parametrize("old", ["", " old=yes"])
def test_of_two_named_scars_only_the_one_picked_is_published(duo, old):
    duo.play(f'scar Oda other "a brand"{old}', f'scar Oda other "a limp"{old}')
    duo.play(f"cause Oda public=yes entry={causes(duo.table)[0].entry}")
    assert [scar.what for scar in scars_of(duo.table, duo.character("Oda"), True)] == ["A lasting mark", "A limp"]
    assert "brand" not in posted(duo)


def test_the_dead_with_an_alias_or_a_public_cause_are_not_minor(duo):
    sheet = NPCS["steel-age"]
    duo.play(f"npc Duke {sheet} alias=Grell", f"npc Ox {sheet}", f"npc Rat {sheet}", "fight", "kill Duke,Ox,Rat", "end")
    duo.play("cause Ox a rockfall public=yes")
    members = {each.id: each for each in duo.table.past.members()}
    assert [members[id].name for id in of_chronicle(duo.table, members, []).minor] == ["Rat"]


def test_a_sickness_is_one_passage_over_its_days(tmp_path):
    told = posted(Session(demo_campaign(tmp_path, "steel-age")), evening=False)
    passage = next(each for each in told.split("\n\n") if "Hrolf fell ill" in each)
    assert passage.startswith("Hrolf fell ill on 4 October 1348")
    assert "Hrolf died on 7 October 1348" in passage
    assert "and was in one fight. Died on 7 October 1348, after falling ill." in told


def test_injuries_in_a_row_are_one_clause(start):
    session = party(start, "heroes-bane")
    session.play("injure Ann 8 part=torso type=blunt", "injure Ann 1 part=head type=blunt")
    assert "Ann took a severe blunt injury to the torso and a minor blunt injury to the head." in posted(session)


def test_the_words_of_an_injury_and_of_its_penalty_do_not_reach_the_players(start):
    def told(name, scope):
        session = party(start, "praxis")
        session.play(f'injure Ann "{name}" penalty="-2 {scope}"')
        return posted(session).partition("\n")[2]

    assert told("lost eye", "spying") == told("bad knee", "fleeing")


@pytest.mark.parametrize("side", ["ally", "neutral"])
def test_only_foes_are_named_as_foes(duo, side):
    sheet = NPCS["steel-age"]
    duo.play(f"npc Grell {sheet}", f"npc Mule {sheet}", f"set Mule side={side}", "fight", "hit Mule 1")
    assert "still fighting against one foe: Grell." in posted(duo)
    duo.play("kill Oda", "end", "set Grell side=neutral")
    assert "for one round against one foe: Grell." in posted(duo)
    assert "in their only fight, against one foe: Grell." in posted(duo)


def test_no_name_or_cause_changes_the_grammar(start):
    session = party(start, "praxis")
    session.play("fight", 'hit Ann,Bo 10 "what was a trap (old)"', "cause Ann,Bo public=yes")
    assert "Ann and Bo went down in round 1 (what was a trap (old))." in posted(session)


@pytest.mark.parametrize("system", SHEETS)
def test_a_foe_who_yields_was_still_a_foe_and_a_bystander_never_was(start, system):
    session, sheet = party(start, system), NPCS[system]
    session.play(f"npc Wolf x2 {sheet}", f"npc Mule {sheet}", "fight", "kill wolf1", "set wolf2,Mule side=neutral")
    assert "still fighting against two foes: Wolf 1 and Wolf 2." in posted(session)
    session.play("end")
    assert "against two foes: Wolf 1 and Wolf 2." in posted(session)


def test_a_death_on_a_later_day_keeps_neither_the_falls_date_nor_its_cause(start):
    session = party(start, "praxis")
    session.play('hit Ann 20 "an axe" public=yes', "wait 3d", 'kill Ann "smothered"')
    assert "Ann went down (an axe). Ann died on day 4." in posted(session)
    session.play("undo", "evening", 'kill Ann "smothered"')
    assert "Ann died." in recap.export(session.table, "markdown", True, True)


def test_a_fall_and_a_death_each_keep_their_own_cause(start):
    session = party(start, "heroes-bane")
    session.play("fight", 'hit Ann 99 "a bite" public=yes', "end", "wait 1h", "kill Ann fever public=yes")
    assert all(words in posted(session) for words in ("in round 1 (a bite)", "died (fever)"))


def test_a_foe_who_yields_may_be_hurt_in_any_way(start):
    session = party(start, "heroes-bane")
    session.play(f"npc Grim {NPCS['heroes-bane']}", "fight", "hit Grim 1 morale", "set Grim side=captive", "end")
    assert "against one foe: Grim" in posted(session)


def test_a_rescue_is_not_remembered_as_failed_by_a_death_days_later(start):
    session = party(start, "praxis")
    session.play("hit Ann 99", "bleed Ann", "bandage Ann by=Bo", "pass", "wait 3d", "kill Ann")
    assert "tried to save" not in posted(session)
