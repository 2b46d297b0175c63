"""The twelve complications, and what each does when it strikes."""

from collections.abc import Callable
from typing import NamedTuple

from aftermath.engine.flow import PARTY_DICE
from aftermath.engine.harm import marks
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.rolls.owed import OwedRoll, Roll
from aftermath.engine.state.events import Happening
from aftermath.rules.heroes_bane import pausing, pools
from aftermath.rules.heroes_bane.medicine import injuries
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, Injury, Scarring, words

COMPLICATION = Happening(
    "complication",
    "danger",
    chronicle=True,
    public="{who} suffers a complication: {what}",
    recap="{who} suffered a complication ({what})",
    several="suffered {count} complications ({which})",
)
FAINT_MINUTES = 5


class Rebleed(OwedRoll):
    kind = "rebleed"
    stakes = "You lose that much Vigor."

    def roll(self, play: BanePlay) -> Roll:
        return Roll(f"{self.roller(play).name} bleeds again, Vigor lost", Dice(1, 6), public="Rebleed")

    def resolve(self, play: BanePlay, natural: int) -> None:
        pools.drain(play, self.roller(play), "vigor", natural, "bleeding")


def _rebleed(play: BanePlay, hero: Hero, injury: Injury) -> str:
    play.owe(Rebleed(who=hero.id))
    return "1d6 Vigor is lost"


def _shock(play: BanePlay, hero: Hero, injury: Injury) -> str:
    injuries.put_tag(play, hero, "fainted", FAINT_MINUTES, disables=True)
    return f"faints, {pools.worded(pools.MORALE.shift(hero, -2))}"


def _necrosis(play: BanePlay, hero: Hero, injury: Injury) -> str:
    return injuries.set_severity(injury, injury.severity + 1)


def _scarring(play: BanePlay, hero: Hero, injury: Injury) -> str:
    if hero.max_morale == 1:
        return "the Morale cap stays 1"
    marks.give(play, hero, Scarring(what="Scarring", public="Scarring", cost="Morale cap -1", entry=injury.entry))
    pausing.note(play, hero, "scarred")
    pools.MORALE.lower_maximum(hero, 1)
    return f"Morale cap {hero.max_morale + 1} → {hero.max_morale}"


def _collapse(play: BanePlay, hero: Hero, injury: Injury) -> str:
    pausing.pause(play, hero, "critical collapse", "came near death: `cure` may save them.")
    hero.last_fall = injury.entry
    return "NEAR DEATH, and the GM decides what follows"


class Complication(NamedTuple):
    # What it does for as long as it runs. One that only strikes has nothing here.
    running: str = ""
    strikes: Callable[[BanePlay, Hero, Injury], str] | None = None


# In the order of the d12.
COMPLICATIONS = {
    "fever": Complication("-1 Vigor a day"),
    "infection": Complication("+2 SDL on Monitor and Rest Checks"),
    "rebleed": Complication(strikes=_rebleed),
    "shock": Complication(strikes=_shock),
    "pus-buildup": Complication("+3 SDL to Treat"),
    "organ-stress": Complication("as the GM rules"),
    "necrosis": Complication(strikes=_necrosis),
    "limb-stiffness": Complication("as the GM rules"),
    "nerve-damage": Complication("-1 on skill checks"),
    "scarring": Complication(strikes=_scarring),
    "sepsis": Complication("a daily check at SDL 8"),
    "critical-collapse": Complication("near death", _collapse),
}


def running(*among: Injury) -> list[str]:
    return list(dict.fromkeys(name for each in among for name in each.complications if COMPLICATIONS[name].running))


def suffer(play: BanePlay, hero: Hero, injury: Injury, name: str, cause: str) -> None:
    """A second of the same kind strikes again, but does not run twice. It is chronicled only if it leaves a mark."""
    row, label, new = COMPLICATIONS[name], injury.label, name not in injury.complications
    severity, cap = injury.severity, hero.max_morale
    effect = row.strikes(play, hero, injury) if row.strikes else row.running
    if name in injuries.COMPLICATION_TAGS:
        injuries.put_tag(play, hero, injuries.COMPLICATION_TAGS[name])
    text = f"{hero.name}, {label}, {cause}: {words(name).title()}{'' if new else ' again'}, {effect}"
    if new:
        injury.complications.append(name)
    if new or (severity, cap) != (injury.severity, hero.max_morale):
        play.log(COMPLICATION, hero, text, entry=injury.entry, what=words(name))
    else:
        play.say(text, hero, "danger")
    worse = injury.severity > severity or (new and row.running)
    # A collapse has paused it already.
    if worse and name != "critical-collapse" and (play.keep_rolling or play.setting(PARTY_DICE) == "auto"):
        # With the tracker rolling, nothing else would halt for the GM to see it.
        advice = "`cure` ends it" if row.running else "`attend` helps their checks, and `mend` is magic"
        pausing.pause(play, hero, words(name), f"came down with {words(name).title()}: {advice}.")
