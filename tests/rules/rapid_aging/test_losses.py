import pytest


@pytest.mark.parametrize(("system", "fitness"), [("steel-age", "toughness"), ("praxis", "fortitude")])
@pytest.mark.parametrize(("score", "left", "maximum"), [(0, 0, 10), (1, 0, 9), (2, 0, 8), (3, 0, 7), (8, 5, 7)])
def test_the_wound_maximum_falls_only_for_fitness_really_lost(start, system, fitness, score, left, maximum):
    session = start(system, f"add Edda health=10 {fitness}=8", f"set Edda {fitness}={score}", "wither Edda C")
    assert (session["Edda"][fitness], session["Edda"]["max_health"]) == (left, maximum)
