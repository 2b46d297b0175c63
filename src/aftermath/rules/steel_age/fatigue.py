"""The Aftermath: Fatigue from being Wounded or Bleeding Out, and death by it."""

from aftermath.engine.declare.arguments import EACH, Arg, Setting, command
from aftermath.engine.declare.values import SIGNED, YES_NO
from aftermath.engine.ruleset import Mode
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay

LINGERING_KILLS = Setting("lingering-kills", YES_NO, "no", "Whether Lingering Fatigue counts toward death")


def aftermath(play: SteelPlay) -> None:
    fighters = play.cast.in_play
    modes = {place: play.mode_at(place) for place in {fighter.place for fighter in fighters}}
    for fighter in fighters:
        if tires(fighter, modes[fighter.place]):
            fighter.fatigue += 1
            change = f"Fatigue {fighter.fatigue - 1} → {fighter.fatigue} of {fighter.toughness}"
            if fighter.bleeding:
                play.say(f"{fighter.name} bleeds: {change}", fighter, "warn")
            else:
                play.say(f"{fighter.name} is Wounded: {change}", fighter)
    for fighter in fighters:
        if fighter.bleeding and spent(play, fighter):
            play.kill(fighter, "bled out", fighter.collapse)


def tires(fighter: Fighter, mode: Mode) -> bool:
    """Whether the Aftermath adds 1 Fatigue. At 0 Health it is for bleeding, and never for being Wounded too."""
    if fighter.health == 0:
        return not fighter.stabilized
    return fighter.wounded and mode in ("combat", "medical")


def strain(play: SteelPlay, fighter: Fighter) -> int:
    """The Fatigue that is measured against Toughness."""
    return fighter.fatigue + (fighter.lingering if fighter.lingering and play.setting(LINGERING_KILLS) else 0)


def spent(play: SteelPlay, fighter: Fighter) -> bool:
    return strain(play, fighter) >= fighter.toughness


def rounds_left(play: SteelPlay, fighter: Fighter) -> int | None:
    """How many Aftermaths it takes to kill them."""
    return max(1, fighter.toughness - strain(play, fighter)) if fighter.bleeding else None


def die_if_spent(play: SteelPlay, fighter: Fighter) -> None:
    if fighter.health == 0 and spent(play, fighter):
        play.kill(fighter, "Fatigue reached Toughness at 0 Health", fighter.collapse)


@command(
    "fatigue",
    "Fatigue from any other rule. It can kill someone at 0 Health",
    EACH,
    Arg("change", SIGNED, "Fatigue gained, or -N"),
    topic="Fight",
    key="f g",
)
def change_fatigue(play: SteelPlay, fighter: Fighter, change: int) -> None:
    before = fighter.fatigue
    fighter.fatigue = max(0, before + change)
    play.say(f"{fighter.name}: Fatigue {before} → {fighter.fatigue} of {fighter.toughness}", fighter)
    if change > 0:
        die_if_spent(play, fighter)
