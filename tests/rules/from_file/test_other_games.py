"""What games of other shapes need of the format."""

from fractions import Fraction

import pytest

from aftermath.reports import overview, players, recap

HEALERS = "add Ada health=5", "add Bo health=5 skill=1", "add Cy health=5 skill=3", "add Di health=5 skill=2"
TEND = """[pools.health]\n[fields.skill]
[commands.tend]\nhelper = "x"\noptions.dc = { default = 15 }\ndo = [{ roll = "x" }]\n"""


def seen_by_players(session):
    return "\n".join(players.as_text(players.look(session.table)))


@pytest.mark.parametrize(
    "roll",
    [
        'dice = "1d20"\nbonus = "helper_skill"\nneed = "dc"',
        'dice = "{max(1, helper_skill)}d6kh1"',
        'dice = "{max(1, helper_skill)}d6"\ncounts = { sixes = "face == 6" }',
    ],
)
def test_the_best_helper_is_chosen(start, written, roll):
    assert start(written(f"{TEND}[rolls.x]\n{roll}"), *HEALERS, "tend Ada").owed[0]["who"] == "Cy"


def test_counts_see_the_dice_that_are_not_kept(start, written):
    text = """[fields]\nbest = {}\ndice = { default = 3 }\n[commands.go]\ndo = [{ roll = "x" }]
[rolls.x]\ndice = "{dice}d6kh1"\ncounts = { sixes = "face == 6" }\ndo = [{ set = { best = "roll" } }]
rows = [{ when = "sixes >= 2", name = "critical", passes = true }, { passes = false }]"""
    session = start(written(text), "add Ada", "go Ada")
    assert session.owed[0]["chance"] == round(float(Fraction(16, 216)), 4)
    assert "Critical: Best 0 → 6" in session.play("6 2 6")
    assert "Best 6 → 4" in session.play("set Ada dice=1", "go Ada", "4")


def test_only_the_counts_may_be_typed(start, written):
    text = """[fields.got]\n[commands.go]\ndo = [{ roll = "x" }]\n[rolls.x]\ndice = "4d6"
counts = { sixes = "face == 6", ones = "face == 1" }\ndo = [{ set = { got = "10 * sixes + ones" } }]"""
    session = start(written(text), "add Ada", "go Ada")
    assert "= and how many sixes and ones" in session.refused("2")
    assert "can't give that" in session.refused("=3 2")
    session.play("=2 1")
    assert session["Ada"]["got"] == 21


def test_a_state_that_kills_is_not_escaped_by_being_spared(start, written):
    text = '[fields.doom]\n[states.too-far]\nwhen = "doom >= 4"\nbegins = [{ kill = "doom" }]'
    session = start(written(text), "add Ez", "set Ez doom=4")
    assert "would die again at once" in session.refused("spare Ez")
    session.play("set Ez doom=0", "spare Ez", "set Ez doom=4")
    assert session["Ez"]["status"] == "dead"


def test_a_state_goes_by_its_label(start, written):
    text = '[fields.rounds-left]\n[states.rounds-left]\nlabel = "Dies in {rounds_left}"\nholds = true'
    session = start(written(text), "add Li rounds-left=3")
    assert "Li is in danger (Dies in 3)" in session.refused("wait 1h")
    assert overview.needs(session.table.view, session.character("Li")).text == "to recover (Dies in 3)"


def test_an_effect_gives_a_blow_its_options(start, written):
    text = """[pools.health]\n[hit]\noptions.crit = { kind = "flag" }
before = [{ when = "crit", let = { amount = "2 * amount" } }]
[commands.smite]\ndo = [{ let = { crit = true }, hit = 2 }]"""
    assert start(written(text), "add Ada health=9", "smite Ada")["Ada"]["health"] == 5


