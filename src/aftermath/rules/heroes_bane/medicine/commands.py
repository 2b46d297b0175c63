"""The GM's word on injuries: entering one, fouling it, mending it by magic, and correcting it."""

from functools import partial
from typing import Any

from aftermath.engine.declare.arguments import EACH, ONE, Arg, Offer, Option, command
from aftermath.engine.declare.values import YES_NO, Either, Number, Word
from aftermath.engine.harm import marks
from aftermath.engine.harm.damage import CAUSE
from aftermath.engine.refusal import NothingToChange, Refusal
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.rolls.owed import OwedRoll, Roll
from aftermath.engine.state.events import chronicled
from aftermath.engine.text import listed
from aftermath.engine.time.clock import DAY
from aftermath.rules.heroes_bane.medicine import ailments, complications, injuries, medical
from aftermath.rules.heroes_bane.sheet import MOST, BanePlay, Hero, Injury, Wound, words

INJURED = chronicled(
    "injured",
    "danger",
    public="{who} takes a {band} injury",
    recap="{who} took {harm}",
    several="took {which}",
    leaves=Wound.kind,
)
CORRECTED = chronicled("injury-corrected", beat="correction")
BLEEDS_ON = 2

_SEVERITY = Number(1, medical.CATASTROPHIC)
_PART = Word(
    {part: f"+{modifier}" for part, modifier in medical.PARTS.items()},
    {"face": "head", "head-face": "head", "foot": "feet", "chest": "torso"},
)
_TYPE = Word(
    (*medical.DAMAGE_TYPES, *medical.TOXINS),
    {
        "crushing": "blunt",
        "laceration": "cutting",
        "fire": "burn",
        "heat": "burn",
        "frostbite": "cold",
        "shock": "lightning",
        "corrosive": "acid",
        "toxin": "poison",
    },
)


class BluntBleeding(injuries.AboutInjury, OwedRoll):
    kind = "bleeding"
    stakes = "A low roll means bleeding inside."

    def roll(self, play: BanePlay) -> Roll:
        hero, injury = self.injured(play)
        note = f"It bleeds on {BLEEDS_ON} or less."
        return Roll(
            f"Internal bleeding, {hero.name}, {injury.label}", Dice(1, 6), note=note, public="Internal bleeding"
        )

    def needless(self, play: BanePlay, injury: Injury) -> str | None:
        return "the injury is stable" if injury.stable else None

    def resolve(self, play: BanePlay, natural: int) -> None:
        hero, injury = self.injured(play)
        injury.bleeding = natural <= BLEEDS_ON
        if injury.bleeding:
            play.log(ailments.WORSENED, hero, f"{hero.name} rolls {natural}: BLEEDING inside", entry=injury.entry)
        else:
            play.say(f"{hero.name} rolls {natural}: no internal bleeding", hero)


def _in_words(injury: Injury) -> dict[str, Any]:
    """The facts that the news and a recap name it by."""
    wound, band = f"{injury.type} injury to the {injury.part}", medical.band(injury).name
    return {"wound": wound, "band": band, "harm": f"a {band.lower()} {wound}"}


