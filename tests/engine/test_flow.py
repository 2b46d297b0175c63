"""What follows a line, where one owed item changes the others."""

import pytest

from aftermath.engine.rolls.dice import Dice
from aftermath.engine.rolls.owed import OwedChoice, OwedRoll, Question, Roll
from aftermath.engine.time.clock import HOUR
from aftermath.engine.time.timers import Recurring


class Ransom(OwedChoice):
    """It hangs on a hostage, who neither answers it nor is its subject."""

    kind = "ransom"

    hostage: int

    def lapsed(self, play):
        return None if play[self.hostage].in_play else "the hostage is dead"

    def question(self, play):
        return Question("Is the ransom paid?", choices=[("yes", ""), ("no", "")])


class Gallows(OwedRoll):
    kind = "gallows"

    def roll(self, play):
        return Roll("The gallows", Dice(1, 6), deadly=True)

    def resolve(self, play, natural):
        play.kill(self.roller(play), "hanged")


@pytest.mark.parametrize("payer", ["Oda", None])
def test_a_death_by_the_trackers_dice_drops_an_earlier_item_that_hung_on_that_life(duo, monkeypatch, payer):
    payer_id = payer and duo.character(payer).id

    class Deadline(Recurring):
        kind = "deadline"

        @classmethod
        def wanted(cls, play, owner):
            return [cls.after(play, HOUR)] if owner.npc else []

        def fire(self, play, owner):
            play.owe(Ransom(who=payer_id, hostage=owner.id))
            play.owe(Gallows(who=owner.id))

    monkeypatch.setattr(duo.table.game, "recurring", [Deadline])
    for kind in (Ransom, Gallows, Deadline):
        monkeypatch.setitem(duo.table.game.kinds, (kind.family, kind.kind), kind)
    log = duo.play("npc Envoy health=5 toughness=5", "wait 2h")
    assert (duo["Envoy"]["status"], duo.owed) == ("dead", [])
    assert "No longer owed: ransom, as the hostage is dead" in log


def test_a_long_skip_says_exactly_how_many_lines_it_left_out(duo):
    for number in range(50):
        duo.play(f"tag party Charm{number} {number + 1}m")
    log = duo.play("wait 1h")
    assert "(20 routine lines left out)" in log
    assert log.count(" ends") == 80
