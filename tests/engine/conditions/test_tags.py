"""Tags that the GM puts on."""


def test_someone_tagged_unconscious_tends_nobody_until_it_ends(duo):
    duo.play("set Oda health=0 state=stabilized", "tag Tam Unconscious 1h")
    assert "Tam can't act (Unconscious)" in duo.refused("care Oda by=Tam")
    duo.play("wait 1h", "care Oda by=Tam")


def test_any_other_tag_is_only_a_reminder(duo):
    duo.play('tag Tam "half unconscious"')
    assert not duo.character("Tam").disabled


def test_a_count_of_rounds_has_run_out_when_someone_is_recalled_later(duo):
    duo.play("fight", "tag Tam dazed 5r", "remove Tam", "end", "wait 1h", "recall Tam")
    assert duo["Tam"]["tags"] == []
