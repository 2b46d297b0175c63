"""The Healing Check that treats a poison or sickness, and what it does."""

from aftermath.engine.rolls.checks import Result
from aftermath.engine.rolls.owed import OwedChoice, Question
from aftermath.engine.state.events import Happening
from aftermath.engine.text import percent
from aftermath.rules.steel_age.medicine import healers
from aftermath.rules.steel_age.poison import sicknesses
from aftermath.rules.steel_age.poison.ladder import better, prognosis
from aftermath.rules.steel_age.sheet import LADDER, Sickness, SteelPlay

# Only older logs have it.
TREATED = Happening("treated", chronicle=True)
HELPED = Happening(
    "treatment-helped",
    chronicle=True,
    public="{who} is treated by {by}",
    recap="{who} was treated by {by}",
    beat="rescue",
)
UNHELPED = Happening(
    "treatment-failed",
    chronicle=True,
    public="{who} is no better for treatment by {by}",
    recap="{by} treated {who} in vain",
    beat="failed-rescue",
)


class TreatmentCheck(sicknesses.AboutSickness, healers.HealingCheck):
    kind = "treat"
    stakes = "A pass moves them toward recovery, or helps their next check. A failure changes nothing."

    def deed(self, play: SteelPlay) -> str:
        patient, sickness = self.case(play)
        return f"treats {patient.name}'s {sickness.profile.title}"

    def resolve(self, play: SteelPlay, result: Result) -> None:
        patient, sickness = self.case(play)
        text = self.account(play, result)
        happening, effect = (HELPED, "It helps") if result.passed else (UNHELPED, "No effect")
        play.log(
            happening,
            patient,
            f"{text}. {effect}",
            entry=sickness.entry,
            by=self.roller(play),
            tone="good" if result.passed else "warn",
        )
        sickness.failed_cm = None if result.passed else self.cm
        if result.passed:
            play.owe(TreatmentEffect(who=self.who, about=self.about, poison=self.poison))


class TreatmentEffect(sicknesses.AboutSickness, OwedChoice):
    kind = "treat-effect"

    def question(self, play: SteelPlay) -> Question:
        patient, sickness = self.case(play)
        ladder, now = sicknesses.ladder_of(play, patient, sickness.profile), sicknesses.rung(sickness)
        after = better(now)
        with_bonus = prognosis(ladder, now, treated=True).death
        with_step = prognosis(ladder, after, sickness.bonus).death
        to_pass = percent(ladder.chance(treated=True))
        choices = (
            ("bonus", f"+2, so {to_pass} to pass the next Tick; {percent(with_bonus)} to die"),
            ("step", f"to {LADDER[after.state]}; {percent(with_step)} to die"),
        )
        title = f"What does {self.roller(play).name}'s treatment do for {patient.name}?"
        return Question(title, choices=choices, public="the treatment's effect")

    def resolve(self, play: SteelPlay, word: str) -> None:
        patient, sickness = self.case(play)
        text = f"{patient.name}, {sickness.profile.title}"
        if word == "bonus":
            sickness.bonus = True
            play.say(f"{text}: +2 on the next check", patient, "good")
        else:
            after = better(sicknesses.rung(sickness))
            sicknesses.move(play, patient, sickness, after, f"{text}: a step toward Cured")


def suggested_cm(sickness: Sickness) -> int:
    """Only an offer: a typed line uses the poison's CM, or the one that it gives."""
    return sickness.profile.cm if sickness.failed_cm is None else sickness.failed_cm + healers.RETRY
