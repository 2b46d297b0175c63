import pytest

AXE = "craft Ada Axe skill=smithing scale=standard"
FINISH = "revise Ada progress=99"


def work(*answers):
    return [line for answer in answers for line in ("work Ada now=yes", answer)]


@pytest.mark.parametrize(
    ("line", "flaws"),
    [
        (AXE, ["reduced quality", "dangerously flawed"]),
        ("brew Ada basic-poultice", ["weak", "unstable", "contaminated"]),
        ("tame Ada Mule basic-obedience", ["mistrustful", "aggressive"]),
        ("enchant Ada Ring minor dc=10", ["unstable", "cursed"]),
        ("repair Ada Helm field-minor skill=smithing", ["partly ruined"]),
    ],
)
def test_a_flaw_stays_on_the_project_and_the_finished_thing_until_cleared(camp, line, flaws):
    session = camp(line, *work("9", "6", "3"))
    assert session["Ada"]["projects"][0]["flaws"] == flaws
    assert ", ".join(flaws) in session.play(FINISH)
    assert session["Ada"]["stock"][0]["flaws"] == flaws
    session.play(f'clear-flaw Ada flaw="{flaws[0]}"')
    assert session["Ada"]["stock"][0]["flaws"] == flaws[1:]


def test_clearing_needs_a_flaw(camp):
    session = camp(AXE)
    assert "has no flaw" in session.refused("clear-flaw Ada")
    session.play(*work("6"))
    assert "Type reduced quality" in session.refused("clear-flaw Ada flaw=cursed")


def test_a_curse_stays_on_its_owners_item_when_the_work_is_abandoned(camp):
    session = camp("gear Bram Ring 3", "enchant Ada Ring minor", *work("9"), "abandon Ada")
    assert session["Bram"]["gear"][0]["flaws"] == ["cursed"]


@pytest.mark.parametrize(("die", "progress"), [("4", 1), ("3", 0), ("1", 0)])
def test_a_ruined_project_loses_its_progress(camp, die, progress):
    assert camp(AXE, *work("10", die))["Ada"]["projects"][0]["progress"] == progress


@pytest.mark.parametrize(
    ("job", "die", "dc"), [("field-minor", "1", 17), ("proper-light", "6", 17), ("restore-rare", "1", 18)]
)
def test_an_item_broken_in_repair_is_a_near_destruction(camp, job, die, dc):
    session = camp("gear Ada Helm 1/9", f"repair Ada Helm {job} skill=smithing", *work(die))
    assert session["Ada"]["projects"][0]["dc"] == dc
    session.play(FINISH)
    assert session["Ada"]["gear"][0]["durability"] == 9


@pytest.mark.parametrize(
    ("brew", "answers", "potency"),
    [
        ("common-antidote", ["pass"], 1),
        ("rare-antidote", ["pass"], 2),
        ("rare-antidote", ["fail", "pass"], 1),
        ("rare-antidote", ["=19"], 3),
        ("legendary-antidote", ["pass"], 4),
        ("common-antidote potency=3", ["pass"], 3),
    ],
)
def test_a_brewed_antidote_is_stock_that_antidote_spends(camp, brew, answers, potency):
    session = camp(f"brew Ada {brew}", *work(*answers), "injure Bram 6 part=arms type=poison")
    assert session["Ada"]["stock"][0]["potency"] == potency
    session.play("antidote Bram", "pass")
    assert (session["Ada"]["stock"], session["Bram"]["injuries"][0]["severity"]) == ([], 6 - potency)
    assert "no brewed antidote" in session.refused("antidote Bram")


def test_the_weakest_antidote_that_will_do_is_spent(camp):
    brews = [line for potency in (4, 2, 1) for line in (f"brew Ada common-antidote potency={potency}", FINISH)]
    session = camp(*brews, "injure Bram 2 part=arms type=poison", "antidote Bram")
    assert [dose["name"] for dose in session["Ada"]["stock"]] == ["Common antidote", "Common antidote 3"]


def test_gear_is_handed_over_with_the_repair_that_waits_on_it(camp):
    session = camp("gear Ada Helm 2/9", "repair Ada Helm proper-light skill=smithing", "give Ada Helm to=Bram", FINISH)
    assert (session["Ada"]["gear"], session["Bram"]["gear"][0]["durability"]) == ([], 9)
    assert "already has" in session.refused("give Bram Helm to=Bram")


def test_a_project_is_handed_over_with_its_progress_and_time_but_not_its_recipe(camp):
    session = camp("recipe Ada axe", f"{AXE} complexity=basic", *work("10"), "wait 6h", "give Ada axe to=Bram")
    assert [session["Bram"]["projects"][0][key] for key in ("progress", "dc")] == [1, 12]
    session.play("wait 1d")
    assert (session.owed[0]["who"], session.status["time"]) == ("Bram", "16:00")


