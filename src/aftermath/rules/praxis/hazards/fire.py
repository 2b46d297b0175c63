"""Fire and alchemist's fire: catching it, its Stress, and putting it out."""

from functools import partial
from typing import NamedTuple

from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import EACH, Given, Offer, Option, command
from aftermath.engine.declare.values import YES_NO, Word
from aftermath.engine.declare.who import Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Result
from aftermath.engine.rolls.owed import OwedRoll, Roll
from aftermath.engine.state.events import chronicled
from aftermath.engine.text import plural
from aftermath.rules.praxis import checks
from aftermath.rules.praxis.sheet import Fire, PraxisPlay, Survivor

CAUGHT_FIRE = chronicled(
    "caught-fire", "danger", "{who} catches fire", "{who} caught fire", ending="after catching fire"
)
PUT_OUT = chronicled("put-out", "good", "{who} is no longer burning", "{who} stopped burning")


class Flame(NamedTuple):
    name: str
    critical: int
    difficulty: int
    smothers: bool


FLAMES = {
    "fire": Flame("fire", critical=1, difficulty=14, smothers=True),
    "alchemist": Flame("alchemist's fire", critical=2, difficulty=18, smothers=False),
}
KINDS = {kind: f"{flame.critical} Critical a round, put out at {flame.difficulty}" for kind, flame in FLAMES.items()}
SPELLINGS = {"normal": "fire", "ordinary": "fire", "alchemists": "alchemist", "alchemists-fire": "alchemist"}


def flame_on(victim: Survivor) -> Flame | None:
    return FLAMES[victim.fire.kind] if victim.fire else None


class FireStress(OwedRoll):
    kind = "stress"
    stakes = "You take that much Stress."

    def roll(self, play: PraxisPlay) -> Roll:
        return Roll(f"{self.roller(play).name}, Stress from the fire", checks.D10, public="Stress")

    def resolve(self, play: PraxisPlay, natural: int) -> None:
        victim = self.roller(play)
        victim.stress += natural
        text = f"{victim.name} takes {natural} Stress from the fire: Stress {victim.stress - natural} → {victim.stress}"
        play.say(text, victim, "warn")


def douse_check(play: PraxisPlay, helper: Survivor, victim: Survivor) -> Check:
    flame = flame_on(victim) or FLAMES["fire"]
    title = f"{helper.name} puts out the {flame.name}"
    if helper is not victim:
        title += f" on {victim.name}"
    skill = "survival" if helper.survival > helper.athletics else "athletics"
    return checks.Trial("Putting out a fire", ("grace", skill)).check(play, helper, title, flame.difficulty)


class Douse(checks.TotalCheck):
    kind = "douse"
    is_action = True
    stakes = "A pass puts the fire out."

    def lapsed(self, play: PraxisPlay) -> str | None:
        victim = self.patient(play)
        return None if victim.fire else f"{victim.name} is no longer burning"

    def check(self, play: PraxisPlay) -> Check:
        return douse_check(play, self.roller(play), self.patient(play))

    def resolve(self, play: PraxisPlay, result: Result) -> None:
        helper, victim = self.roller(play), self.patient(play)
        if result.passed:
            put_out(play, victim, f"{self.check(play).title}: {result.working}")
        else:
            play.say(f"{helper.name} fails to put it out: {result.working}. {victim.name} burns on", victim, "warn")


def ignite(play: PraxisPlay, victim: Survivor, kind: str) -> None:
    flame = FLAMES[kind]
    victim.fire = victim.fire or Fire(kind=kind, entry=play.new_entry())
    victim.fire.kind = kind
    text = f"{victim.name} is burning with {flame.name}: {flame.critical} Critical damage and 1d10 Stress a round"
    play.log(CAUGHT_FIRE, victim, text, entry=victim.fire.entry)


def put_out(play: PraxisPlay, victim: Survivor, how: str) -> None:
    if fire := victim.fire:
        victim.fire = None
        burned = f"after {plural(fire.rounds, 'round')}" if fire.rounds else "before it does harm"
        play.log(PUT_OUT, victim, f"{how}. The fire is out {burned}", entry=fire.entry)


def immerse(play: PraxisPlay, victim: Survivor) -> None:
    """They are under water, dirt or the like."""
    flame = flame_on(victim)
    if flame and flame.smothers:
        put_out(play, victim, f"The flames on {victim.name} are smothered")
    elif flame:
        play.say(f"The {flame.name} on {victim.name} burns on: only a check puts it out", victim, "danger")


@command(
    "burn",
    "Set on fire: Critical damage and 1d10 Stress at the end of each round",
    EACH,
    Option("kind", Word(KINDS, SPELLINGS), "Kind of fire", asked=True, default="fire"),
    topic="Hazards",
    key="z b",
)
def burn(play: PraxisPlay, victim: Survivor, kind: str = "fire") -> None:
    burning = flame_on(victim)
    if burning and burning.critical >= FLAMES[kind].critical:
        play.say(f"{victim.name} is already burning with {burning.name}, and it does not stack", victim, "dim")
    elif victim.submerged and FLAMES[kind].smothers:
        play.say(f"{victim.name} is submerged, and does not catch fire", victim, "dim")
    else:
        ignite(play, victim, kind)


def _offer_to_smother(play: PraxisPlay, given: Given) -> Offer | None:
    if not any(flame and flame.smothers for flame in map(flame_on, given["who"])):
        return None
    return Offer("no", (("yes", "out at once"), ("no", "spend the round on a check")))


def _offer_helpers(play: PraxisPlay, given: Given) -> Offer | None:
    """Not asked where they can do it themself, and nobody has better odds."""
    burning = given["who"]
    helpless = [victim for victim in burning if victim.acted or aid.unable(play, victim)]
    if given.get("smother") or (len(burning) > 1 and not helpless):
        return None
    victim = (helpless or burning)[0]
    attempt = partial(douse_check, play, victim=victim)
    found = [each for each in aid.candidates(play, attempt, [victim], themselves=True) if not each.acted]
    if not helpless and aid.odds(attempt(victim)) >= aid.odds(attempt(found[0])):
        return None
    return aid.offer(found, lambda helper: checks.prospects(attempt(helper)))


@command(
    "douse",
    "Spend the round putting a fire out, with Grace + Athletics or Survival",
    EACH,
    Option("smother", YES_NO, "Wholly under water or dirt", asked=True, offer=_offer_to_smother),
    Option("by", Who(many=False), "Who puts it out", asked=True, offer=_offer_helpers),
    topic="Hazards",
    key="z d",
    label="put out",
    requires=checks.only_for(lambda victim: victim.fire, "is not burning, so there is nothing to put out"),
)
def douse(play: PraxisPlay, victim: Survivor, smother: bool = False, by: Survivor | None = None) -> None:
    if smother:
        immerse(play, victim)
        return
    helper = by or victim
    if play.owed(Douse, victim):
        raise Refusal(f"The check to put out the fire on {victim.name} is already owed.", "Answer it.")
    if helper.acted:
        remedy = "End it with `next`, or name someone else with by="
        raise Refusal(f"{helper.name} has spent this round already, and a fire takes a whole one.", f"{remedy}.")
    checks.take_action(play, aid.choose(play, helper, [], victim))
    helper.dousing = True
    effort = Douse(who=helper.id, about=victim.id)
    play.say(f"{helper.name} spends the round fighting the fire: {effort.check(play).working}", victim)
    play.owe(effort)
