import pytest

from aftermath.reports import card, player, players, recap


@pytest.fixture
def ada(start):
    return start("cairn", "add Ada health=5 str=10 dex=8 wil=9", "add Bo health=4")


SCARS = [
    (1, ["3", "6"], "Lasting Scar: eye", {"max_health": 6, "health": 0}),
    (2, ["1"], "Rattling Blow", {"max_health": 2}),
    (3, ["rest short"], "Walloped", {"deprived": True, "health": 0}),
    (4, ["5", "rest week", "3 4"], "Broken Limb: rib", {"max_health": 7, "health": 4}),
    (5, ["rest week", "6 6"], "Diseased", {"max_health": 12}),
    (6, ["3", "3 3 3"], "Reorienting Head Wound", {"max_dex": 9, "dex": 8}),
    (7, ["rest week", "6 6 1"], "Hamstrung", {"max_dex": 13}),
    (8, ["9", "4"], "Deafened", {"max_wil": 13}),
    (9, ["2 2 2"], "Re-brained", {"max_wil": 9}),
    (10, ["10"], "Sundered", {"max_wil": 9}),
    (10, ["1", "6"], "Sundered", {"max_wil": 15}),
    (11, ["wait 59m"], "Mortal Wound", {"state": "critical", "deprived": True}),
    (11, ["wait 1h", "stop"], "Mortal Wound", {"status": "dead"}),
    (11, ["heal Ada 2", "rest week", "1 2"], "Mortal Wound", {"state": None, "max_health": 3, "health": 3}),
    (12, ["hit Ada 1", "10"], "Doomed", {"status": "dead"}),
    (15, ["save Ada str", "20", "hit Ada 1", "9", "6 6 6"], "Doomed", {"max_health": 18, "doomed": False}),
]


@pytest.mark.parametrize(("lost", "lines", "mark", "expected"), SCARS)
def test_each_scar(ada, lost, lines, mark, expected):
    ada.play(f"set Ada health={lost}/{lost}", f"hit Ada {lost}")
    for line in lines:
        assert {item["kind"] for item in ada.owed} <= {"scar", "wil-save", "str-save"}
        ada.attempt(line) if line == "stop" else ada.play(line)
    marks = [(each.what, each.mended is not None) for each in ada.character("Ada").lasting_marks]
    assert (marks, ada.owed) == ([(mark, "rest week" in lines)], [])
    assert {key: ada["Ada"][key] for key in expected} == expected


@pytest.mark.parametrize(("score", "chance"), [("0/8", 0.05), ("8", 0.4), ("25/25", 0.95)])
def test_a_1_always_passes_and_a_20_always_fails(ada, score, chance):
    ada.play(f"set Ada dex={score}", "save Ada dex")
    assert (ada.owed[0]["kind"], ada.owed[0]["chance"]) == ("dex-save", chance)


def test_an_npc_takes_no_scar_and_dies_of_a_failed_save(ada):
    ada.play("npc Wolf health=3 str=8", "rule npc-dice=ask", "hit Wolf 3", "hit Wolf 1")
    assert [(item["kind"], item["deadly"]) for item in ada.owed] == [("str-save", True)]
    ada.play("8")
    assert ada["Wolf"]["status"] == "dead"


def test_the_deprived_regain_nothing_and_tire(ada):
    ada.play("hit Ada 2", "camp Ada water=none", "wait 2d", "rest short", "heal Ada 2")
    assert [ada["Ada"][key] for key in ("health", "fatigue", "deprived")] == [3, 2, True]
    ada.play("camp Ada water=plenty", "wait 1d")
    assert [ada["Ada"][key] for key in ("health", "fatigue", "deprived")] == [5, 0, False]


def test_walloped_is_over_in_three_hours(ada):
    ada.play("set Ada health=3/3", "hit Ada 3", "wait 3h", "4")
    assert (ada["Ada"]["deprived"], ada["Ada"]["max_health"], ada.character("Ada").scars) == (False, 7, [])


def test_time_stops_before_the_critical_die(ada):
    ada.play("hit Ada 6", "20")
    assert "in time, and DIES" in str(card.of(ada.table.view, ada.character("Ada")))
    assert "death comes to Ada" in ada.play("rest week")
    assert "death comes" not in ada.play("stabilize Ada")
    ada.play("resume")
    assert (ada["Ada"]["status"], ada["Ada"]["str"]) == ("active", 10)


def test_a_save_says_only_what_is_at_stake(ada):
    assert ada.play("save Ada str").startswith("Ada: STR save is called for")
    assert "critical" not in ada.table.view.campaign.owed[0].question(ada.table.view).text
    ada.play("1", "hit Ada 6")
    assert "critical" in ada.table.view.campaign.owed[0].question(ada.table.view).text
    assert "Fights on" not in ada.play("20", "stabilize Ada", "hit Ada 1", "1")


def test_a_player_reads_their_scores_and_what_a_scar_does(ada):
    ada.play("set Bo health=5/5", "hit Bo 5", "harm Ada str 8")
    own = player.look(ada.table, ada.character("Bo"), player.without_secrets(ada.table.view))
    assert (own.sheet, "after a week's rest" in str(own.scars)) == ([("DEX", "10/10"), ("WIL", "10/10")], True)
    assert ada.table.view.rules.display.looks(ada.character("Ada")) == "badly hurt"


def test_the_players_learn_of_a_loss_to_an_attribute_and_not_its_size(ada):
    ada.play("npc Wolf health=3", "fight", "harm Ada dex 3 venom public=yes", "harm Wolf wil 2 hex")
    ada.play("harm Bo str 0", "harm Bo dex 10", "end")
    news = [line for line in players.look(ada.table).news if "fight" not in line][-3:]
    assert news == ["Ada loses some DEX: venom", "Wolf loses some WIL", "Bo is paralysed"]
    told = recap.export(ada.table, "markdown", True)
    assert ("lost some DEX" in told, "venom" in told, "hex" in told) == (True, True, False)


def test_a_maximum_that_has_just_risen_is_no_hurt(ada):
    ada.play("hit Ada 5", "rest week", "6 6")
    assert "Ada is not at full strength;" in recap.export(ada.table, "markdown", True)
    ada.play("hit Ada 1", "heal Ada 1")
    assert "Ada is badly hurt;" in recap.export(ada.table, "markdown", True)


def test_the_delirious_help_nobody(ada):
    ada.play("harm Bo wil 10", "hit Ada 6", "20")
    assert "Bo is delirious" in ada.refused("stabilize Ada by=Bo")