def test_the_dead_can_be_relieved_of_their_work(camp):
    assert camp(AXE, "kill Ada", "give Ada axe to=Bram")["Bram"]["projects"][0]["name"] == "Axe"


def test_a_repair_takes_the_skill_that_made_the_item_else_the_best_craft_else_asks(camp):
    session = camp("set Ada riding=6 surgery=6 alchemy=6 stealth=6")
    assert "no crafting skill" in session.refused("repair Ada Helm field-minor")
    session.play("craft Ada Bow skill=woodworking scale=quick", FINISH, "set Ada smithing=2 tailoring=3")
    session.play("repair Ada Helm field-minor", "repair Ada Bow field-minor")
    assert [project["skill"] for project in session["Ada"]["projects"]] == ["tailoring", "woodworking"]


def test_the_default_skill_counts_a_specialization(camp):
    session = camp("set Ada alchemy=2 herbalism=1", "specialize Ada herbalism", "brew Ada weak-toxin")
    assert session["Ada"]["projects"][0]["skill"] == "herbalism"


@pytest.mark.parametrize(
    ("line", "dc"),
    [
        ('craft Ada "Winter sword" scale=quick complexity=standard', 10),
        ('craft Ada "Sword rack" scale=quick complexity=standard', 14),
        ("repair Ada Sword proper-heavy", 15),
        ("enchant Ada Sword major", 20),
        ("brew Ada rare-antidote", 14),
        ("brew Ada rare-venom", 12),
    ],
)
def test_a_recipe_eases_making_that_very_thing(camp, line, dc):
    recipes = ("recipe Ada swords 4", "recipe Ada antidote 4", 'recipe Ada "rare venom" 4')
    assert camp(*recipes, f"{line} skill=smithing")["Ada"]["projects"][0]["dc"] == dc


@pytest.mark.parametrize(
    ("subject", "line", "covers"),
    [
        ("poisons", "brew Ada weak-toxin dc=10", "every poison project"),
        ("repairs", "repair Ada Helm field-minor", "every field repair project"),
        ("knives", 'craft Ada "Bone knife" scale=quick', "every project with knives in its name"),
        ("boot", "craft Ada Boots scale=quick", "every project with boot in its name"),
        ("smithing", "craft Ada Nail scale=quick", "every project that uses Smithing"),
    ],
)
def test_a_specialization_matches_singular_or_plural_and_says_what_it_covers(camp, subject, line, covers):
    session = camp()
    assert covers in session.play(f"specialize Ada {subject}")
    session.play(f"{line} skill=smithing", "work Ada")
    assert session.owed[0]["need"] == 8


def test_an_antidote_that_is_never_given_is_kept(camp):
    session = camp("brew Ada common-antidote", FINISH, "injure Ada 4 part=arms type=poison", "antidote Ada by=Bram")
    session.reopen()
    session.play("tag Bram unconscious")
    assert [dose["name"] for dose in session["Ada"]["stock"]] == ["Common antidote"]


def test_the_gms_own_dc_leaves_a_listed_brew_its_potency(camp):
    assert camp("brew Ada legendary-antidote dc=12", FINISH)["Ada"]["stock"][0]["potency"] == 4


@pytest.mark.parametrize("gear", [("gear Ada Helm 6/9",), ()])
def test_an_item_broken_in_repair_needs_17_from_any_job_until_it_is_repaired(camp, gear):
    repair = "repair {} Helm field-minor skill=smithing"
    session = camp(*gear, repair.format("Ada"), repair.format("Bram") + " owner=Ada", *work("1"), "abandon Ada")
    session.play(repair.format("Ada"))
    assert [session[name]["projects"][0]["dc"] for name in ("Ada", "Bram")] == [17, 17]
    session.play(FINISH, repair.format("Ada"))
    assert session["Ada"]["projects"][0]["dc"] == 10


@pytest.mark.parametrize("lifting", ["clear-flaw Bram Ring", "clear-flaw Ada"])
def test_a_curse_is_on_the_item_from_its_roll_until_it_is_lifted_from_either(camp, lifting):
    session = camp("gear Bram Ring 3", "enchant Ada Ring minor", *work("9"))
    assert session["Bram"]["gear"][0]["flaws"] == ["cursed"]
    session.play(lifting, FINISH)
    assert session["Bram"]["gear"][0]["flaws"] == []


def test_a_repair_warns_of_no_durability_only_if_none_is_tracked(camp):
    session = camp('gear Ada "Long sword" 2/9')
    assert "No durability" not in session.play("repair Ada Longsword proper-light skill=smithing")
    assert "durability 2 → 9" in session.play(FINISH)
    assert "No durability" in session.play("repair Ada Helm proper-light skill=smithing")
