"""Praxis's answers to the engine."""

from aftermath.engine import triggers
from aftermath.engine.camp.options import WATCH
from aftermath.engine.declare.arguments import Given
from aftermath.engine.harm.damage import lower_score
from aftermath.engine.refusal import Refusal
from aftermath.engine.ruleset import Aptitude, Hold, RuleSet
from aftermath.rules.praxis import checks, fields, health, rescue, rounds
from aftermath.rules.praxis.display import PraxisDisplay
from aftermath.rules.praxis.medicine import sickness
from aftermath.rules.praxis.privation import hunger, supplies, thirst
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import cold, days, frostbite

_APTITUDES = {"body": "fortitude", "agility": "grace"}


class Praxis(RuleSet[Survivor]):
    character = Survivor
    display = PraxisDisplay()
    pool = health.HEALTH
    fields = fields.FIELDS
    triggers = (
        triggers.TABLE_CHANGES.then(frostbite.update_the_pause),
        triggers.CHANGES.then(
            checks.forget_action, rescue.before_time_moves, cold.follow, thirst.follow, hunger.follow
        ),
        triggers.ROUND_ENDS.then(rounds.end_round),
        triggers.JOINS.then(supplies.share_short_rations, days.arrive),
        triggers.CAMPS.then(supplies.follow_camp),
        triggers.MOVES.then(days.move),
        triggers.LEAVES.then(days.count_if_harsh),
        triggers.RETURNS.then(rescue.after_absence, days.come_back),
        triggers.DIES.then(rounds.end_with_death),
        triggers.SPARED.then(days.arrive),
    )
    topics = ("Fight", "Medicine", "Survival", "Hazards")
    camp = (*supplies.OPTIONS, WATCH)

    def fill(self, character: Survivor, given: Given, new: bool) -> None:
        super().fill(character, given, new)
        if character.tamaa:
            if given.get("starvation"):
                raise Refusal("A Tamaa does not starve.", "Leave starvation= out, or add tamaa=no.")
            character.starvation = 0

    def correct(self, play: PraxisPlay, character: Survivor, given: Given) -> None:
        if character.in_play and given.keys() & {"garb", "wet", "shelter"}:
            days.count(play, character)
        super().correct(play, character, given)
        fields.correct_hazards(play, character, given)
        supplies.decide(play, character, given)
        if "health" in given:
            health.follow_recovery(character)

    def unable(self, character: Survivor) -> str | None:
        return "is down" if character.down else None

    def busy(self, play: PraxisPlay, character: Survivor) -> str | None:
        return "has spent this round on a fire" if character.dousing else None

    def misses(self, character: Survivor, supply: str) -> bool:
        return supply != "food" or character.needs_food

    def holds(self, character: Survivor) -> Hold | None:
        if character.down:
            return None
        if character.bleeding:
            return Hold("medical", "is Bleeding", "Bandage them")
        if character.fire:
            return Hold("hazard", "is burning", "Douse them")
        if character.drowning:
            return Hold("hazard", "is drowning", "Let them surface")
        for quick in sickness.by_the_round(character):
            if quick.doses_left or character.damage_from(quick.value):
                return Hold("hazard", f"has {quick.name} running", "Cure it")
        return None

    def score(self, character: Survivor, aptitude: Aptitude) -> int:
        score: int = getattr(character, _APTITUDES[aptitude])
        return score

    def lower(self, play: PraxisPlay, character: Survivor, aptitude: Aptitude, loss: int) -> str:
        name, before = _APTITUDES[aptitude], self.score(character, aptitude)
        score, change = lower_score(name.title(), before, loss)
        setattr(character, name, score)
        return change if before else f"{name.title()} stays 0 (the sheet has none to lose)"
