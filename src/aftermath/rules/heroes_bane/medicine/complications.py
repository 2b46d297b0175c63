"""The twelve complications and amputation: the bad failure that brings them, and what each does."""

from aftermath.engine.flow import PARTY_DICE
from aftermath.engine.harm import marks
from aftermath.engine.rolls.checks import FAIL, PASS, Outcome
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.rolls.owed import OwedChoice, OwedRoll, Question, Roll
from aftermath.engine.state.events import chronicled
from aftermath.rules.heroes_bane import pausing, pools, skills
from aftermath.rules.heroes_bane.medicine import injuries
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, Injury, LostLimb, Scarring, words

COMPLICATION = chronicled(
    "complication",
    "danger",
    public="{who} suffers a complication: {what}",
    recap="{it} brought a complication ({what})",
    several="brought {count} complications ({which})",
)
AMPUTATED = chronicled(
    "amputated",
    "danger",
    public="{who} suffers an amputation: {part}",
    recap="{who} suffered an amputation ({part})",
)
# By 4 or more.
BAD_FAILURE = Outcome("bad failure", False)
OUTCOMES = (PASS, FAIL._replace(margin=-3), BAD_FAILURE)
FAINT_MINUTES = 5


class Rebleed(OwedRoll):
    kind = "rebleed"
    stakes = "You lose that much Vigor."

    def roll(self, play: BanePlay) -> Roll:
        return Roll(f"{self.roller(play).name} bleeds again, Vigor lost", Dice(1, 6), public="Rebleed")

    def resolve(self, play: BanePlay, natural: int) -> None:
        pools.drain(play, self.roller(play), "vigor", natural, "bleeding")


# In the order of the d12, with what each does for as long as it runs. One that only strikes has nothing here.
COMPLICATIONS = {
    "fever": "-1 Vigor a day",
    "infection": "+2 SDL on Monitor and Rest Checks",
    "rebleed": "",
    "shock": "",
    "pus-buildup": "+3 SDL to Treat",
    "organ-stress": "as the GM rules",
    "necrosis": "",
    "limb-stiffness": "as the GM rules",
    "nerve-damage": "-1 on skill checks",
    "scarring": "",
    "sepsis": "a daily check at SDL 8",
    "critical-collapse": "near death",
}


def _strike(play: BanePlay, hero: Hero, injury: Injury, name: str) -> str:
    """Do whatever it does at once, and word its effect."""
    match name:
        case "rebleed":
            play.owe(Rebleed(who=hero.id))
            return "1d6 Vigor is lost"
        case "shock":
            injuries.put_tag(play, hero, "fainted", FAINT_MINUTES, disables=True)
            return f"faints, {pools.worded(pools.MORALE.shift(hero, -2))}"
        case "necrosis":
            return injuries.set_severity(injury, injury.severity + 1)
        case "scarring":
            if hero.max_morale == 1:
                return "the Morale cap stays 1"
            scar = Scarring(what="Scarring", public="Scarring", cost="Morale cap -1", entry=injury.entry)
            marks.give(play, hero, scar)
            pausing.note(play, hero, "scarred")
            pools.MORALE.lower_maximum(hero, 1)
            return f"Morale cap {hero.max_morale + 1} → {hero.max_morale}"
        case "critical-collapse":
            pausing.pause(play, hero, "critical collapse", "came near death: `cure` may save them.")
            hero.last_fall = injury.entry
            return "NEAR DEATH, and the GM decides what follows"
    return COMPLICATIONS[name]


def running(*among: Injury) -> list[str]:
    return list(dict.fromkeys(name for each in among for name in each.complications if COMPLICATIONS[name]))


def suffer(play: BanePlay, hero: Hero, injury: Injury, name: str, cause: str) -> None:
    """A second of the same kind strikes again, but does not run twice. It is chronicled only if it leaves a mark."""
    while_running, label, new = COMPLICATIONS[name], injury.label, name not in injury.complications
    severity, cap = injury.severity, hero.max_morale
    effect = _strike(play, hero, injury, name)
    if name in injuries.COMPLICATION_TAGS:
        injuries.put_tag(play, hero, injuries.COMPLICATION_TAGS[name])
    text = f"{hero.name}, {label}, {cause}: {words(name).title()}{'' if new else ' again'}, {effect}"
    if new:
        injury.complications.append(name)
    if new or (severity, cap) != (injury.severity, hero.max_morale):
        play.log(COMPLICATION, hero, text, entry=injury.entry, what=words(name))
    else:
        play.say(text, hero, "danger")
    worse = injury.severity > severity or (new and while_running)
    # A collapse has paused it already.
    if worse and name != "critical-collapse" and (play.keep_rolling or play.setting(PARTY_DICE) == "auto"):
        # With the tracker rolling, nothing else would halt for the GM to see it.
        advice = "`cure` ends it" if while_running else "`attend` helps their checks, and `mend` is magic"
        pausing.pause(play, hero, words(name), f"came down with {words(name).title()}: {advice}.")


class ComplicationRoll(injuries.AboutInjury, OwedRoll):
    kind = "complication"
    stakes = "It decides which complication sets in."

    cause: str

    def roll(self, play: BanePlay) -> Roll:
        hero, injury = self.injured(play)
        return Roll(f"Complication, {hero.name}, {injury.label}, {self.cause}", skills.D12, public="Complication")

    def resolve(self, play: BanePlay, natural: int) -> None:
        hero, injury = self.injured(play)
        name = list(COMPLICATIONS)[natural - 1]
        suffer(play, hero, injury, name, f"{self.cause}, complication {natural}")


class Amputation(injuries.AboutInjury, OwedChoice):
    kind = "amputation"

    def question(self, play: BanePlay) -> Question:
        hero, injury = self.injured(play)
        choices = (("keep", "it is saved"), ("amputate", "it is lost for good, and the frostbite with it"))
        return Question(f"Does {hero.name}'s frostbite ({injury.part}) need an amputation?", choices=choices)

    def resolve(self, play: BanePlay, word: str) -> None:
        hero, injury = self.injured(play)
        if word == "keep":
            play.say(f"{hero.name} is spared an amputation", hero, "good")
            return
        if all(each.part != injury.part for each in hero.marks_of(LostLimb)):
            what = f"Amputation: {injury.part}"
            marks.give(play, hero, LostLimb(what=what, public=what, entry=injury.entry, part=injury.part))
        text = f"{hero.name} suffers an amputation ({injury.part}), and the frostbite ends with it"
        play.log(AMPUTATED, hero, text, entry=injury.entry, part=injury.part)
        injuries.end(play, hero, injury)


def owe(play: BanePlay, hero: Hero, injury: Injury, cause: str) -> None:
    play.owe(ComplicationRoll(who=hero.id, injury=injury.entry, cause=cause))