def test_each_injury_has_its_own_deadline_and_a_mark_mends_by_itself(start, written):
    text = """[fields.pangs]\n[timers.pang]\ndo = [{ change = { pangs = 1 } }]
[commands.cut]\ndo = [{ mark = "Cut", after = "2d6 days" }, { start = "pang", after = "2h" }]"""
    session = start(written(text), "add Ru", "cut Ru", "wait 1h", "cut Ru", "wait 1h")
    assert (session["Ru"]["pangs"], len(session.character("Ru").scars)) == (1, 2)
    session.play("wait 12d")
    assert (session["Ru"]["pangs"], session.character("Ru").scars) == (2, [])


def test_the_end_of_a_fight_and_a_tell(start, written):
    text = """[fields]\nvow = { kind = "text", public = true }\n[on]\nfight-end = [{ tell = "swears {vow}" }]"""
    assert "Ada swears revenge" in seen_by_players(start(written(text), "add Ada vow=revenge", "fight", "end"))


def test_a_public_argument_names_a_mark_and_a_death(start, written):
    text = """[commands.maim]\nargs.what = { kind = "text", public = true }
do = [{ mark = "{what}", tell = "suffers {what}", public = true }]
[commands.slay]\nargs.how = { kind = "text", public = true }\ndo = [{ kill = "{how}", public = true }]"""
    session = start(written(text), "add Ada", "add Cy")
    log = session.play('maim Ada "broken ribs"', 'slay Cy "a piano"')
    assert ("unchanged" in log, session["Cy"]["cause"]) == (False, "a piano")
    assert "Ada suffers broken ribs" in seen_by_players(session)


def test_with_no_hit_points_nobody_is_called_whole(start, written):
    text = "[fields]\nwounds = { public = true, column = true }\n[hit]\ndo = [{ change = { wounds = 1 } }]"
    session = start(written(text), "add Ada", "npc Boss", "fight", "hit all 9")
    assert "Boss: standing" in seen_by_players(session)
    assert "Well" not in session.play("end", "wait 2d")
    assert "Ada is on their feet" in recap.export(session.table, "markdown", True, False)


def test_the_gravest_state_is_what_they_need_help_with(start, written):
    text = '[states]\nshaken = {}\nmajor = { label = "Major wound", down = true }'
    session = start(written(text), "add Ada")
    assert "now Major wound" in session.play("set Ada shaken=yes major=yes")
    assert overview.needs(session.table.view, session.character("Ada")).text == "to recover (Major wound)"


def test_a_die_may_have_one_side_and_a_started_timer_is_listed(start, written):
    text = """[fields.fear]\n[commands.scare]\nargs.die = {}
do = [{ roll = "loss", start = "bad-dream", after = "2h" }]
[rolls.loss]\ndice = "1d{die}"\ndo = [{ change = { fear = "roll" } }]\n[timers.bad-dream]"""
    session = start(written(text), "add Ada", "scare Ada 1", "roll")
    assert session["Ada"]["fear"] == 1
    assert [due.what for due in overview.due_later(session.table.view, 3)] == ["Ada, bad dream"]


def test_a_blow_that_only_owes_a_roll_is_no_news(start, written):
    text = '[fields.wounds]\n[hit]\ndo = [{ roll = "soak" }]\n[rolls.soak]\ndice = "1d6"'
    assert "hurt" not in seen_by_players(start(written(text), "add Ada", "hit Ada 9", "6"))


def test_odds_take_the_first_row_of_a_choice(start, written):
    text = """[states.dying]\nholds = true\n[on]\nturn-start = [{ when = "dying", choose = "face" }]
[choices.face]\nrows = [{ name = "dare", do = [{ roll = "x" }] }, { name = "yield", do = [{ kill = "x" }] }]
[rolls.x]\ndice = "1d4"\nneed = 2\npass = [{ set = { dying = false } }]\nfail = [{ kill = "x" }]"""
    assert start(written(text), "add Ada dying=yes")["Ada"]["death_chance"] == 0.25


def test_one_who_is_down_by_a_private_state_is_seen_to_be_down(start, written):
    session = start(written("[states.hex]\ndown = true"), "add Ada", "npc Spy", "fight", "set all hex=yes")
    seen = players.look(session.table)
    assert ([span.text for span in seen.party[0].states], seen.others) == (["down"], [("Spy", "down")])
