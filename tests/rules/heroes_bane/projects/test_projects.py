import pytest

SWORD = "craft Ada Sword skill=smithing scale=masterwork"
FACTORS = {
    "complexity": "trivial 0 basic 2 standard 4 complex 6 masterwork 8 experimental 10",
    "quality": "rough 0 serviceable 2 fine 4 superior 6 masterwork 8 legendary 10",
    "stability": "stable 0 sensitive 2 fragile 4 volatile 6 unstable 8 catastrophic 10",
    "enchantment": "none 0 minor 4 moderate 6 major 8 legendary 10",
    "pace": "rushed 0 standard -2 extended -4 long-term -6 master's-pace -8",
    "materials": "poor 0 common -1 quality -2 superior -3 rare -4 mythic -5",
    "material-difficulty": "easy 0 demanding 2 difficult 4 exotic 6",
    "assistants": "none 0 1 -1 2 -2 team -4 crew -6",
    "tools": "improvised 2 basic 0 good -2 professional -4 master -6",
}
LISTS = {
    "repair Ada Helm": "field-minor 10 field-moderate 12 field-severe 14 proper-light 11 proper-moderate 13 "
    "proper-heavy 15 proper-near-destruction 17 restore-rare 18 restore-legendary 20",
    "brew Ada": "basic-poultice 10 antiseptic-wash 11 healing-salve 11 stamina-tonic 12 field-surgical-kit 13 "
    "common-antidote 12 rare-antidote 14 specific-antivenom 15 complex-antidote 16 magical-antidote 18 "
    "legendary-antidote 20 weak-toxin 12 combat-poison 14 rare-venom 16 master-toxin 18 legendary-toxin 20",
    "tame Ada Mule": "basic-obedience 10 pack-discipline 11 riding-training 12 combat-desensitization 13 "
    "mount-bonding 13 war-mount 15 exotic-beast 17 mythical-bonding 20",
    "enchant Ada Ring": "minor 16 moderate 18 major 20 artifact 22",
}
PROGRESS = {
    "craft Ada Cart skill=woodworking scale=": "quick 1 standard 2 major 4 masterwork 6 great 10",
    "tame Ada Mule war-mount level=": "simple 2 standard 4 advanced 6 elite 8",
    "enchant Ada Ring ": "minor 3 moderate 5 major 8 artifact 12",
}


def rows(table):
    words = table.split()
    return dict(zip(words[::2], map(int, words[1::2]), strict=True))


def project(session):
    return session["Ada"]["projects"][-1]


@pytest.mark.parametrize("factor", FACTORS)
def test_difficulty_factors_and_advantages(camp, factor):
    table = rows(FACTORS[factor])
    session = camp(*(f"{SWORD} {factor}={tier}" for tier in table))
    assert [each["dc"] - 10 for each in session["Ada"]["projects"]] == list(table.values())


@pytest.mark.parametrize("line", LISTS)
def test_listed_dcs_stand_for_the_base_and_circumstances_still_apply(camp, line):
    table = rows(LISTS[line])
    session = camp(*(f"{line} {name} tools=good skill=smithing" for name in table))
    assert [each["dc"] + 2 for each in session["Ada"]["projects"]] == list(table.values())


@pytest.mark.parametrize("line", PROGRESS)
def test_progress_needed(camp, line):
    table = rows(PROGRESS[line])
    session = camp(*(line + name for name in table))
    assert [each["needed"] for each in session["Ada"]["projects"]] == list(table.values())


def test_a_dc_out_of_reach_says_so_first_and_the_project_still_starts(camp):
    session = camp("set Ada smithing=1")
    assert "OUT OF REACH: the best total is 13" in session.table.preview(f"{SWORD} quality=fine").lines[0]
    told = session.play(f"{SWORD} quality=fine", "work Ada", "12")
    assert ("falls short" in told, "craftsmanship" in told, project(session)["progress"]) == (True, False, 0)
    assert "exceptional craftsmanship" in session.play("revise Ada tools=good", "work Ada", "12")


def test_a_natural_one_always_fails(camp):
    session = camp(f"{SWORD} pace=masters tools=master", "work Ada")
    assert (session.owed[0]["need"], session.owed[0]["chance"]) == (2, 0.9167)
    assert "Critical failure" in session.play("1")


@pytest.mark.parametrize(
    ("line", "results"),
    [
        (SWORD, ("a delay", "materials lost", "ruined", "disaster")),
        (f"{SWORD} kind=mount-gear", ("a delay", "materials lost", "ruined", "disaster")),
        (f"{SWORD} enchantment=minor pace=extended", ("unstable", "backlash", "cursed", "catastrophe")),
        ("enchant Ada Ring minor dc=10", ("unstable", "backlash", "cursed", "catastrophe")),
        ("repair Ada Helm field-minor skill=smithing", ("temporary", "worsens", "partly ruined", "catastrophic")),
        ("brew Ada basic-poultice", ("weak mixture", "unstable potion", "contamination", "toxic exposure")),
        ("brew Ada weak-toxin tools=good", ("self-exposure",) * 4),
        ("tame Ada Mule basic-obedience", ("no progress", "trust", "turns on them", "injury")),
    ],
)
def test_failure_by_kind_and_band(camp, line, results):
    session = camp(line)
    for die, band in {9: 0, 7: 0, 6: 1, 4: 1, 3: 2, 1: 3}.items():
        session.play("work Ada")
        assert results[band] in session.play(str(die)).splitlines()[0], die
    assert project(session)["progress"] == 0


