"""HP, Stamina and Ability Dice come back only when the Referee says so: the rules give no rates."""

from aftermath.engine.declare.arguments import EACH, Arg, Given, Offer, command
from aftermath.engine.declare.values import SIGNED
from aftermath.engine.harm import marks
from aftermath.engine.harm.damage import heal_command
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.events import chronicled
from aftermath.engine.text import listed
from aftermath.rules.iron_and_myth import injury_check
from aftermath.rules.iron_and_myth.injuries import ABILITY
from aftermath.rules.iron_and_myth.sheet import STEP, IronCharacter, IronPlay

RALLIED = chronicled("rallied", "good", "{who} is no longer Exposed", "{who} rallied")
MENDED = chronicled("mended", "good", "{who}'s {ability} mends", "{who}'s {ability} mended", beat="mended")


@heal_command("Give back HP, up to the maximum. Injuries stay", "HP")
def heal(play: IronPlay, hero: IronCharacter, amount: int) -> None:
    gain = play.rules.pool.shift(hero, amount)
    injury_check.count_since(play, hero, amount)
    text = f"{hero.name} heals {gain.after - gain.before}: {gain}"
    if hero.dying:
        play.say(f"{text}, but is still dying", hero, "warn")
    elif hero.health and hero.collapse:
        play.log(RALLIED, hero, f"{text}, no longer Exposed", entry=hero.collapse)
    else:
        play.say(text, hero, "good")


@command(
    "stamina",
    "Regain Stamina, or spend it on something other than an Injury Check",
    EACH,
    Arg("change", SIGNED, "Stamina", default="+1", hint="Type +2 to regain 2, or -1 to spend 1."),
    topic="Fight",
    key="f m",
)
def stamina(play: IronPlay, hero: IronCharacter, change: int) -> None:
    before = hero.stamina
    if before + change < 0:
        raise Refusal(f"{hero.name} has {before} Stamina, so can't spend {-change}.", "Spend less, or use `set`.")
    hero.stamina = min(before + change, hero.max_stamina or SIGNED.most)
    play.say(f"{hero.name}: Stamina {before} → {hero.stamina}", hero)


def _require_injuries(play: IronPlay, hero: IronCharacter) -> None:
    if not hero.injured:
        raise Refusal(f"{hero.name} has no Injury to mend.", "To raise a healthy die, use `set`.")


def _offer_injured(play: IronPlay, given: Given) -> Offer:
    choices = [(name, f"d{each.size} → d{each.size + STEP}") for name, each in given["who"][0].injured.items()]
    return Offer(choices[0][0] if len(choices) == 1 else "", choices)


@command(
    "mend",
    "Step an injured die back up, as far as its healthy size",
    EACH,
    Arg("ability", ABILITY, "Ability", offer=_offer_injured),
    topic="Injuries",
    key="m m",
    label="mend",
    requires=_require_injuries,
)
def mend(play: IronPlay, hero: IronCharacter, ability: str) -> None:
    die, name = hero.abilities[ability], ability.upper()
    if not die.is_injured:
        raise Refusal(f"{hero.name}'s {name} is at its healthy d{die.size}.", f"Mend {listed(hero.injured, 'or')}.")
    was_wounded, max_health = hero.wounded, hero.max_health
    injury = hero.injuries_to(ability)[die.size]
    marks.mend(play, injury)
    injury.harm = ""
    die.size += STEP
    changes = [f"{name} d{injury.size} → d{die.size}"]
    if hero.max_health > max_health:
        changes.append(f"maximum HP {max_health} → {hero.max_health}")
    if hero.dying:
        changes.append("but is still dying")
    elif was_wounded and not hero.wounded:
        changes.append("no longer Wounded")
    play.log(MENDED, hero, f"{hero.name} mends: {', '.join(changes)}", entry=injury.entry, ability=name)
