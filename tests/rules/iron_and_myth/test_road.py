"""Journeys and places, in a game where time mends nothing."""

from aftermath.engine.declare.pieces import plain


def test_food_running_out_pauses_the_wait_and_does_no_harm(wren):
    session = wren("hit Wren 2", "camp party food=2d", "wait 5d")
    health = session["Wren"]["health"]
    assert (session.status["day"], session["Wren"]["camp"]) == (3, {"food": "none"})
    session.play("fight", "end", "resume")
    assert (session.status["day"], session["Wren"]["health"]) == (6, health)
    assert session.log[-1] == f"Wren: HP still {health}/{health + 2}; food ran out on day 3; needs `heal`"


def test_those_elsewhere_are_out_of_the_party_and_its_warnings(wren):
    session = wren("add Bram str=8 agi=8 con=8 lor=8 pre=8", "send Wren Mill", "hit party 1", agi=6)
    assert session["Wren"]["health"] == session["Wren"]["max_health"]
    for warned in (False, True):
        view = session.table.view
        display = view.rules.display
        assert any("Wren" in plain(line) for line in display.banner(view)) is warned
        assert bool(display.upcoming(view, session.character("Wren"))) is warned
        session.attempt("recall Wren")
