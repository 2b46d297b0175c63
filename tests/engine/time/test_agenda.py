"""Timers fire when due and in order, and never once they are called off."""

import pytest

from aftermath.engine.conditions import tags


def endings(session):
    return [line[line.index(name) :] for line in session.log for name in ("Oda: ", "Tam: ") if name in line]


@pytest.mark.parametrize(
    "call_off",
    [lambda play, owner: tags.take_off(owner, "Hasted"), lambda play, owner: play.kill(owner, "a curse")],
    ids=["called off", "its owner killed"],
)
def test_a_timer_cancelled_by_another_of_the_same_minute_does_not_fire(duo, monkeypatch, call_off):
    fired = []
    run_out = tags.TagEnds.fire

    def fire(timer, play, owner):
        fired.append(timer.text)
        run_out(timer, play, owner)
        if timer.text == "Cursed":
            call_off(play, owner)

    monkeypatch.setattr(tags.TagEnds, "fire", fire)
    duo.play("tag Oda Cursed 1h", "tag Oda Hasted 1h", "tag Tam Blessed 1h", "wait 2h")
    assert fired == ["Cursed", "Blessed"]


def test_a_skip_runs_on_past_the_minute_of_a_timer_cancelled_during_it(duo, monkeypatch):
    run_out = tags.TagEnds.fire

    def fire(timer, play, owner):
        run_out(timer, play, owner)
        tags.take_off(play.cast.named("Tam"), "Blessed")

    monkeypatch.setattr(tags.TagEnds, "fire", fire)
    duo.play("tag Oda Praying 1h", "tag Tam Blessed 2h")
    duo.play("wait 3h")
    assert (endings(duo), duo.status["time"]) == (["Oda: Praying ends"], "11:00")


def test_a_tag_taken_off_and_put_on_again_is_not_ended_by_its_old_timer(duo):
    duo.play("tag Oda Blessed 1h", "untag Oda Blessed", "tag Oda Blessed 3h", "wait 179m")
    assert duo["Oda"]["tags"] == ["Blessed"]
    duo.play("wait 1m")
    assert duo["Oda"]["tags"] == []


def test_the_timers_of_the_removed_do_not_fire_in_the_skip_that_they_left(duo):
    duo.play("tag Tam Blessed 36h", "expose Tam wound-rot", "wait 2d sleep=no", "remove Tam")
    assert (duo.status["day"], duo["Tam"]["tags"]) == (3, ["Blessed"])


def test_timers_fire_by_their_minute_and_then_in_table_order(duo):
    duo.play("set Tam initiative=5", "tag Oda,Tam Late 2h", "tag Oda Early 1h")
    duo.play("wait 3h")
    assert endings(duo) == ["Oda: Early ends", "Tam: Late ends", "Oda: Late ends"]


def test_a_timer_read_back_from_the_file_is_cancelled_with_its_tag(duo):
    duo.play('tag Oda "Blessed by Saint Ælfric" 1h')
    duo.reopen()
    duo.play("untag Oda Blessed", 'tag Oda "Blessed by Saint Ælfric"', "wait 2h")
    assert duo["Oda"]["tags"] == ["Blessed by Saint Ælfric"]