@command(
    "injure",
    "Enter an injury. It costs no Vigor by itself",
    EACH,
    Arg(
        "severity",
        _SEVERITY,
        "Severity",
        hint="1-3 Minor, 4-6 Moderate, 7-9 Severe, 10-11 Critical, 12 Catastrophic.",
    ),
    CAUSE,
    Option("part", _PART, "Body part", required=True),
    Option(
        "type",
        _TYPE,
        "Damage type",
        required=True,
        offer=lambda play, given: Offer(choices=[(name, "") for name in medical.DAMAGE_TYPES]),
    ),
    Option(
        "toxin",
        Word(tuple(medical.TOXINS)),
        "Toxin class, if any",
        asked=True,
        offer=lambda play, given: Offer() if given["type"] == "poison" else None,
    ),
    Option("filthy", YES_NO, "Exposed to filth: a complication at once"),
    topic="Fight",
    use="blow",
    key="i, m i",
    label="injure",
)
def injure(
    play: BanePlay,
    hero: Hero,
    severity: int,
    part: str,
    type: str,
    toxin: str | None = None,
    cause: str = "",
    filthy: bool = False,
) -> None:
    if type in medical.TOXINS:
        type, toxin = "poison", toxin or type
    if toxin and type != "poison":
        raise Refusal(f"A toxin class goes with type=poison, not {type}.", "Enter the poison as an injury of its own.")
    hero.require_room(hero.injuries, MOST, "injuries", "Heal or mend one first")
    injury = Injury(entry=play.new_entry(), severity=severity, part=part, type=type, toxin=toxin, day=play.clock.day)
    band, advice = medical.band(injury).name, medical.advice(injury)
    injury.bleeding = medical.damage(injury).bleeds
    hero.injuries.append(injury)
    marks.give(play, hero, Wound(what=injury.label, public=injury.label, entry=injury.entry))
    play.begin(hero, str(injury.entry))
    hero.last_fall = injury.entry
    bleeding = ", BLEEDING" if injury.bleeding else ""
    text = f"{hero.name} takes a {band} injury: {injury.label}{bleeding}"
    play.log(INJURED, hero, text, entry=injury.entry, cause=cause, **_in_words(injury))
    needs = listed(map(str.title, medical.steps_left(injury)))
    if medical.heals_by_rest(injury):
        needs += ", or only rest"
    play.say(f"It needs {needs}. {advice}"[:-1], hero, "dim")
    if type == "blunt":
        play.owe(BluntBleeding(who=hero.id, injury=injury.entry))
    if filthy:
        complications.owe(play, hero, injury, "filth")


_on_an_injury = partial(command, topic="Medicine", requires=injuries.INJURIES.require)


@_on_an_injury(
    "filth",
    "A wound is exposed to filth: roll a complication",
    ONE,
    injuries.which_injury(),
    key="m l",
)
def filth(play: BanePlay, who: Hero, injury: Injury) -> None:
    play.say(f"{who.name}, {injury.label}, is exposed to filth", who, "warn")
    complications.owe(play, who, injury, "filth")


@_on_an_injury(
    "complicate",
    "Give a complication by name, with no roll",
    ONE,
    Arg("complication", Word(tuple(complications.COMPLICATIONS)), "Complication"),
    injuries.which_injury(),
    key="m k",
)
def complicate(play: BanePlay, who: Hero, complication: str, injury: Injury) -> None:
    complications.suffer(play, who, injury, complication, "the GM's word")


@_on_an_injury(
    "mend",
    "Magic healing: lower an injury's severity, or heal it outright",
    ONE,
    Arg("amount", Either(_SEVERITY, ("all",)), "Severity healed", default="all", hint="Type 1 to 12, or all."),
    injuries.which_injury(),
    key="m m",
)
def mend(play: BanePlay, who: Hero, amount: int | str, injury: Injury) -> None:
    healed = injury.severity if isinstance(amount, str) else amount
    injuries.lessen(play, who, injury, healed, f"{who.name}, {injury.label}, magic")


@_on_an_injury(
    "amend",
    "Correct an injury: absolute values, and no roll follows",
    ONE,
    injuries.which_injury(),
    Option("severity", _SEVERITY, "Severity"),
    Option("part", _PART, "Body part"),
    Option("healed", Number(0, 999, minutes=DAY), "Days on the healing clock"),
    Option("erase", YES_NO, "It never happened"),
    menu=True,
    key="m j",
)
def amend(play: BanePlay, who: Hero, injury: Injury, erase: bool = False, **values: int | str) -> None:
    if erase:
        play.say(f"{who.name}, {injury.label}, is erased. strike {injury.entry} takes it out of the chronicle", who)
        injuries.end(play, who, injury, never_was=True)
    elif values:
        changes = ", ".join(f"{words(name)} {getattr(injury, name)} → {value}" for name, value in values.items())
        text = f"{who.name}, {injury.label}, is corrected: {changes}"
        for name, value in values.items():
            setattr(injury, name, value)
        play.log(CORRECTED, who, text, entry=injury.entry, **(_in_words(injury) if values.keys() != {"healed"} else {}))
        injuries.review(play, who, injury)
    else:
        raise NothingToChange("Say what to change, as in amend WHO severity=5.")
