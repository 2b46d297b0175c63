"""What is undone or mended is kept, and can be reached for good."""

from aftermath.reports import recap


def test_a_step_after_an_undo_keeps_what_was_undone_and_does_not_speak_of_it(duo):
    duo.play("hit Oda 1", "hit Oda 2", "undo 2")
    assert duo.play("hit Tam 1").splitlines()[1:] == []
    assert "2 steps from 3" in duo.play("branches")


def test_branches_are_listed_with_the_latest_left_first(duo):
    duo.play("hit Oda 1", "hit Oda 2", "undo 2", "hit Tam 3", "undo", "note here")
    assert [row[21:] for row in duo.play("branches").splitlines()] == [
        "1 step, to step 3: Tam takes 3: Health 9 → 6",
        "2 steps from 3 (hit Oda 1), to step 4: Oda takes 2: Health 9 → 7",
    ]
    assert "The line that you left is branch 1" in duo.play("branch 2")
    assert "Note: here" in duo.play("branches").splitlines()[0]


def test_after_branch_undo_steps_back_along_the_new_line(duo):
    duo.play("hit Oda 1", "hit Oda 2", "fix 3 hit Tam 1", "undo", "branch 1", "undo")
    assert (duo["Oda"]["health"], duo["Tam"]["health"]) == (10, 8)


def test_omitting_the_last_step_is_undone_and_redone_like_any_fix(duo):
    duo.play("hit Oda 1", "omit -1")
    healths = []
    for line in ("undo", "undo", "redo", "redo"):
        duo.play(line)
        healths.append(duo["Oda"]["health"])
    assert healths == [9, 10, 9, 10]


def test_keys_that_were_taken_back_leave_redo_and_branch_1_as_they_were(duo, show):
    duo.play("fight", "hit Oda 4", "undo")
    show(duo).type("name<enter>")
    assert "Oda takes 4" in duo.play("branches").splitlines()[0]
    assert "Oda takes 4" in duo.play("redo")


def test_one_step_with_the_clock_set_back_neither_joins_two_evenings_nor_splits_one(duo):
    last_week = duo.table.now()
    for days, line in ((0, "kill Tam"), (7, "note first"), (-1, "add Wick health=1 toughness=1"), (7, "kill Oda")):
        duo.table.now = lambda days=days: last_week + days * 86400
        duo.play(line)
    for public in (False, True):
        story = recap.export(duo.table, "markdown", public, evening=True).partition("## The company")[0]
        assert ["Tam" in story, "Wick" in story, "Oda" in story] == [False, True, True]