def test_success_by_five_gives_time_or_quality(camp):
    session = camp("set Ada smithing=4", SWORD, "work Ada", "10")
    assert (project(session)["progress"], session.owed) == (1, [])
    session.play("work Ada", "11", "time", "work Ada", "11", "quality")
    assert (project(session)["progress"], project(session)["bonus_quality"]) == (4, 1)
    session.play("rule excellent-result=time", "work Ada", "11")
    assert session["Ada"]["projects"] == []
    assert "finishes Sword, bonus quality +1, after 4 checks" in session.history("Ada")


def test_a_recipe_lowers_complexity_no_further_than_zero(camp):
    session = camp("recipe Ada sword 4", f"{SWORD} complexity=complex", f"{SWORD} complexity=basic quality=fine")
    session.play(
        f"{SWORD} complexity=basic recipe=no", "craft Ada Swordfish skill=smithing scale=quick complexity=basic"
    )
    session.play("brew Ada rare-venom recipe=3", "unlearn Ada sword", f"{SWORD} complexity=basic")
    assert [each["dc"] for each in session["Ada"]["projects"]] == [12, 14, 12, 12, 13, 12]


@pytest.mark.parametrize(("subject", "need"), [("smithing", 8), ("swords", 8), ("shields", 10)])
def test_a_specialization_adds_two_to_the_check(camp, subject, need):
    session = camp(SWORD, f"specialize Ada {subject}", "work Ada")
    assert (session.owed[0]["need"], project(session)["dc"]) == (need, 10)


def test_enchantment_is_never_both_a_modifier_and_a_dc(camp):
    assert "already holds its tier" in camp("enchant Ada Ring minor").refused("revise Ada enchantment=minor")


@pytest.mark.parametrize(
    ("job", "answer", "after"),
    [
        ("field-minor", "10", (5, 9, True)),
        ("field-minor", "=15", (6, 9, True)),
        ("proper-light", "11", (9, 9, False)),
        ("proper-light", "10", (5, 9, True)),
        ("proper-light", "7", (3, 9, False)),
        ("proper-light", "4", (3, 8, False)),
        ("proper-light", "1", (0, 9, False)),
    ],
)
def test_a_repair_moves_the_owners_durability(camp, job, answer, after):
    session = camp("gear Bram Helm 9", "wear Bram helm 5", f"repair Ada helm {job} skill=smithing", "work Ada", answer)
    helm = session["Bram"]["gear"][0]
    assert (helm["durability"], helm["maximum"], helm["patched"]) == after


def test_what_is_made_with_a_durability_becomes_gear(camp):
    session = camp("craft Ada Saddle skill=leatherworking scale=quick durability=6", "work Ada", "pass")
    [saddle] = session["Ada"]["gear"]
    assert (saddle["name"], saddle["durability"], saddle["maximum"]) == ("Saddle", 6, 6)
    session.play("discard Ada saddle")
    assert session["Ada"]["gear"] == []


def test_scheduled_work_stops_at_a_major_failure(camp):
    session = camp(SWORD, "schedule Ada 1d", "wait 9d", "10", "9")
    assert "Work on Sword stops" in session.play("2", "resume")
    assert (session.owed, session.status["day"], project(session)["progress"]) == ([], 10, 0)


def test_revising_changes_the_owed_check_and_abandoning_drops_it(camp):
    session = camp(SWORD, "brew Ada weak-toxin", "work Ada sword now=yes", "revise Ada sword tools=master progress=3")
    assert (session.owed[0]["need"], session["Ada"]["projects"][0]["progress"]) == (4, 3)
    assert "Say which" in session.refused("abandon Ada")
    session.play("abandon Ada sword")
    assert session.owed == []


@pytest.mark.parametrize(
    ("line", "die", "type"),
    [
        ("brew Jo weak-toxin", "11", "poison"),
        ("brew Jo basic-poultice", "1", "poison"),
        ("tame Jo Mule basic", "1", "blunt"),
    ],
)
def test_a_mishap_gives_the_line_that_applies_it(camp, line, die, type):
    session = camp('add "Jo the Red" vigor=9 morale=9', line, "work Jo now=yes")
    [hint] = [told for told in session.play(die).splitlines() if told.startswith("If it harms")]
    assert session["Jo the Red"]["injuries"] == []
    session.play(hint.split(": ")[-1])
    assert session["Jo the Red"]["injuries"][0]["type"] == type


def test_a_revision_joins_the_projects_story(camp):
    assert "    Ada revises Sword: tools good, DC 10 → 8" in camp(SWORD, "revise Ada tools=good").history("Ada")


def test_any_word_of_its_name_picks_a_project(camp):
    session = camp("brew Ada weak-toxin", 'craft Ada "Long sword" skill=smithing scale=major')
    assert "works on Long sword" in session.play("work Ada sword")
    session.play('craft Ada "Short sword" skill=smithing scale=major')
    assert "could be 2 Long sword or 3 Short sword" in session.refused("work Ada sword")
    assert "has no project word" in session.refused("work Ada word")


def test_a_recipe_that_gives_less_than_its_worth_says_why(camp):
    session = camp()
    assert "takes off 2, not 4: it lowers only Complexity" in session.play("brew Ada common-antidote recipe=4")
    assert "takes off" not in session.play("brew Ada complex-antidote recipe=4")


def test_durability_that_does_not_move_stays(camp):
    session = camp("gear Ada Helm 4/10", "repair Ada Helm proper-light skill=smithing", "work Ada", "10", "work Ada")
    assert "durability stays 5 of 10" in session.play("10")
