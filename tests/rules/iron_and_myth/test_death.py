import pytest

from aftermath.reports import players


@pytest.mark.parametrize(
    ("size", "lines"),
    [
        (6, ['hit Wren 25 "a wight"', "fail", "no"]),
        (6, ['hazard Wren "a wight"', "fail", "deed", "done"]),
        (6, ['injure Wren str "a wight"', "no"]),
        (8, ['hit Wren 25 "a wight"', "1 1", "str", "no"]),
    ],
)
def test_the_gms_cause_is_the_deaths_and_the_players_are_not_told(wren, size, lines):
    session = wren(*lines, str=size)
    assert session["Wren"]["cause"] == "a wight"
    assert "died on day 1: a wight" in session.history("Wren")
    view = session.table.view
    told = [players.tell(view, event) for *_, event in session.table.file.log.dated(players.public_kinds(view))]
    assert "Wren dies" in told
    assert not any("wight" in text for text in told if text)


def test_an_earlier_blows_cause_is_not_the_deaths(wren):
    session = wren('hit Wren 25 "a wight"', "pass", "hit Wren 1", "fail", "no", str=6)
    assert session["Wren"]["cause"] == "an Injury while Wounded"


def test_an_npc_dead_at_zero_keeps_the_cause(wren):
    session = wren("rule npc-at-zero=dead", "npc Rat str=8 agi=8 con=8 lor=8 pre=8", 'hit Rat 16 "a boot"')
    assert session["Rat"]["cause"] == "a boot"
